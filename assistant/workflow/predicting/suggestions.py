"""What a continuation would change at the cursor, where other text may follow."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import regex

from assistant.language.languages import uses_spaces
from assistant.language.phrase_search import fold
from assistant.model.text import Tag, TagKind, Text

_PIECE = regex.compile(r"\w+|\S")
_FIRST_WORD = regex.compile(
    r"\s*(?:[(\[«“„]\s*)?(?:\w+(?:(?:[-‐‑'’]|(?<=\d)[^\w ](?=\d))\w+)*|[-'’]\w+|\S)"
)
_REJOINED = 3  # words or marks in a row


class Suggestion(NamedTuple):
    text: Text  # to insert at the cursor
    replaces: int = 0  # characters after the cursor, whose tags are in the text

    def first_word(self) -> "Suggestion":
        """With a tag that opens before it or closes after it. The last word does the replacing."""
        plain = self.text.plain
        end = len(first_word(plain))
        if not plain[end:].strip():
            return self
        tags = takewhile(
            lambda tag: tag.offset < end or (tag.offset == end and tag.kind is not TagKind.OPEN),
            () if self.replaces else self.text.tags,
        )
        return Suggestion(Text(plain[:end], tuple(tags)))


def first_word(text: str) -> str:
    """With the space and opening mark before it. Any other mark is a word by itself."""
    found = _FIRST_WORD.match(text)
    return found[0] if found else text


def needs_space(words: str, following: str, language: str) -> bool:
    touches = following[:1].isalnum() and not words[-1:].isspace() and words[-1:] not in "'’-("
    return touches and uses_spaces(language)


def bridge(added: str, following: str, *, at_once: bool = True) -> tuple[str, int]:
    """The start of a continuation, and how much of the text that follows it stands for.

    Each ends where the two meet again: `at_once`, or else where they stay together to the end.
    """
    ours, theirs = (list(_PIECE.finditer(fold(text))) for text in (added, following))
    new, old = ([piece[0] for piece in pieces] for pieces in (ours, theirs))
    places: dict[tuple[str, ...], int] = {}
    reach = _REJOINED if at_once else len(new) + len(old) + 1
    for j in reversed(range(len(old) + 1)):
        places[tuple(old[j : j + reach])] = j
    meetings = ((i, places.get(tuple(new[i : i + reach]))) for i in range(len(new) + 1))
    i, j = min(((i, j) for i, j in meetings if j is not None), key=sum)
    if j and not i and new:  # there must be a word to show
        return added[: ours[0].end()], theirs[j].end()
    start, end = (
        p[n].start() if p[n:] else p[-1].end() if p else 0 for p, n in ((ours, i), (theirs, j))
    )
    while start and end and added[start - 1] == following[end - 1] == " ":
        start, end = start - 1, end - 1
    return added[:start], end


def with_tags(added: str, carried: Sequence[Tag], before: Text, after: Text, replaces: int) -> Text:
    """New words, with the tags of those that they replace and those that are still missing.

    `carried` has the source's tags where they would stand in the whole continued text.
    """
    displaced = [tag for tag in after.tags if tag.offset < replaces]
    kept = after.tags[len(displaced) :]
    present, moving = set(map(_name, (*before.tags, *kept))), set(map(_name, displaced))
    start = len(before.plain)

    def is_due(tag: Tag) -> bool:
        is_here = start <= tag.offset <= start + len(added) and _name(tag) not in present
        return is_here or _name(tag) in moving

    due = [_moved(tag, tag.offset - start, added) for tag in carried if is_due(tag)]
    opened = {tag.id for tag in (*before.tags, *due) if tag.kind is TagKind.OPEN}
    due = [t for t in due if t.kind is not TagKind.CLOSE or t.id in opened or _name(t) in moving]
    is_sound = _is_nested([*before.tags, *due, *kept])
    if is_sound and moving <= set(map(_name, due)):
        return Text(added, tuple(due))
    return Text(
        added,
        tuple(_moved(t, _between_words(added, t.offset / replaces), added) for t in displaced),
    )


def _name(tag: Tag) -> tuple[int, TagKind]:
    return tag.id, tag.kind


def _moved(tag: Tag, offset: int, text: str) -> Tag:
    return replace(tag, offset=max(0, min(offset, len(text))))


def _between_words(text: str, share: float) -> int:
    """The edge of a word that is nearest to that share of the text."""
    edges = [0, len(text), *(edge for piece in _PIECE.finditer(text) for edge in piece.span())]
    return min(sorted(edges), key=lambda edge: abs(edge - share * len(text)))


def _is_nested(tags: Sequence[Tag]) -> bool:
    """Pairs may still be open."""
    opened: list[int] = []
    for tag in tags:
        if tag.kind is TagKind.OPEN:
            opened.append(tag.id)
        elif tag.kind is TagKind.CLOSE and opened[-1:] != [tag.id]:
            return False
        elif tag.kind is TagKind.CLOSE:
            opened.pop()
    return True

"""A reviser's sentences as a segment's target: joined or cut as needed, with its tags."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from unicodedata import normalize

import regex

from assistant.formats.blocks import Label
from assistant.language.replacing import move_span
from assistant.language.scripts import BY_CHARACTER
from assistant.memory.differences import replacements
from assistant.model.segment import Segment
from assistant.model.text import Span, Tag, TagKind, Text

_SPACES = regex.compile(r"[ \t\r\n]+")
_BETWEEN_WORDS = regex.compile(f"(?= )|(?<=[{BY_CHARACTER}。、，；])|$")


def joined(sentences: Sequence[Segment]) -> Text:
    """Without the tags that only say what was tracked."""
    plain, tags, end = "", list[Tag](), None
    for sentence in sentences:
        plain += " " * (end not in (None, sentence.place[:2]))
        own = (tag for tag in sentence.source.tags if tag.label != Label.INSERTION)
        tags += [replace(t, id=t.id + 1000 * len(tags), offset=t.offset + len(plain)) for t in own]
        plain += sentence.source.plain
        end = sentence.place.block, sentence.place.end
    return Text(plain, tuple(tags))


def is_same(ours: str, theirs: str) -> bool:
    """Formats differ in how they keep runs of spaces, tabs and line ends."""
    space = "" if "\n" in ours or "\t" in ours else " "
    one, other = (_SPACES.sub(space, normalize("NFC", text)).strip() for text in (ours, theirs))
    return one == other


def cut(ours: Sequence[str], theirs: str) -> Iterator[tuple[str, bool]]:
    """A part of theirs for each of ours, and whether the reviser changed it where it is cut."""
    changes, start, is_joined = replacements(" ".join(ours), theirs), 0, False
    places = [place.start() for place in _BETWEEN_WORDS.finditer(theirs)]
    for edge in accumulate(len(text) + 1 for text in ours[:-1]):
        around = move_span(Span(edge - 2, edge + 1), changes)
        end = min((at for at in places if at >= start), key=partial(_misfit, theirs, around))
        is_touched = any(span.start <= edge and edge - 1 <= span.end for span, _ in changes)
        yield theirs[start:end].strip(), is_joined or is_touched
        start, is_joined = end, is_touched
    yield theirs[start:].strip(), is_joined


def with_tags(ours: Text, theirs: Text) -> Text:
    """Where the reviser has them, if they are the same ones; or else beside the same words."""
    if _labels(ours) == _labels(theirs):
        own: dict[str, list[int]] = defaultdict(list)
        for tag in reversed(ours.tags):
            own[tag.label] += [tag.id] * (tag.kind is not TagKind.CLOSE)
        ids = {t.id: own[t.label].pop() for t in theirs.tags if t.kind is not TagKind.CLOSE}
        return Text(theirs.plain, tuple(replace(tag, id=ids[tag.id]) for tag in theirs.tags))
    changes, tags, least = replacements(ours.plain, theirs.plain), [], 0
    for tag in ours.tags:
        if tag.kind is TagKind.OPEN:
            offset = move_span(Span(tag.offset, tag.offset + 1), changes).start
        elif tag.offset in (0, len(ours.plain)) and tag.kind is TagKind.OBJECT:
            offset = tag.offset and len(theirs.plain)
        else:
            offset = move_span(Span(tag.offset - 1, tag.offset), changes).end
        least = min(max(least, offset), len(theirs.plain))
        tags.append(replace(tag, offset=least))
    return Text(theirs.plain, tuple(tags))


def _misfit(text: str, around: Span, at: int) -> tuple[int, bool, bool]:
    """Among the changed words, a cut is best after a mark, or else before a capital."""
    distance = max(around.start - at, at + 1 - around.end, 0)
    return distance, text[at - 1 : at].isalnum(), not text[at + 1 : at + 2].isupper()


def _labels(text: Text) -> list[tuple[str, TagKind]]:
    return sorted((tag.label, tag.kind) for tag in text.tags)

"""Where a passage begins and ends in both texts, and whether it has been changed.

The words just outside count too: "shall not" before the words that agree turns their sense, and
their translation may hold half of the negation.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import regex

from assistant.language.wordlists import word_set
from assistant.memory.tokens import split_tokens
from assistant.model.lifting import Doubt
from assistant.model.text import Span
from assistant.references.lifting.marks import with_marks

_LIGHT = 3  # words that differ at an end of a sentence or a quotation, and are part of it
_ATTACHED = 2  # words that only one of two sentences has, likewise
_NUMBER_REACH = 2
_NEGATION_REACH = 4
_CLAUSE_REACH = 8  # before the earlier words, where a negation shapes their translation
_STOP = regex.compile(r"[.!?…:;。！？：；]")
_PAUSE = regex.compile(r"[^\w\s'’‐‑%\p{Sc}-]|\s-\s")
_LOOKS = regex.compile(r"""["“”„«»'‘’\u00ad‐‑—]|(?<=[\w)])[-–]|[-–](?!\d)""")
_MINUS = str.maketrans("–−", "--")
_QUESTION = regex.compile(r"\W*[?？؟]")
_SHORT_NEGATION = regex.compile(r"(?i)\Bn['’]t\b|\bnon\b")


class _Beyond(NamedTuple):
    """The words beside a passage, nearest first."""

    words: list[str]  # up to a stop
    close: list[str]  # up to any mark


class Side(NamedTuple):
    """One text's part in a passage."""

    text: str
    words: Sequence[Span]  # those that the passage may take in
    taken: range  # of them

    @property
    def span(self) -> Span:
        first, last = self.words[self.taken[0]], self.words[self.taken[-1]]
        return with_marks(self.text, Span(first.start, last.end))

    def beyond(self, step: int) -> _Beyond:
        """The words before it (-1) or after it (1)."""
        words, edge, found = self.words, self.taken[0 if step < 0 else -1], _Beyond([], [])
        for at in range(edge + step, -1 if step < 0 else len(words), step)[:_CLAUSE_REACH]:
            gap = self.text[words[at - (step > 0)].end : words[at + (step < 0)].start]
            if gap != " " and _STOP.search(gap):
                break
            gap = gap.lstrip(")]") if step > 0 else gap  # the passage's own
            word = self._whole(words[at])
            if len(found.close) == len(found.words) and (gap == " " or not _PAUSE.search(gap)):
                found.close.append(word)
            found.words.append(word)
        return found

    def widened(self, step: int, count: int) -> "Side":
        start, stop = self.taken.start, self.taken.stop
        taken = range(start - count, stop) if step < 0 else range(start, stop + count)
        return self._replace(taken=taken)

    def _whole(self, word: Span) -> str:
        is_clitic = self.text[max(word.start - 2, 0) : word.end].lower() in ("n't", "n’t")
        return "not" if is_clitic else word.of(self.text).lower()


class Compared(NamedTuple):
    span: Span
    earlier: Span
    doubt: Doubt | None
    is_marked: bool  # it fills a pair of quotation marks
    is_whole: bool  # it was a sentence, or several


def compare(new: Side, old: Side, quoted: Sequence[Span], language: str) -> Compared:
    new, is_marked = _in_marks(new, quoted)
    around = {step: (new.beyond(step), old.beyond(step)) for step in (-1, 1)}
    is_whole, opens = True, False
    for step, (ours, theirs) in around.items():
        is_sentence = not any(other.words for other in around[-step])
        more, earlier_more = _reach(ours, theirs, step, is_marked, is_sentence, language)
        new, old = new.widened(step, more), old.widened(step, earlier_more)
        is_whole &= earlier_more == len(theirs.words)
        opens |= step < 0 and more == len(ours.words)
    span, earlier = new.span, old.span
    doubt = None
    now, then = span.of(new.text), earlier.of(old.text)
    if now != then and wording(now) != wording(then):
        is_negated = negations(now, language) != negations(then, language)
        doubt = Doubt.NEGATED if is_negated else Doubt.CHANGED
    asks = bool(_QUESTION.match(new.text, span.end)), bool(_QUESTION.match(old.text, earlier.end))
    if is_whole and opens and asks[0] != asks[1]:
        doubt = doubt or Doubt.CHANGED
    is_alike = _trimmings(new.text, span) == _trimmings(old.text, earlier)
    if is_alike or (doubt and is_whole):
        span, earlier = _trimmed(new.text, span, old.text, earlier)
    return Compared(span, earlier, doubt, is_marked, is_whole)


@lru_cache(256)
def wording(text: str) -> tuple[str, ...]:
    """Equal for texts that differ only in spaces, quotation marks, dashes and a first capital."""
    plain = _LOOKS.sub(" ", normalize("NFKC", text).replace("\u00ad", "")).translate(_MINUS)
    tokens = split_tokens(plain)
    return *(token[:1].lower() + token[1:] for token in tokens[:1]), *tokens[1:]


def negations(text: str, language: str) -> int:
    listed = word_set("words.negations", language) - {"non"}
    words = sum(word in listed for word in split_tokens(text.lower()))
    return words + len(_SHORT_NEGATION.findall(text))


def _in_marks(new: Side, quoted: Sequence[Span]) -> tuple[Side, bool]:
    """What stands outside the marks is the new author's own, and no change to the quotation."""
    first, last = new.words[new.taken[0]], new.words[new.taken[-1]]
    for span in quoted:
        if span.contains(first) and span.contains(last):
            inside = [word for word in new.words if span.contains(word)]
            taken = range(inside.index(first), inside.index(last) + 1)
            if taken.start <= _LIGHT and len(inside) - taken.stop <= _LIGHT:
                return Side(new.text, inside, taken), True
    return new, False


def _reach(
    new: _Beyond, old: _Beyond, step: int, is_marked: bool, is_sentence: bool, language: str
) -> tuple[int, int]:
    """How many more words of each belong to the passage at one end, though they differ."""
    (ours, near), (theirs, close) = new, old
    if ours and len(ours) <= _LIGHT and (is_marked or 0 < len(theirs) <= _LIGHT):
        return len(ours), len(theirs) if len(theirs) <= _LIGHT else len(ours)
    is_attached = ours == near and theirs == close and len(ours + theirs) <= _ATTACHED
    if is_sentence and is_attached and not is_marked:
        return len(ours), len(theirs)
    negating = word_set("words.negations", language) | {"non"}
    clause = theirs if step < 0 else close[:_NUMBER_REACH]
    nearby = ours[:_NEGATION_REACH] if step < 0 else near[:_NUMBER_REACH]
    found = [_through([word in negating for word in words]) for words in (nearby, clause)]
    if not any(found) and not is_marked:
        numbers = ([_is_number(w, language) for w in ws[:_NUMBER_REACH]] for ws in (near, close))
        found = list(map(_through, numbers))
        if step < 0 and not (all(found) or 1 in found):  # "Article 5 says" is no change
            return 0, 0
    return min(max(found), len(ours)), min(max(found), len(theirs))


def _through(are_wanted: Sequence[bool]) -> int:
    """How many it takes to have the first that is wanted."""
    return are_wanted.index(True) + 1 if any(are_wanted) else 0


def _is_number(word: str, language: str) -> bool:
    kinds = ("cardinals", "ordinals", "scales")
    return any(map(str.isdigit, word)) or any(
        word in word_set(f"numbers.{kind}", language) for kind in kinds
    )


def _trimmings(text: str, span: Span) -> tuple[str, str]:
    return text[: span.start].strip(), text[span.end :].strip()


def _trimmed(new: str, span: Span, old: str, earlier: Span) -> tuple[Span, Span]:
    """A segment that is an earlier sentence takes its last stop along."""
    if any(map(str.isalnum, "".join(_trimmings(new, span) + _trimmings(old, earlier)))):
        return span, earlier
    return _stripped(new), _stripped(old)


def _stripped(text: str) -> Span:
    return Span(len(text) - len(text.lstrip()), len(text.rstrip()))

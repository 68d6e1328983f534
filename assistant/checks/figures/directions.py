"""The right digits with the wrong meaning: a lost minus, "<" for ">", a rise for a fall."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.checks.figures.figure import Figure, Kind, Weight
from assistant.checks.figures.matching import match_figures
from assistant.checks.pair import Pair, Side
from assistant.checks.vocabulary import listed
from assistant.model.text import Span

_REACH = 12  # characters before a figure
_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥]|[A-Z]{3})?\s?"
# Not the dash of "5 -10" or of an aside, which follows a figure or has a space after it.
_MINUS = re.compile(r"(?:^|(?<=[(=:;])|(?<=[^\d%\s]\s))[-−–][$€£¥]?$")
_DASH = re.compile(rf"[-−–‑—]\s?{_CURRENCY}$")
_COMPARISON = re.compile(rf"([<≤⩽>≥⩾])=?\s?{_CURRENCY}$")
_WORD_BEFORE = re.compile(rf"\b([^\W\d]+)\s{_CURRENCY}$")


class Turn(NamedTuple):
    source: Span
    target: Span


class _Read(NamedTuple):
    figure: Figure
    side: Side

    def after(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        start = self.figure.span.start
        return pattern.search(self.side.prose, max(0, start - _REACH), start)

    def span_from(self, match: re.Match[str] | None) -> Span:
        return Span(match.start(), self.figure.span.end) if match else self.figure.span

    @property
    def end_of_range(self) -> tuple[str, ...]:
        """Whether things go "from" it or "to" it."""
        word = self.after(_WORD_BEFORE)
        return listed("ranges", self.side.language).get(word[1]) if word else ()


def turns(pair: Pair) -> Iterator[Turn]:
    same = [
        (_Read(a, pair.source), _Read(b, pair.target))
        for a, b in pair.read(match_figures).same
        if a.weight is b.weight is Weight.FIRM and a.kind is b.kind is Kind.NUMBER
    ]
    values = [ours.figure.values[0] for ours, _ in same]
    # Equal numbers may have been paired either way.
    same = [each for each, value in zip(same, values, strict=True) if values.count(value) == 1]
    for ours, theirs in same:
        one, other = ours.after(_COMPARISON), theirs.after(_COMPARISON)
        if one and other and (one[1] in "<≤⩽") != (other[1] in "<≤⩽"):
            yield Turn(ours.span_from(one), theirs.span_from(other))
        elif _is_alone_negative(ours, theirs) or _is_alone_negative(theirs, ours):
            yield Turn(*(each.span_from(each.after(_MINUS)) for each in (ours, theirs)))
    ends = {(a.end_of_range, b.end_of_range): (a, b) for a, b in same} if same[1:] else {}
    if (start := ends.get((("from",), ("to",)))) and (("to",), ("from",)) in ends:
        yield Turn(*(each.span_from(each.after(_WORD_BEFORE)) for each in start))


def _is_alone_negative(one: _Read, other: _Read) -> bool:
    """The other side may say it in words: "a fall of 2%"."""
    if not one.after(_MINUS) or other.after(_DASH):
        return False
    words = listed("minus", other.side.language)
    return bool(words.forms) and not any(map(words.get, other.side.vocabulary))

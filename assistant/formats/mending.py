"""Makes a translation's tags fit to be written, whatever was done to them."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from math import inf

from assistant.formats.blocks import Label
from assistant.model.text import Tag, TagKind, Text

# An offset in the translation, then a rank among the tags at that offset.
_Position = tuple[int, float]

_NEEDED = frozenset(Label)
_UNSPACED_EDGE = re.compile(r"(?<=[\u3000-\u9fff\uff01-\uff60])(?=\w)|\Z")


def mend(source: Text, target: Text) -> tuple[Text, bool]:
    """The target with each of the source's tags at most once, and whether any needed repair.

    Formatting may be left out. Anything else that is missing is put back.
    """
    if not source.tags:
        return Text(target.plain), bool(target.tags)
    given: dict[tuple[int, TagKind], _Position] = {}
    for rank, tag in enumerate(target.tags):
        given.setdefault((tag.id, tag.kind), (max(0, min(tag.offset, len(target.plain))), rank))

    ruler = _Ruler(source.plain, target.plain)
    ends: dict[int, list[Tag]] = defaultdict(list)
    for tag in source.tags:
        if tag.label != Label.UNSEEN:
            ends[tag.id].append(tag)
    placed: dict[Tag, _Position] = {}
    for first, *rest in ends.values():
        start = given.get((first.id, first.kind))
        if not rest:
            placed[first] = start or (ruler.carry(first.offset), inf)
        elif pair := _place_pair(first, rest[0], start, given.get((first.id, rest[0].kind)), ruler):
            placed[first], placed[rest[0]] = pair

    shown = _in_order(placed)
    intact = _nests(shown) and _outline(shown) == _outline(target.tags)
    return Text(target.plain, _in_order(placed | _place_unseen(source, placed, ruler))), not intact


def _place_pair(
    opening: Tag, closing: Tag, start: _Position | None, end: _Position | None, ruler: "_Ruler"
) -> tuple[_Position, _Position] | None:
    needed = opening.label in _NEEDED
    if start and end and (start[0] != end[0] or opening.offset == closing.offset or not needed):
        return min(start, end), max(start, end)
    if not (start or end or needed):
        return None
    whole = (0, -1.0), (len(ruler.target), inf)
    # The end that is still there shows where the words went.
    known = (opening.offset, start[0]) if start else (closing.offset, end[0]) if end else (0, 0)
    likely_start, likely_end = ruler.carry_stretch(opening.offset, closing.offset, known)
    if start and not end and start[0] < len(ruler.target):
        return start, (likely_end, -1) if likely_end > start[0] else whole[1]
    if end and not start and end[0] > 0:
        return (likely_start, inf) if likely_start < end[0] else whole[0], end
    return ((likely_start, inf), (likely_end, -1)) if likely_start < likely_end else whole


def _place_unseen(
    source: Text, placed: dict[Tag, _Position], ruler: "_Ruler"
) -> dict[Tag, _Position]:
    """Each follows a tag that it touches, or else keeps its distance into the text."""
    unseen = [tag for tag in source.tags if tag.label == Label.UNSEEN]
    beside: dict[Tag, _Position] = {}
    for tags, side in ((source.tags, 0.5), (source.tags[::-1], -0.5)):
        neighbour = None
        for tag in tags:
            if tag in placed:
                neighbour = tag
            elif neighbour and neighbour.offset == tag.offset:
                offset, rank = placed[neighbour]
                beside.setdefault(tag, (offset, rank + side))
    # They keep their order, so that no bookmark ends before it starts.
    positions = sorted(beside.get(tag) or (ruler.carry(tag.offset), inf) for tag in unseen)
    return dict(zip(unseen, positions, strict=True))


def _in_order(placed: dict[Tag, _Position]) -> tuple[Tag, ...]:
    ordered = sorted(placed.items(), key=lambda item: item[1])
    return tuple(replace(tag, offset=offset) for tag, (offset, _) in ordered)


def _outline(tags: tuple[Tag, ...]) -> list[tuple[int, TagKind, int]]:
    return [(tag.id, tag.kind, tag.offset) for tag in tags]


def _nests(tags: tuple[Tag, ...]) -> bool:
    opened = []
    for tag in tags:
        if tag.kind is TagKind.OPEN:
            opened.append(tag.id)
        elif tag.kind is TagKind.CLOSE and opened.pop() != tag.id:
            return False
    return True


class _Ruler:
    """Finds the place in a translation that is as far along as one in its source."""

    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target

    def carry(self, offset: int, known: tuple[int, int] = (0, 0)) -> int:
        """It is measured from a place that is known in both."""
        if self._same_shape or offset == 0:
            return offset
        if offset == len(self.source):
            return len(self.target)
        if offset >= self._last_word_ends[0]:
            return self._last_word_ends[1]
        places = self._word_starts if self.source[offset - 1] == " " else self._word_ends
        wanted = known[1] + (offset - known[0]) * len(self.target) / len(self.source)
        index = bisect_left(places, wanted)
        return min(places[max(0, index - 1) : index + 1], key=lambda place: abs(place - wanted))

    def carry_stretch(self, start: int, end: int, known: tuple[int, int]) -> tuple[int, int]:
        """Names and addresses often stand unchanged, which beats measuring."""
        words = self.source[start:end]
        if words and self.target.count(words) == 1:
            return self.target.index(words), self.target.index(words) + len(words)
        return self.carry(start, known), self.carry(end, known)

    @cached_property
    def _same_shape(self) -> bool:
        return list(map(len, self.source.split(" "))) == list(map(len, self.target.split(" ")))

    @cached_property
    def _last_word_ends(self) -> list[int]:
        return [
            next((end for end in range(len(text), 0, -1) if text[end - 1].isalnum()), len(text))
            for text in (self.source, self.target)
        ]

    @cached_property
    def _word_starts(self) -> list[int]:
        return [space.end() for space in re.finditer(" ", self.target)] or self._word_edges

    @cached_property
    def _word_ends(self) -> list[int]:
        return [space.start() for space in re.finditer(" ", self.target)] or self._word_edges

    @cached_property
    def _word_edges(self) -> list[int]:
        return [edge.start() for edge in _UNSPACED_EDGE.finditer(self.target)]

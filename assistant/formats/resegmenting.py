"""Cuts a block's segments anew, with their translations. Export reads the new places alike."""

from collections.abc import Sequence
from itertools import chain

from assistant.formats.blocks import Block
from assistant.formats.pieces import Piece
from assistant.formats.segmenting import Stretch, partition, respace
from assistant.model.segment import Segment
from assistant.model.text import Span, Text

Half = tuple[Span, Text, Text | None]  # a place in the block, its source, and its translation


def halves(text: str, offset: int) -> list[Span]:
    """Without the white space at the cut. A blank one is left out."""
    first, second = text[:offset].rstrip(), text[offset:].lstrip()
    spans = Span(0, len(first)), Span(len(text) - len(second), len(text))
    return [span for span in spans if span.of(text).strip()]


class Recut:
    """Some of a block's segments, side by side. `around` are the places of all its others."""

    def __init__(self, block: Block, old: Sequence[Segment], around: Sequence[Span]) -> None:
        self._text, self._old, self._around = block.text, old, around
        self._gaps, self._stretches = self._cut([Span(*s.place[1:]) for s in old])

    def split(self, offset: int, target: Text | None, target_offset: int) -> list[Half]:
        """A translation that is not cut stays whole with the first half."""
        (segment,), (whole,) = self._old, self._stretches
        spans = [s.shifted(segment.place.start) for s in halves(segment.source.plain, offset)]
        _, stretches = self._cut(spans)
        parts: list[list[Piece]] = [[], []]
        if target:
            parts[0] = whole.in_block(target)
            if len(cut := halves(target.plain, target_offset)) == 2:
                parts = _parted(parts[0], *cut)
        return [
            (span, stretch.source, stretch.as_shown(part) if part else None)
            for span, stretch, part in zip(spans, stretches, parts, strict=True)
        ]

    def merge(self, targets: Sequence[Text | None]) -> Half:
        first, second = self._old
        span = Span(first.place.start, second.place.end)
        _, (whole,) = self._cut([span])
        one, two = (
            stretch.in_block(target, edge) if target else []
            for stretch, target, edge in zip(self._stretches, targets, (-1, 0), strict=True)
        )
        gap: list[Piece] = []
        if targets[0] and targets[1]:
            gap = respace(self._gaps[0], first.source.plain, targets[0].plain, one[-1])
        return span, whole.source, whole.as_shown(one + gap + two) if one or two else None

    def _cut(self, spans: Sequence[Span]) -> tuple[list[list[Piece]], list[Stretch]]:
        """The gap after each, and its stretch."""
        every = sorted(chain(self._around, spans))
        gaps, insides = partition(self._text, every)
        at = every.index(spans[0])
        return gaps[at + 1 :], list(map(Stretch, insides[at : at + len(spans)]))


def _parted(pieces: list[Piece], one: Span, two: Span) -> list[list[Piece]]:
    """Both get the objects at the cut, and each will keep those that its source has."""
    parts: list[list[Piece]] = [[], []]
    offset = 0
    for piece in pieces:
        for part, span in zip(parts, (one, two), strict=True):
            if words := piece.text[max(span.start - offset, 0) : max(span.end - offset, 0)]:
                part.append(piece._replace(text=words))
            elif piece.object and (offset >= one.end if span is two else offset <= two.start):
                part.append(piece)
        offset += len(piece.text)
    return parts

"""Alignments as they are stored, and several that share a source laid side by side."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from assistant.model.bead import Bead
from assistant.store.references.schema import pack, unpack


class Stretch(NamedTuple):
    sides: tuple[range, ...]  # the shared source, then each alignment's target
    confidence: float
    is_doubtful: bool


def is_sure(bead: Bead) -> bool:
    return bool(bead.source and bead.target and not bead.is_doubtful)


def pack_beads(beads: Sequence[Bead]) -> bytes:
    return pack(
        [(len(b.source), len(b.target), round(b.confidence, 3), int(b.is_doubtful)) for b in beads]
    )


class _Unpacked(Sequence[Bead]):
    """A search wants one bead of thousands, so each is made when it is asked for."""

    def __init__(self, data: bytes, source: int) -> None:
        self._rows = unpack(data)
        sizes = (map(itemgetter(side), self._rows) for side in (source, 1 - source))
        self._sources, self._targets = ([*accumulate(side, initial=0)] for side in sizes)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: Any) -> Any:
        at = range(len(self))[at]
        if isinstance(at, range):
            return [self[each] for each in at]
        sides = range(*self._sources[at : at + 2]), range(*self._targets[at : at + 2])
        return Bead(*sides, self._rows[at][2], bool(self._rows[at][3]))


def unpack_beads(source: bytes | None, target: bytes | None) -> Sequence[Bead]:
    """Between two versions, from how each is aligned with the first, which has None."""
    if source and target:
        return through_source(_Unpacked(source, 0), _Unpacked(target, 0))
    return _Unpacked(target, 0) if target else _Unpacked(source, 1) if source else []


def covers(beads: Sequence[Bead], sources: int, targets: int) -> bool:
    """Whether they hold every sentence of both sides once, in order."""
    sides = ([i for b in beads for i in b.source], [j for b in beads for j in b.target])
    return sides == ([*range(sources)], [*range(targets)])


def side_by_side(alignments: Sequence[Sequence[Bead]]) -> Iterator[Stretch]:
    """The shortest stretches that cut no bead. What one target adds stands by itself."""
    waiting = [list(reversed(beads)) for beads in alignments]
    source, targets = 0, [0] * len(waiting)
    while any(waiting):
        adding = next((beads for beads in waiting if beads and not beads[-1].source), None)
        taken = [[beads.pop()] if adding is None or beads is adding else [] for beads in waiting]
        while adding is None and len({run[-1].source.stop for run in taken}) > 1:
            behind = min(range(len(taken)), key=lambda side: taken[side][-1].source.stop)
            taken[behind].append(waiting[behind].pop())
        every = [bead for run in taken for bead in run]
        stops = [run[-1].target.stop if run else at for run, at in zip(taken, targets, strict=True)]
        end = max(bead.source.stop for bead in every)
        hides_gap = any(len(run) > 1 and not all(map(is_sure, run)) for run in taken)
        yield Stretch(
            (range(source, end), *map(range, targets, stops)),
            min(bead.confidence for bead in every),
            hides_gap or any(bead.is_doubtful for bead in every),
        )
        source, targets = end, stops


def through_source(one: Sequence[Bead], other: Sequence[Bead]) -> list[Bead]:
    """The alignment of two targets."""
    return [
        Bead(sides[1], sides[2], confidence, is_doubtful)
        for sides, confidence, is_doubtful in side_by_side([one, other])
        if sides[1] or sides[2]
    ]

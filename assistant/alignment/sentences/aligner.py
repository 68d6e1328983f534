"""Aligns two texts in passes. Each teaches the next their words, their habits and where to look."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences import glossary
from assistant.alignment.sentences.band import Band, band_along
from assistant.alignment.sentences.lattice import SHAPES, Lattice
from assistant.alignment.sentences.side import Side, spread
from assistant.alignment.sentences.signs import Habits, Signs
from assistant.alignment.sentences.wording import Stretches, Wording
from assistant.model.bead import Bead
from assistant.model.segment import Segment

SURE = 0.9  # the least confidence of a bead that is not doubtful

_FIRST_SHAPES = 6
_PASSES = 3
_WELL_WORDED = 4  # log odds of a bead's words that make it an anchor

Weights = Mapping[str, float]
WEIGHTS = {
    "bead": 3.0,
    "shape": 1.0,
    "joins": 1.0,
    "stray": -2.5,
    "words": 0.4,
    "same ending": 0.5,
    "joined blocks": -2,
    "one block ends": -1.5,
    "gap": -3.0,
}


class Pass:
    """What is believed of two texts, and the band in which that is put to use."""

    def __init__(
        self, source: Side, target: Side, words: glossary.Glossary, habits: Habits, anchors: Indexes
    ) -> None:
        anchors = np.concatenate([anchors, glossary.anchors_of(source, target, words)])
        self.band: Band = band_along(anchors, len(source), len(target))
        self._signs, self._wording = Signs(source, target, habits), Wording(source, target, words)

    def signs(self, shapes: Indexes) -> Iterator[tuple[Indexes, dict[str, Floats]]]:
        for cells in self.band.tiles():
            source = Stretches(self.band.rows[cells], shapes[:, :1])
            target = Stretches(self.band.columns[cells], shapes[:, 1:])
            signs = self._signs.of(source, target)
            signs["words"] = self._wording.odds(source, target)
            yield cells, signs

    def weigh(self, shapes: Indexes, weights: Weights) -> tuple[Lattice, Floats]:
        """With the odds of the words alone, for beads of one sentence a side."""
        scores = np.zeros((len(shapes), self.band.size), np.float32)
        worded = np.zeros(self.band.size, np.float32)
        for cells, signs in self.signs(shapes):
            scores[:, cells] = sum(
                np.float32(weights.get(name, 0)) * sign for name, sign in signs.items()
            )
            worded[cells] = signs["words"][0]
        return Lattice(self.band, scores, weights["gap"]), worded


def last_pass(source: Side, target: Side, known: glossary.Affinities | None = None) -> Pass:
    expected, habits = glossary.lookalikes(source, target), Habits.guessed(source, target)
    beads, anchors = np.zeros((0, 4), np.intp), np.zeros((0, 2), np.intp)
    for number in range(_PASSES):
        current = Pass(
            source, target, glossary.learn(source, target, expected, beads), habits, anchors
        )
        if number == _PASSES - 1:
            break
        lattice, worded = current.weigh(SHAPES[:_FIRST_SHAPES], WEIGHTS)
        shapes, cells = lattice.best()
        if len(cells):
            beads = _edges(lattice, shapes, cells)
            anchors = beads[(shapes == 0) & (worded[cells] > _WELL_WORDED)][:, ::2]
            habits = Habits.seen(source, target, beads, shapes)
            if known and not number:
                expected = expected.maximum(glossary.looked_up(source, target, beads, known))
    return current


def align(
    source: Sequence[Segment], target: Sequence[Segment], known: glossary.Affinities | None = None
) -> list[Bead]:
    """In order, covering both sides. A sentence with no counterpart is a bead of its own."""
    if not (source and target):
        return _beads([], [], [1.0] * len(source), [1.0] * len(target))
    lattice, _ = last_pass(Side(source), Side(target), known).weigh(SHAPES, WEIGHTS)
    return beads_of(lattice)


def beads_of(lattice: Lattice) -> list[Bead]:
    (shapes, cells), (chances, _) = lattice.best(), lattice.chances()
    likely = np.nonzero(chances > 1e-3)
    edges, left_out = _edges(lattice, *likely), []
    for (starts, stops), count in (
        (edges[:, :2].T, lattice.band.rows[-1]),
        (edges[:, 2:].T, lattice.band.columns[-1]),
    ):
        sizes = stops - starts
        paired = np.bincount(spread(starts, sizes), np.repeat(chances[likely], sizes), count)
        left_out.append(np.maximum(1.0 - paired, 0).tolist())
    return _beads(
        _edges(lattice, shapes, cells).tolist(), chances[shapes, cells].tolist(), *left_out
    )


def _edges(lattice: Lattice, shapes: Indexes, cells: Indexes) -> Indexes:
    rows, columns = lattice.band.rows[cells], lattice.band.columns[cells]
    heights, widths = SHAPES[shapes].T
    return np.stack([rows - heights, rows, columns - widths, columns], axis=1)


def _beads(
    edges: list[list[int]], chances: list[float], sources: list[float], targets: list[float]
) -> list[Bead]:
    """`sources` and `targets` are the chances that each sentence has no counterpart."""
    beads, row, column = [], 0, 0
    end = [len(sources), len(sources), len(targets), len(targets)]
    for (top, bottom, left, right), chance in zip([*edges, end], [*chances, 0], strict=True):
        beads += [Bead(range(n, n + 1), range(column, column), sources[n]) for n in range(row, top)]
        beads += [Bead(range(top, top), range(n, n + 1), targets[n]) for n in range(column, left)]
        beads.append(Bead(range(top, bottom), range(left, right), chance))
        row, column = bottom, right
    beads.pop()
    is_gap = [False, *(not (bead.source and bead.target) for bead in beads), False]
    return [
        bead._replace(is_doubtful=bead.confidence < SURE or any(is_gap[at : at + 3]))
        for at, bead in enumerate(beads)
    ]

"""Aligns two texts in passes. Each teaches the next their words, their habits and where to look."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences import glossary
from assistant.alignment.sentences.band import band_along
from assistant.alignment.sentences.beads import beads_of, with_gaps
from assistant.alignment.sentences.lattice import SHAPES, Lattice
from assistant.alignment.sentences.meaning import Meaning
from assistant.alignment.sentences.side import Side
from assistant.alignment.sentences.signs import Habits, Signs
from assistant.alignment.sentences.stretches import Stretches
from assistant.alignment.sentences.wording import Wording
from assistant.model.bead import Bead
from assistant.model.segment import Segment
from assistant_resources import ROOT

WEIGHTS = ROOT / "sentence_weights.toml"
_FIRST_SHAPES = 4
_MOST_PASSES = 4
_NARROW = 25  # cells in a row of a band that anchors hold all along
_WELL_WORDED = 4  # log odds of a bead's words that make it an anchor

Weights = Mapping[str, float]


class Pass:
    """What is believed of two texts, and the band in which that is put to use."""

    def __init__(
        self, source: Side, target: Side, words: glossary.Glossary, habits: Habits, anchors: Indexes
    ) -> None:
        anchors = np.concatenate([anchors, glossary.anchors_of(source, target, words)])
        self.band = band_along(anchors, len(source), len(target))
        self._signs, self._wording = Signs(source, target, habits), Wording(source, target, words)

    def signs(
        self, shapes: Indexes, meaning: Meaning | None
    ) -> Iterator[tuple[Indexes, dict[str, Floats]]]:
        for cells in self.band.tiles():
            source = Stretches(self.band.rows[cells], shapes[:, :1])
            target = Stretches(self.band.columns[cells], shapes[:, 1:])
            signs = self._signs.of(source, target) | self._wording.signs(source, target)
            yield cells, signs | (meaning.signs(source, target) if meaning else {})

    def weigh(self, shapes: Indexes, meaning: Meaning | None = None) -> tuple[Lattice, Floats]:
        """With the odds of the words alone, for beads of one sentence a side."""
        weights = _weights()["encoder" if meaning else "plain"]
        scores = np.zeros((len(shapes), self.band.size), np.float32)
        worded = np.zeros(self.band.size, np.float32)
        for cells, signs in self.signs(shapes, meaning):
            scores[:, cells] = sum(np.float32(weights[name]) * each for name, each in signs.items())
            worded[cells] = signs["words"][0]
        return Lattice(self.band, scores, weights["gap"]), worded


def last_pass(
    source: Side, target: Side, known: glossary.Affinities | None, meaning: Meaning | None
) -> Pass:
    expected, habits = glossary.lookalikes(source, target), Habits.guessed(source, target)
    beads = np.zeros((0, 4), np.intp)
    anchors = alike = meaning.anchors() if meaning else beads[:, :2]

    def next_pass() -> Pass:
        words = glossary.learn(source, target, expected, beads)
        return Pass(source, target, words, habits, anchors)

    for number in range(_MOST_PASSES - 1):
        lattice, worded = next_pass().weigh(SHAPES[:_FIRST_SHAPES], meaning)
        shapes, cells = lattice.best()
        if len(cells):
            beads = lattice.edges(shapes, cells)
            anchors = np.r_[alike, beads[(shapes == 0) & (worded[cells] > _WELL_WORDED), ::2]]
            habits = Habits.seen(source, target, beads)
            if known and not number:
                expected = expected.maximum(glossary.looked_up(source, target, beads, known))
        if lattice.band.size < _NARROW * (len(source) + len(target)) / 2:
            break
    return next_pass()


def align(
    source: Sequence[Segment],
    target: Sequence[Segment],
    known: glossary.Affinities | None = None,
    encode: Callable[[list[str]], Iterable[Floats]] | None = None,
) -> list[Bead]:
    """In order, covering both sides. A sentence with no counterpart is a bead of its own."""
    if not (source and target):
        return with_gaps([], [], [1.0] * len(source), [1.0] * len(target))
    ours, theirs = Side(source), Side(target)
    meaning = Meaning(encode(ours.texts), encode(theirs.texts)) if encode else None
    lattice, _ = last_pass(ours, theirs, known, meaning).weigh(SHAPES, meaning)
    return beads_of(lattice)


@cache
def _weights() -> dict[str, Weights]:
    """What each sign counts for. benchmarks/sentence_weights.py fits them."""
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))

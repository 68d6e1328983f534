"""One side of all the beads that end in a tile of the band."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.alignment.counts import Floats, Indexes

_ONE = np.ones((1, 1), np.intp)


class Stretches:
    def __init__(self, stops: Indexes, sizes: Indexes = _ONE) -> None:
        """`stops` are by cell, and `sizes` a column by shape."""
        self.stops, self.sizes, self.starts = stops, sizes, np.maximum(stops - sizes, 0)
        self.sentences = range(self.starts.min(), stops.max())
        self.longest = min(int(sizes.max()), len(self.sentences))

    @cached_property
    def firsts(self) -> "Stretches":
        return Stretches(self.starts + 1)

    @cached_property
    def lasts(self) -> "Stretches":
        return Stretches(self.stops)

    def total(self, running: NDArray[Any]) -> Floats:
        totals: Floats = (running[self.stops] - running[self.starts]).astype(np.float32)
        return totals

    def edges(self, starts: Indexes) -> Indexes:
        """Where its sentences begin and the last ends, counting the words from its first."""
        first = self.sentences.start
        edges: Indexes = starts[first : self.sentences.stop + 1] - starts[first]
        return edges


def summed(scores: Iterable[Floats], edges: Indexes, own: Stretches, other: Stretches) -> Floats:
    """By shape and cell, the total score of the own words against the other side.

    `scores` are by run of other sentences and own word: for runs of one, then of two, and so on.
    """
    sums = np.zeros((other.sizes.max() + 1, len(other.sentences) + 1, len(edges)), np.float32)
    for size, each in enumerate(scores, 1):
        sums[size, size:, 1:] = np.add.reduceat(each, edges[:-1], axis=1)
    sums = sums.cumsum(axis=2)
    rows = other.sizes * sums.shape[1] + other.stops - other.sentences.start
    rows = rows * sums.shape[2] - own.sentences.start
    totals: Floats = sums.take(rows + own.stops) - sums.take(rows + own.starts)
    return totals


def runs(table: Floats, longest: int) -> list[Floats]:
    """Its rows alone, then summed in twos, and so on."""
    found = [table]
    for size in range(1, longest):
        found.append(found[-1][:-1] + table[size:])
    return found

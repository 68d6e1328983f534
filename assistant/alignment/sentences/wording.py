"""How well the words on each side of a bead are explained by those on the other."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences.glossary import Glossary
from assistant.alignment.sentences.side import Side


class Stretches(NamedTuple):
    """One side of the beads of a tile."""

    stops: Indexes  # by cell
    sizes: Indexes  # by shape, as a column

    @property
    def starts(self) -> Indexes:
        return np.maximum(self.stops - self.sizes, 0)

    @property
    def sentences(self) -> range:
        return range(max(self.stops.min() - self.sizes.max(), 0), self.stops.max())

    def total(self, running: Floats | Indexes) -> Floats:
        totals: Floats = (running[self.stops] - running[self.starts]).astype(np.float32)
        return totals


class Wording:
    def __init__(self, source: Side, target: Side, glossary: Glossary) -> None:
        self._source = _Explainer(source, target, glossary.of_source)
        self._target = _Explainer(target, source, glossary.of_target)

    def odds(self, source: Stretches, target: Stretches) -> Floats:
        return self._source.odds(source, target) + self._target.odds(target, source)


class _Explainer:
    def __init__(self, own: Side, other: Side, chances: sparse.csr_array) -> None:
        self._own, self._other = own, other
        self._unexplained = 1 - chances.sum(axis=1)
        surprise = (len(other.words) / other.counts).astype(np.float32)
        self._support = (other.bags @ (chances * surprise).T).tocsr()

    def odds(self, own: Stretches, other: Stretches) -> Floats:
        words, opposite = self._own.words_of(own.sentences), other.sentences
        support = self._support[opposite.start : opposite.stop][:, words].toarray()
        places = self._own.starts, self._other.starts
        return explained(support, self._unexplained[words], own, other, *places)


def explained(
    support: Floats,
    unexplained: Floats,
    own: Stretches,
    other: Stretches,
    own_starts: Indexes,
    other_starts: Indexes,
) -> Floats:
    """Log odds that the own words translate the other side, by shape and cell: IBM model 1.

    `support` is by other sentence and own word, and its mean for a word of any sentence is what
    `unexplained` lacks of 1. So a word that finds its translation gains by how rare that is, one
    that misses it loses by how often it is there, and an unknown word counts for nothing.
    """
    ours, theirs = own.sentences, other.sentences
    edges = own_starts[ours.start : ours.stop] - own_starts[ours.start]
    places = other_starts[theirs.start : theirs.stop + 1].astype(np.float32)
    most = min(other.sizes.max(), len(theirs))
    sums = np.zeros((other.sizes.max() + 1, len(theirs) + 1, len(ours) + 1), np.float32)
    joined = support
    for size in range(1, most + 1):
        odds = joined * (1 / (places[size:] - places[:-size]))[:, None]
        odds += unexplained
        sums[size, size:, 1:] = np.add.reduceat(np.log(odds, out=odds), edges, axis=1)
        joined = joined[:-1] + support[size:]
    sums = sums.cumsum(axis=2)
    rows = (other.sizes * sums.shape[1] + other.stops - theirs.start) * sums.shape[2] - ours.start
    return sums.take(rows + own.stops) - sums.take(rows + own.starts)

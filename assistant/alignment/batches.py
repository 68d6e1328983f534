"""Sentence pairs of like lengths, padded into arrays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.alignment.counts import Indexes, Keys

_CELLS = 200_000  # word pairs in a batch: its arrays then stay in the processor's cache
_SPARE_CELLS = 40_000  # padding that costs less than one more batch would


class Side(NamedTuple):
    """One language of a batch."""

    tokens: Keys  # position, sentence; 0 beyond a sentence's end
    lengths: Indexes


class Batch(NamedTuple):
    rows: Indexes  # which of the pairs these are
    sides: tuple[Side, Side]


Pair = tuple[Sequence[int], Sequence[int]]


def batched(pairs: Iterable[Pair]) -> list[Batch]:
    """Pairs with an empty side are left out."""
    sentences = [[np.array(side, np.uint64) for side in pair] for pair in pairs]
    lengths = np.array([(len(a), len(b)) for a, b in sentences], np.intp).reshape(-1, 2)
    return [
        Batch(rows, (_pad([sentences[r][0] for r in rows]), _pad([sentences[r][1] for r in rows])))
        for rows in _groups(np.flatnonzero(lengths.all(axis=1)), lengths)
    ]


def _groups(rows: Indexes, lengths: Indexes) -> Iterator[Indexes]:
    """Halves the rows along the side whose lengths vary most, until little is padding."""
    if not len(rows):
        return
    sizes = lengths[rows]
    cells = len(rows) * sizes.max(axis=0).prod()
    padding = cells - sizes.prod(axis=1).sum()
    if len(rows) == 1 or (cells <= _CELLS and padding <= _SPARE_CELLS):
        yield rows
        return
    ordered = rows[sizes[:, np.ptp(sizes, axis=0).argmax()].argsort(kind="stable")]
    for half in np.array_split(ordered, 2):
        yield from _groups(half, lengths)


def _pad(sentences: list[Keys]) -> Side:
    lengths = np.array(list(map(len, sentences)), np.intp)
    tokens = np.zeros((len(sentences), lengths.max()), np.uint64)
    tokens[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate(sentences)
    return Side(tokens.T.copy(), lengths)

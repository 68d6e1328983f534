"""The pairs that keep their order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

Pair = tuple[int, int]

_MOST_CELLS = 200_000_000  # a common subsequence takes a bit of memory for each


def rising(pairs: Sequence[Pair]) -> list[Pair]:
    """Of pairs sorted by their first member, the most whose second rises too."""
    ends, lengths = [-1], []  # the least that a chain of each length can end in
    for _, second in pairs:
        if second > ends[-1]:
            lengths.append(len(ends))
            ends.append(second)
        else:
            lengths.append(bisect_left(ends, second))
            ends[lengths[-1]] = second
    chain, wanted = [], len(ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            chain.append(pair)
            wanted -= 1
    return chain[::-1]


def common(old: Sequence[int], new: Sequence[int]) -> Iterator[Pair]:
    """Where the items of a longest common subsequence stand. Long inputs go in two halves."""
    if len(old) * len(new) <= _MOST_CELLS:
        for block in LCSseq.editops(old, new).as_matching_blocks():
            yield from enumerate(range(block.b, block.b + block.size), block.a)
        return
    left, right = _middle(old, new)
    yield from common(old[:left], new[:right])
    yield from ((left + i, right + j) for i, j in common(old[left:], new[right:]))


def _middle(old: Sequence[int], new: Sequence[int]) -> Pair:
    """At an item that each has once, if there is one."""
    counts, places = Counter([*old, *new]), {item: j for j, item in enumerate(new)}
    once = [(i, places[item]) for i, item in enumerate(old) if counts[item] == 2 and item in places]
    chain = rising(once)
    return chain[len(chain) // 2] if len(chain) > 2 else (len(old) // 2, len(new) // 2)


def heaviest(scores: NDArray[np.float32]) -> Iterator[Pair]:
    """The rising cells with the greatest sum, last first. A score of 0 rules a cell out."""
    row, column = scores.shape
    sums = np.zeros((row + 1, column + 1))
    for index in range(row):
        best = np.maximum(sums[index, 1:], sums[index, :-1] + scores[index])
        np.maximum.accumulate(best, out=sums[index + 1, 1:])
    while row and column:
        if sums[row, column] == sums[row - 1, column]:
            row -= 1
        elif sums[row, column] == sums[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            yield row, column

"""The places that the search visits: a band of bounded width along a chain of anchors."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from assistant.alignment.counts import Indexes
from assistant.alignment.sentences.side import running, spread

_MARGIN = 4  # sentences on all sides, in case an anchor is a little off
_DRIFT = 15  # how far a path may stray where nothing anchors it
_WIDEST = 150  # to either side; this keeps the cost linear
_TILE_ROWS, _TILE_COLUMNS = 32, 120


class Band:
    """A cell (row, column) is the place after so many source and target sentences."""

    def __init__(self, lows: Indexes, highs: Indexes) -> None:
        """Each row's columns. Neither edge ever moves left."""
        self.lows, self.highs = lows, highs
        self.starts = running(highs - lows)
        self.size = int(self.starts[-1])
        self.rows = np.repeat(np.arange(len(lows)), highs - lows)
        self.columns = spread(lows, highs - lows)

    def cells(self, rows: Indexes, columns: Indexes) -> Indexes:
        """`size` stands for a place outside the band."""
        row = np.maximum(rows, 0)
        inside = (rows >= 0) & (columns >= self.lows[row]) & (columns < self.highs[row])
        return np.where(inside, self.starts[row] + columns - self.lows[row], self.size)

    def reversed(self) -> "Band":
        return Band(self.highs[-1] - self.highs[::-1], self.highs[-1] - self.lows[::-1])

    def tiles(self) -> Iterator[Indexes]:
        """The cells where a bead can end, in groups that lie close together."""
        for row in range(1, len(self.lows), _TILE_ROWS):
            cells = np.arange(self.starts[row], self.starts[min(row + _TILE_ROWS, len(self.lows))])
            cells = cells[self.columns[cells] > 0]
            tiles = (self.columns[cells] - self.lows[row]) // _TILE_COLUMNS
            yield from (cells[tiles == tile] for tile in np.unique(tiles))


def band_along(anchors: Indexes, sources: int, targets: int) -> Band:
    """`anchors` are pairs of sentences that may translate each other; some are wrong."""
    corners = [(0, 0), *_supported(_longest_chain(anchors)).tolist(), (sources, targets)]
    lows, highs = np.full(sources + 1, targets), np.zeros(sources + 1, np.intp)
    for (top, left), (bottom, right) in pairwise(corners):
        low, high = left, right
        height, width = bottom - top, right - left
        if min(height, width) > _DRIFT:  # with room for one gap, wherever it lies
            steps = np.arange(height + 1)
            middle = left + steps * width // height
            reach = max(_WIDEST, width // height)
            drift = _DRIFT + int(height**0.5)
            low = np.maximum(left + steps + min(width - height, 0) - drift, middle - reach)
            high = np.minimum(left + steps + max(width - height, 0) + drift, middle + reach)
            low, high = np.maximum(low, left), np.minimum(high, right)
        rows = slice(top, bottom + 1)
        lows[rows], highs[rows] = np.minimum(lows[rows], low), np.maximum(highs[rows], high)
    every = np.arange(sources + 1)
    lows = lows[np.maximum(every - _MARGIN // 2, 0)] - _MARGIN
    highs = highs[np.minimum(every + _MARGIN // 2, sources)] + _MARGIN
    return Band(np.maximum(lows, 0), np.minimum(highs, targets) + 1)


def _longest_chain(anchors: Indexes) -> Indexes:
    """The most anchors that rise on both sides."""
    anchors = anchors[np.lexsort((-anchors[:, 1], anchors[:, 0]))]
    tails: list[int] = []
    lengths = []
    for column in anchors[:, 1].tolist():
        lengths.append(length := bisect_left(tails, column))
        tails[length : length + 1] = [column]
    chain: list[int] = []
    for index in reversed(range(len(anchors))):
        if lengths[index] == len(tails) - len(chain) - 1:
            chain.append(index)
    return anchors[chain[::-1]]


def _supported(chain: Indexes) -> Indexes:
    """Those that lie on a diagonal with both their neighbours; a chance anchor seldom does."""
    steps = np.diff(chain, axis=0)
    is_diagonal = np.ptp(steps, axis=1) <= 2 + steps.min(axis=1) // 4
    return chain[1:-1].compress(is_diagonal[:-1] & is_diagonal[1:], axis=0)

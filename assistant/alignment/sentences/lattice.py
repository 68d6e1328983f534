"""The best way through a band, and how probable each bead is over all ways."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences.band import Band

# Source and target sentences in a bead, the commonest first.
SHAPES = np.array(
    [
        *[(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2)],
        *[(1, 4), (4, 1), (3, 3), (1, 5), (5, 1), (2, 4), (4, 2)],
    ]
)
_NEVER = -1e30

Totals = NDArray[np.float64]


class Lattice:
    def __init__(self, band: Band, scores: Floats, opening: float) -> None:
        """`scores`, by shape and by the cell where a bead ends, are log odds against leaving its
        sentences out. So a gap of any length scores only its `opening`.
        """
        self.band, self.scores, self._opening = band, scores, opening
        self.origins = np.empty(scores.shape, np.int32)
        for origins, (height, width) in zip(self.origins, SHAPES, strict=False):
            origins[:] = band.cells(band.rows - height, band.columns - width)

    def best(self) -> tuple[Indexes, Indexes]:
        """The shape and the last cell of each bead that has two sides."""
        band, totals = self.band, self._sweep(np.maximum)
        found, cell = [], band.size - 1
        while cell:
            origins = self.origins[:, cell]
            arriving = totals[origins] + self.scores[:, cell]
            if arriving[shape := arriving.argmax()] == totals[cell]:
                found.append((shape, cell))
                cell = origins[shape]
                continue
            row, column = band.rows[cell], band.columns[cell]
            above = np.arange(band.highs.searchsorted(column, "right"), row)
            before = np.r_[band.starts[row] : cell, band.cells(above, column)]
            cell = before[totals[before].argmax()]
        shapes, cells = np.array(found[::-1], np.intp).reshape(-1, 2).T
        return shapes, cells

    def edges(self, shapes: Indexes, cells: Indexes) -> Indexes:
        """For each bead its source's start and stop, then its target's."""
        rows, columns = self.band.rows[cells], self.band.columns[cells]
        heights, widths = SHAPES[shapes].T
        return np.stack([rows - heights, rows, columns - widths, columns], axis=1)

    def chances(self) -> tuple[Floats, float]:
        """Each bead's probability, laid out as the scores; and the log of all ways' total."""
        size = self.band.size
        turned = np.zeros((len(self.scores), size + 1), np.float32)
        np.put_along_axis(turned, self.origins, self.scores, axis=1)
        mirror = Lattice(self.band.reversed(), turned[:, size - 1 :: -1], self._opening)
        before, after = self._sweep(np.logaddexp), mirror._sweep(np.logaddexp)[size - 1 :: -1]
        total = before[size - 1]
        odds = before[self.origins] + self.scores + (after - total)
        return np.exp(odds.clip(-50, 0), dtype=np.float32), float(total)

    def _sweep(self, combine: np.ufunc) -> Totals:
        """The score of the ways to each cell, a row at a time."""
        band, opening = self.band, self._opening
        totals = np.full(band.size + 1, _NEVER)
        columns = np.full(band.highs[-1], _NEVER)  # of the ways to each, in the rows above
        columns[0] = -opening
        for (start, stop), low in zip(
            pairwise(band.starts.tolist()), band.lows.tolist(), strict=True
        ):
            arriving = totals.take(self.origins[:, start:stop])
            arriving += self.scores[:, start:stop]
            row, above = totals[start:stop], columns[low : low + stop - start]
            combine(combine.reduce(arriving), above + opening, out=row)
            combine(row[1:], combine.accumulate(row[:-1]) + opening, out=row[1:])
            if not start:
                columns[0] = _NEVER
            combine(above, row, out=above)
        return totals

"""Boosted trees as plain arrays: they load without pickle, and predict without scikit-learn."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.difficulty.features.columns import Floats

DEPTH = 8
_ROWS_AT_ONCE = 256  # so that the walk stays in the processor's cache


class Forest(NamedTuple):
    """A row for each node. A leaf is its own children, so every walk can take `DEPTH` steps."""

    roots: NDArray[np.int32]
    columns: NDArray[np.int32]  # twice the feature, plus one if a missing value goes to the right
    thresholds: Floats
    children: NDArray[np.int32]
    values: Floats

    @classmethod
    def of(cls, boosted: Any) -> "Forest":
        """From a fitted HistGradientBoostingClassifier, which has no public way to its trees."""
        trees = [tree.nodes for (tree,) in boosted._predictors]
        sizes = list(map(len, trees))
        roots, nodes = np.cumsum([0, *sizes[:-1]]), np.concatenate(trees)
        is_leaf = nodes["is_leaf"].astype(bool)
        children = np.stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)
        values = nodes["value"] + boosted._baseline_prediction.item() / len(trees)
        return cls(
            roots.astype(np.int32),
            (2 * nodes["feature_idx"] + (nodes["missing_go_to_left"] == 0)).astype(np.int32),
            np.minimum(nodes["num_threshold"], np.finfo(np.float32).max).astype(np.float32),
            np.where(is_leaf, np.arange(len(nodes)), children).T.astype(np.int32, order="C"),
            np.where(is_leaf, values, 0).astype(np.float32),
        )

    def log_odds(self, rows: Floats) -> Floats:
        parts = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        return np.concatenate(list(map(self._walk, parts)))

    def _walk(self, rows: Floats) -> Floats:
        sides = [np.where(np.isnan(rows), missing, rows) for missing in (-np.inf, np.inf)]
        cells = np.stack(sides, axis=2).ravel()
        starts = np.arange(len(rows))[:, None] * 2 * rows.shape[1]
        nodes = np.tile(self.roots, (len(rows), 1))
        for _ in range(DEPTH):
            is_right = cells.take(starts + self.columns.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(2 * nodes + is_right)
        return np.asarray(self.values.take(nodes).sum(axis=1))

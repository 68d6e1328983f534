"""A language model of the user's text: how often each run of tokens was written, and drafted."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.mt.embedded.network import Floats

ORDER = 3
_SLOTS = 1 << 21  # runs are hashed, so that neither time nor memory grows with the text
_FACTORS = np.array([[0, 0], [0, 1_000_003], [998_244_353, 786_433]])
_OFFSETS = np.array([0, 40_009, 80_021])


class Style:
    def __init__(self, start: int) -> None:
        self._start = start
        # How often a run was written, and how much more often than it was drafted.
        self._counts = np.zeros((_SLOTS, 2), np.int32)
        self.size = 0  # in texts

    def read(self, final: Sequence[int], draft: Sequence[int], weight: int = 1) -> None:
        """A weight of -1 takes it back. With no draft, nothing was corrected."""
        np.add.at(self._counts, self._runs(final), (weight, weight * bool(draft)))
        np.add.at(self._counts, self._runs(draft), (0, -weight))
        self.size += weight

    def features(self, contexts: NDArray[np.int64], tokens: NDArray[np.int64]) -> Floats:
        """By row, token and feature. A row's context is its last two tokens."""
        counts = self._counts[_slots(contexts[:, None], tokens)].reshape(*tokens.shape, -1)
        return np.arcsinh(counts, dtype=np.float32)

    def _runs(self, tokens: Sequence[int]) -> NDArray[np.int64]:
        padded = np.array([self._start, self._start, *tokens])
        return _slots(np.stack([padded[:-2], padded[1:-1]], axis=1), padded[2:]).ravel()


def _slots(contexts: NDArray[np.int64], tokens: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray((contexts @ _FACTORS.T + _OFFSETS + tokens[..., None]) & (_SLOTS - 1))

"""A hash table of counts that is read and written an array at a time."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_FULLEST = 0.3  # most look-ups miss, and a miss ends only at an empty slot
_SMALLEST_BITS = 8


class Counts:
    """Open addressing. Keys must be hashes already; 0 marks an empty slot."""

    def __init__(self) -> None:
        self._reset(0)

    def __getitem__(self, keys: Keys) -> Floats:
        """0 for a key that is not there."""
        return self._counts.take(self._slots(keys.ravel())).reshape(keys.shape)

    def add(self, keys: Keys, amounts: Floats) -> None:
        if self._used + len(keys) > _FULLEST * len(self._keys):
            kept = self.items()
            self._reset(len(kept[0]) + len(keys))
            self._insert(*kept)
        self._insert(keys, amounts)

    def items(self, least: float = 1e-3) -> tuple[Keys, Floats]:
        kept = np.flatnonzero(self._counts >= least)
        return self._keys[kept], self._counts[kept]

    def _reset(self, room: int) -> None:
        bits = max(_SMALLEST_BITS, int(1.2 * room / _FULLEST).bit_length())
        self._keys: Keys = np.zeros(1 << bits, np.uint64)
        self._counts: Floats = np.zeros(1 << bits, np.float32)
        self._shift = np.uint64(64 - bits)
        self._used = 0  # at most

    def _insert(self, keys: Keys, amounts: Floats) -> None:
        while len(keys):
            slots = self._slots(keys)
            self._used += int(np.count_nonzero(self._keys[slots] == 0))
            self._keys[slots] = keys
            won = self._keys[slots] == keys  # two new keys may want one slot
            np.add.at(self._counts, slots[won], amounts[won])
            keys, amounts = keys[~won], amounts[~won]

    def _slots(self, keys: Keys) -> Indexes:
        """Where each key is, or would go."""
        slots = (keys >> self._shift).view(np.intp)
        found = self._keys.take(slots)
        taken = np.flatnonzero((found != keys) & (found != 0))
        while len(taken):
            slots[taken] = following = (slots[taken] + 1) & (len(self._keys) - 1)
            found = self._keys.take(following)
            taken = taken[(found != keys[taken]) & (found != 0)]
        return slots

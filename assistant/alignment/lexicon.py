"""What is known of a language pair: how often two stems were linked, and how links move.

The two directions are trained by agreement (Liang, Taskar and Klein 2006): a link counts for the
product of its two probabilities. So they share one table of counts.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from assistant.alignment import hmm
from assistant.alignment.batches import Batch, Side
from assistant.alignment.counts import Counts, Floats, Keys
from assistant.alignment.tokens import LOOK_BITS

_SMOOTHING = 1e-3  # added to the count of every pair
_VOCABULARY = 5000
_COGNATE = 1  # added to that of two words that look alike
_UNLINKED = 0.1  # the odds that nothing writes a word
_ANY_JUMP = 0.01  # added to the odds of each, so that a known word is found far from its place
_LEAST_LINK = 0.01  # a weaker one is not counted
_LEAST_KEPT = 0.05
_MOST_KEPT = 1_000_000  # counts in a table

_LOOK = np.uint64((1 << LOOK_BITS) - 1)
_MIX = np.uint64(0x9E3779B97F4A7C15)  # so that a pair's key depends on its order


class Evidence(NamedTuple):
    """What one batch adds to a lexicon."""

    pairs: tuple[Keys, Floats]
    linked: list[tuple[Keys, Floats]]  # for each language, as are the rest
    unlinked: list[tuple[Keys, Floats]]
    jumps: Floats


class Lexicon:
    def __init__(self) -> None:
        self._pairs = Counts()
        self._linked = (Counts(), Counts())
        self._unlinked = (Counts(), Counts())
        self._unlinked_total = np.zeros(2)
        self._jumps = np.stack([hmm.first_jumps()] * 2).astype(np.float64)

    def links(self, batch: Batch) -> Floats:
        """Each link's mean probability in the two directions: by word, word and sentence."""
        first, second, _ = self._expect(batch, _pair_keys(batch), ordered=True)
        return (first + second) / 2

    def affinities(self, first: Keys, second: Keys) -> Floats:
        """The share of two tokens' links that join them, wherever they stand."""
        counts = np.maximum(self._pairs[first + second * _MIX], 0)
        totals = (self._linked[0][first] + 1) * (self._linked[1][second] + 1)
        shares: Floats = counts / np.sqrt(totals)
        return shares

    def weigh(self, batch: Batch, *, ordered: bool) -> Evidence:
        """Unless `ordered`, by model 1: it has one optimum, so it gives the HMM a sound start."""
        keys = _pair_keys(batch)
        first, second, jumps = self._expect(batch, keys, ordered)
        # Model 1 is so unsure at first that the product itself would count for nothing.
        agreed = first * second if ordered else np.sqrt(first * second)
        strong = np.flatnonzero(agreed > _LEAST_LINK)
        linked, unlinked = [], []
        for side, mass in zip(batch.sides, (agreed.sum(axis=1), agreed.sum(axis=0)), strict=True):
            real = side.tokens != 0
            linked.append((side.tokens[real], mass[real]))
            unlinked.append((side.tokens[real], np.maximum(1 - mass[real], 0)))
        return Evidence((keys.take(strong), agreed.take(strong)), linked, unlinked, jumps)

    def add(self, evidence: Evidence, weight: float = 1) -> None:
        """A weight of -1 takes it back."""
        tables = (self._pairs, *self._linked, *self._unlinked)
        found = (evidence.pairs, *evidence.linked, *evidence.unlinked)
        for table, (keys, amounts) in zip(tables, found, strict=True):
            table.add(keys, amounts * np.float32(weight))
        self._unlinked_total += [weight * amounts.sum() for _, amounts in evidence.unlinked]
        self._jumps += weight * evidence.jumps

    def arrays(self) -> dict[str, NDArray[Any]]:
        stored: dict[str, NDArray[Any]] = {"jumps": self._jumps, "total": self._unlinked_total}
        for number, table in enumerate(self._tables()):
            least = _LEAST_KEPT if table is self._pairs else _SMOOTHING
            keys, counts = table.items(least)
            kept = counts.argsort()[-_MOST_KEPT:]
            stored[f"keys{number}"], stored[f"counts{number}"] = keys[kept], counts[kept]
        return stored

    @classmethod
    def from_arrays(cls, stored: Mapping[str, NDArray[Any]]) -> Self:
        lexicon = cls()
        lexicon._jumps[:], lexicon._unlinked_total[:] = stored["jumps"], stored["total"]
        for number, table in enumerate(lexicon._tables()):
            table.add(stored[f"keys{number}"], stored[f"counts{number}"])
        return lexicon

    def _tables(self) -> tuple[Counts, ...]:
        return (self._pairs, *self._linked, *self._unlinked)

    def _expect(self, batch: Batch, keys: Keys, ordered: bool) -> tuple[Floats, Floats, Floats]:
        one, other = batch.sides
        counts = np.maximum(self._pairs[keys], 0)
        counts += _SMOOTHING
        looks = [(side.tokens & _LOOK).astype(np.uint32) for side in batch.sides]
        counts[looks[0][:, None] == looks[1]] += _COGNATE
        counts *= (one.tokens != 0)[:, None]
        counts *= other.tokens != 0
        first, jumps = self._direction(0, counts, one, other, ordered)
        second, back = self._direction(1, counts.swapaxes(0, 1), other, one, ordered)
        return first, second.swapaxes(0, 1), np.stack([jumps, back])

    def _direction(
        self, language: int, counts: Floats, written: Side, writing: Side, ordered: bool
    ) -> tuple[Floats, Floats]:
        totals = self._linked[1 - language][writing.tokens] + _SMOOTHING * _VOCABULARY
        emissions = np.multiply(counts, 1 / totals, order="C")
        alone = self._unlinked[language][written.tokens] + 1
        alone *= _UNLINKED / (self._unlinked_total[language] + _VOCABULARY)
        alone[written.tokens == 0] = 1
        jumps = (self._jumps[language] / self._jumps[language].sum()).astype(np.float32)
        jumps += _ANY_JUMP
        if ordered:
            return hmm.forward_backward(emissions, alone, writing.lengths, jumps)
        return hmm.model_one(emissions, alone, written.lengths, writing.lengths), np.zeros_like(
            jumps
        )


def _pair_keys(batch: Batch) -> Keys:
    one, other = batch.sides
    return one.tokens[:, None] + other.tokens * _MIX

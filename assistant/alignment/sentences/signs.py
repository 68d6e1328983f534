"""What speaks for or against a bead, apart from its words: length, punctuation and structure."""

from typing import NamedTuple, Self

import numpy as np

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences.side import COLON, COMMA, OPEN, Side
from assistant.alignment.sentences.stretches import Stretches

_SPREAD = 1.3  # of a bead's difference in letters, over the root of its length
_TAILS = 4  # degrees of freedom: translations stray further than a normal curve allows
_USUAL = 20  # beads that the usual habits count for
_JOINED = 0.15


class Habits(NamedTuple):
    """How this translation goes."""

    ratio: float  # target letters for a source letter
    spread: float = _SPREAD
    joined: float = _JOINED  # the share of beads with more than one sentence on a side

    @classmethod
    def guessed(cls, source: Side, target: Side) -> Self:
        """A long gap spoils the ratio of the texts, and many merges that of their sentences."""
        whole = target.letters[-1] / source.letters[-1]
        each = whole * len(source) / len(target)
        slack = 1.1 + 10 / min(len(source), len(target))
        return cls(float(np.clip(whole, each / slack, each * slack)))

    @classmethod
    def seen(cls, source: Side, target: Side, beads: Indexes) -> Self:
        ours = np.diff(source.letters[beads[:, :2]]).ravel()
        theirs = np.diff(target.letters[beads[:, 2:]]).ravel()
        ratio = theirs.sum() / ours.sum()
        strays = np.abs(_strays(ours, theirs, ratio)[0])
        spread = (1.5 * np.median(strays) * len(beads) + _SPREAD * _USUAL) / (len(beads) + _USUAL)
        sizes = np.diff(beads)[:, ::2].sum(axis=1)
        joined = (np.count_nonzero(sizes > 2) + _JOINED * _USUAL) / (len(beads) + _USUAL)
        return cls(ratio, max(spread, _SPREAD / 2), joined)


class Signs:
    def __init__(self, source: Side, target: Side, habits: Habits) -> None:
        self._sides, self._habits = (source, target), habits
        # A format may not tell headings or tables from running text, so only what both have counts.
        shared = {name: n for n, name in enumerate(set(source.contexts) & set(target.contexts), 1)}
        shared[""] = 0
        self._contexts = [np.array([shared.get(c, 0) for c in s.contexts]) for s in self._sides]
        units = max(habits.ratio, 1), max(1 / habits.ratio, 1)
        self._sums = [self._summed(*each) for each in zip(self._sides, units, strict=True)]

    def of(self, source: Stretches, target: Stretches) -> dict[str, Floats]:
        """Each sign by name, for each shape and cell."""
        (ours, theirs), habits = self._sides, self._habits
        both = list(zip((source, target), self._sums, strict=True))
        strays, size = straying(source.total(ours.letters), target.total(theirs.letters), habits)
        joins = (source.sizes + target.sizes - 2).astype(np.float32)
        last, other_last = source.stops - 1, target.stops - 1
        log_size = np.log(size)
        signs = {
            "bead": np.ones_like(joins),
            "joins": joins,
            "crossing": np.minimum(source.sizes, target.sizes) - 1,
            "any join": joins > 0,
            "habit of joining": (joins > 0) * np.log(habits.joined),
            "stray": strays,
            "size": log_size + np.float32(2 * np.log(habits.spread)),
            "size of joins": log_size * joins,
            "same ending": ours.endings[last] == theirs.endings[other_last],
            "other context": self._contexts[0][last] != self._contexts[1][other_last],
            "one block ends": (ours.has_blocks and theirs.has_blocks)
            & (ours.ends_block[last] != theirs.ends_block[other_last]),
        }
        for name in self._sums[0]:
            stop = name.startswith("joined")  # the last sentence is joined to nothing
            signs[name] = sum(s[name][b.stops - stop] - s[name][b.starts] for b, s in both)
        return signs

    def _summed(self, side: Side, unit: float) -> dict[str, Floats]:
        letters = np.diff(side.letters) * unit
        values = {
            "sentence sizes": np.log(letters),
            "unfinished": side.endings == OPEN,
            "joined at colon": np.isin(side.endings, (COLON, COMMA)),
            "joined unfinished": side.endings == OPEN,
            "joined to lower case": np.roll(side.is_lower_case, -1),
            "joined blocks": side.ends_block & side.has_blocks,
        }
        return {name: np.r_[0, np.cumsum(each, dtype=float)] for name, each in values.items()}


def straying(ours: Floats, theirs: Floats, habits: Habits) -> tuple[Floats, Floats]:
    """How far the lengths stray from each other, as a log; and their mean."""
    strays, size = _strays(ours, theirs, habits.ratio)
    return np.log1p(strays**2 / np.float32(_TAILS * habits.spread**2)), size


def _strays(ours: Floats, theirs: Floats, ratio: float) -> tuple[Floats, Floats]:
    """In letters of the wordier language, so that Chinese is held to the same measure."""
    ours, theirs = ours * np.float32(max(ratio, 1)), theirs * np.float32(max(1 / ratio, 1))
    size = (ours + theirs) / 2
    return (theirs - ours) / np.sqrt(size), size

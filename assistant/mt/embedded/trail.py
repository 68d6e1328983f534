"""Which entries of its examples a partial draft is most like, and in what ways."""

import numpy as np

from assistant.mt.embedded.network import Floats
from assistant.mt.embedded.precedents import BARRED, Entries, Integers

CHOSEN = 20  # entries at a step
_FADING = 0.6  # of the clues that the earlier tokens of a run had
_STATE = 3.0  # what the likeness of two decoder states counts beside the clues
_RUNS = np.array([0.2, 0.7], np.float32)  # and the length of a run, and its clues
_STRAY, _ATTENDED = 0.03, 0.15  # clues
_SHARPNESS = 20
_LONGEST_RUN = 6


class Trail:
    """Where one sentence's hypotheses stand in its examples. Each has a row."""

    def __init__(self, entries: Entries) -> None:
        self._entries, self._depths = entries, np.minimum(entries.depths, _LONGEST_RUN)
        words, size = entries.clues.shape
        # For each entry, how many tokens before it were just written, and what clues they had.
        self._runs = np.zeros((1, 2, size), np.float32)
        self._clues = self._merits = self._cosines = self._bars = np.zeros((1, size), np.float32)
        self._attention = np.zeros((1, words, 3), np.float32)  # now, a step ago, and until now

    def advance(
        self, parents: list[int], written: Integers, attention: Floats, states: Floats | None
    ) -> Floats:
        """How much each row is like each entry."""
        entries, older = self._entries, self._runs[parents]
        rows, places = (entries.before == written[:, None]).nonzero()
        runs = self._runs = np.zeros_like(older)
        runs[rows, 0, places] = np.minimum(older[rows, 0, places - 1] + 1, _LONGEST_RUN)
        clues = self._clues[parents][rows, places - 1]
        runs[rows, 1, places] = clues + _FADING * older[rows, 1, places - 1]
        seen = self._attention = self._attention[parents]
        seen[..., 1] = seen[..., 0]
        np.minimum(seen[..., 2] + seen[..., 0], 1, out=seen[..., 2])
        seen[..., 0] = attention @ entries.words
        self._clues = seen[..., 0] @ entries.clues
        # The rest of a word is lent only to a draft that has its beginning.
        self._bars = entries.bars + BARRED * (runs[:, 0] < self._depths).astype(np.float32)
        self._merits = self._clues + _RUNS @ runs + self._bars
        self._cosines = np.zeros_like(self._merits)
        if entries.states and states is not None:
            self._cosines[:, : len(entries.states.directions)] = entries.states.cosines(states)
            self._merits += _STATE * self._cosines
        return self._merits

    def attended(self, chosen: Integers) -> Floats:
        """From 0 to 1: whether attention is on what each entry renders, or leads up to."""
        clues = np.take_along_axis(self._clues + self._runs[:, 1], chosen, axis=1)
        return np.asarray(np.clip((clues - _STRAY) / (_ATTENDED - _STRAY), 0, 1))

    def closest(self) -> tuple[Integers, Floats, list[Floats]]:
        """The entries that each row is now most like, their bars, and their features."""
        entries, seen, rows = self._entries, self._attention, np.arange(len(self._merits))[:, None]
        count = min(CHOSEN, len(entries.tokens))
        chosen = self._merits.argpartition(-count, axis=1)[:, -count:]
        tokens, merits = entries.tokens[chosen], self._merits[rows, chosen].clip(0)
        likenesses = entries.likenesses[chosen].reshape(len(rows), -1, seen.shape[1]) @ seen
        pairs = np.stack([merits, self._cosines[rows, chosen]], axis=2)
        leads = pairs - pairs.max(axis=1, keepdims=True)
        votes = np.stack([merits * merits, np.exp(_SHARPNESS * leads[..., 1])], axis=2)
        agreeing = (tokens[:, :, None] == tokens[:, None]) @ votes
        return (
            chosen,
            self._bars[rows, chosen],
            [
                likenesses.reshape(*chosen.shape, -1),
                entries.traits[chosen],
                self._runs[rows, :, chosen],
                np.log1p(agreeing),
                agreeing / (votes.sum(axis=1, keepdims=True) + 0.1),
                leads,
                pairs[..., 1:],
                pairs[..., 1:] != 0,
            ],
        )

"""Which entries of its examples a partial draft is most like, and in what ways."""

import numpy as np

from assistant.mt.embedded.network import Floats
from assistant.mt.embedded.precedents import Entries, Integers

CHOSEN = 20  # entries at a step
_FADING = 0.6  # of the clues that the earlier tokens of a run had
_STATE = 3.0  # what the likeness of two decoder states counts beside the clues
_SHARPNESS = 20
_LONGEST_RUN = 6


class Trail:
    """Where one sentence's hypotheses stand in its examples. Each has a row."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        words, size = entries.clues.shape
        # For each entry, how many tokens before it were just written, and what clues they had.
        self._runs = np.zeros((1, 2, size + 1), np.float32)
        self._attention = np.zeros((1, words, 3), np.float32)  # now, a step ago, and until now

    def advance(
        self, parents: list[int], written: Integers, attention: Floats, states: Floats | None
    ) -> tuple[Integers, list[Floats]]:
        """The entries that each row is most like, and their features by row and entry."""
        entries, rows = self._entries, np.arange(len(parents))[:, None]
        runs = self._runs[parents][:, :, :-1]
        runs *= (entries.before == written[:, None])[:, None]
        seen = self._attention[parents]
        seen[..., 1] = seen[..., 0]
        np.minimum(seen[..., 2] + seen[..., 0], 1, out=seen[..., 2])
        seen[..., 0] = attention @ entries.words
        clues = seen[..., 0] @ entries.clues
        merits = clues + 0.2 * runs[:, 0] + 0.7 * runs[:, 1] + entries.bars
        cosines = np.zeros_like(merits)
        if entries.states and states is not None:
            cosines[:, : len(entries.states.directions)] = entries.states.cosines(states)
            merits += _STATE * cosines
        count = min(CHOSEN, merits.shape[1])
        chosen = merits.argpartition(-count, axis=1)[:, -count:]
        self._attention, self._runs = (
            seen,
            np.zeros((len(parents), *self._runs.shape[1:]), np.float32),
        )
        np.minimum(runs[:, 0] + 1, _LONGEST_RUN, out=self._runs[:, 0, 1:])
        self._runs[:, 1, 1:] = clues + _FADING * runs[:, 1]

        tokens, merits = entries.tokens[chosen], merits[rows, chosen].clip(0)
        likenesses = entries.likenesses[chosen].reshape(len(parents), -1, seen.shape[1]) @ seen
        pairs = np.stack([merits, cosines[rows, chosen]], axis=2)
        leads = pairs - pairs.max(axis=1, keepdims=True)
        votes = np.stack([merits * merits, np.exp(_SHARPNESS * leads[..., 1])], axis=2)
        agreeing = (tokens[:, :, None] == tokens[:, None]) @ votes
        return chosen, [
            likenesses.reshape(*chosen.shape, -1),
            entries.traits[chosen],
            runs[rows, :, chosen],
            np.log1p(agreeing),
            agreeing / (votes.sum(axis=1, keepdims=True) + 0.1),
            leads,
            pairs[..., 1:],
            pairs[..., 1:] != 0,
        ]

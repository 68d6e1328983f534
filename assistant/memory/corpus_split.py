"""Drawing the tuning and test sets from a corpus."""

import random
from collections.abc import Sequence

import numpy as np

from assistant.model.corpus import Split
from assistant.model.errors import InputError


def draw(sources: Sequence[int], targets: Sequence[int], split: Split) -> dict[int, str]:
    """The part of each pair that is held out, given the fingerprints of all pairs' sides.

    Only a pair whose source and target each occur once can be, so no text is in two parts.
    """
    is_single = np.ones(len(sources), bool)
    for side in (sources, targets):
        _, kinds, counts = np.unique(np.asarray(side), return_inverse=True, return_counts=True)
        is_single &= counts[kinds] == 1
    singles, wanted = np.flatnonzero(is_single).tolist(), split.tune + split.test
    if wanted > len(singles) or wanted >= len(sources):
        raise InputError(
            f"Cleaning leaves {len(sources):,} pairs, of which {len(singles):,} share no text with "
            f"another. That is too few to set {split.tune:,} aside for tuning and {split.test:,} "
            "for testing, and train on the rest. Ask for smaller sets."
        )
    drawn = random.Random(split.seed).sample(singles, wanted)
    return dict.fromkeys(drawn[: split.test], "test") | dict.fromkeys(drawn[split.test :], "tune")

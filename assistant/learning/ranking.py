"""Moving the weights by pairwise ranking (Simianer et al. 2012)."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from assistant.mt.guiding import Rival, Weights

# Corrections start above what is likeliest: making one twice is worse than any other edit.
FIRST = Weights(lessons=0.0, units=0.0, corrections=2.0, style=0.0)
_RATE = 0.02
_LONGEST_STEP = 0.1  # so that no one segment has much say
_REACH = np.array(Weights(lessons=1.0, units=1.0, corrections=1.0, style=0.3))  # from the first


def moved(steps: Sequence[float]) -> Weights:
    """The first weights, after steps that add up to this."""
    return Weights(*np.add(FIRST, np.clip(steps, -_REACH, _REACH)).tolist())


def step(contests: Iterable[Sequence[Rival]], weights: Weights) -> tuple[float, ...]:
    """Of two rivals, the one that the final text bears out should score higher."""
    total = np.zeros(len(weights))
    for rivals in contests:
        for better, worse in permutations(rivals, 2):
            if better.is_right and not worse.is_right:
                doubt = (1 - np.tanh((better.score - worse.score) / 2)) / 2
                total += doubt * np.subtract(better.slopes, worse.slopes)
    offsets = np.subtract(weights, FIRST)
    wanted = offsets + np.clip(_RATE * total, -_LONGEST_STEP, _LONGEST_STEP)
    return tuple((wanted.clip(-_REACH, _REACH) - offsets).round(4).tolist())

"""How well risks agree with labels."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.difficulty.features.columns import Floats

Labels = NDArray[np.bool_]

_BINS = 10
_THRESHOLDS = np.arange(0.1, 0.8, 0.01)


class Scores(NamedTuple):
    size: int
    difficult: float  # the share of them
    f_difficult: float
    f_easy: float
    macro_f: float
    mcc: float
    calibration_error: float  # the mean gap between risk and outcome, over ten bands of risk
    brier: float

    @classmethod
    def of(cls, labels: Labels, risks: Floats, marked: Labels) -> "Scores":
        size = len(labels) or 1
        easy, false, missed, found = np.bincount(2 * labels + marked, minlength=4).tolist()
        f_difficult, f_easy = (2 * n / (2 * n + false + missed or 1) for n in (found, easy))
        spread = (found + false) * (found + missed) * (easy + false) * (easy + missed)
        gaps = np.bincount((risks * _BINS).astype(int).clip(max=_BINS - 1), risks - labels)
        return cls(
            len(labels),
            (found + missed) / size,
            f_difficult,
            f_easy,
            (f_difficult + f_easy) / 2,
            (found * easy - false * missed) / math.sqrt(spread or 1),
            float(np.abs(gaps).sum() / size),
            float(np.square(risks - labels).sum() / size),
        )


def best_threshold(labels: Labels, risks: Floats) -> float:
    """For macro F. The curve is smoothed, as its very peak is luck."""
    scores = [Scores.of(labels, risks, risks >= threshold) for threshold in _THRESHOLDS]
    curve = np.convolve([s.macro_f for s in scores], np.hanning(11), "same")
    return round(float(_THRESHOLDS[curve.argmax()]), 2)

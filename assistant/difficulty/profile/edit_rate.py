"""The edits that a document's drafts will need, from the risks of its words."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from assistant.model.question import Risk

_SCALE, _POWER = 1.5, 2.2  # fitted by benchmarks/difficulty_profile.py
_LEAST_EDITS = 0.6  # for a difficult word: where the fit has no data, the curve becomes a line


def mean_risk(risks: Iterable[Sequence[Risk]]) -> float:
    return fmean([risk.level for segment in risks for risk in segment] or [0])


def edit_rate(risk: float) -> float:
    return round(min(max(_SCALE * math.pow(risk, _POWER), _LEAST_EDITS * risk), 1), 2)

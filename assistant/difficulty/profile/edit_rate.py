"""The edits that a document's drafts will need, from the risks of its words."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from assistant.model.question import Risk

EDITS_PER_RISK = 1.0  # fitted by benchmarks/difficulty_profile.py


def mean_risk(risks: Iterable[Sequence[Risk]]) -> float:
    return fmean([risk.level for segment in risks for risk in segment] or [0])


def edit_rate(risks: Iterable[Sequence[Risk]]) -> float:
    return min(round(EDITS_PER_RISK * mean_risk(risks), 2), 1)

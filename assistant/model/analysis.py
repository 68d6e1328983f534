"""How much work a document is: its words by match band, and what each band's words weigh."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Band(StrEnum):
    CONTEXT = "101"
    EXACT = "100"
    REPETITION = "repetitions"
    FROM_95 = "95-99"
    FROM_85 = "85-94"
    FROM_75 = "75-84"
    FROM_50 = "50-74"
    NEW = "new"


Weights = Mapping[Band, int]  # a word's worth, in per cent of a new one's

FULL_WEIGHT = 100
DEFAULT_WEIGHTS: Weights = dict(zip(Band, (10, 20, 20, 40, 60, 80, 100, 100), strict=True))


@dataclass(frozen=True, slots=True)
class Analysis:
    document: str
    segments: Counter[Band] = field(default_factory=Counter)
    words: Counter[Band] = field(default_factory=Counter)

    def weighted(self, weights: Weights, bands: Iterable[Band] = Band) -> float:
        return sum(self.words[band] * weights[band] for band in bands) / FULL_WEIGHT


def with_total(analyses: list[Analysis]) -> list[Analysis]:
    """Several are followed by their sum."""
    total = Analysis("All documents")
    for analysis in analyses:
        total.segments.update(analysis.segments)
        total.words.update(analysis.words)
    return [*analyses, total] if len(analyses) > 1 else analyses

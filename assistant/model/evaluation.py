"""Engines side by side on one test set."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from assistant.model.document import Chosen

USUAL_SEGMENTS, MOST_SEGMENTS = 2000, 5000  # resampling takes 72 kB for each
SIGNIFICANT = 0.05


class Metric(StrEnum):
    BLEU = "bleu"
    CHRF = "chrf"
    TER = "ter"
    HTER = "hter"
    TERMS = "terms"
    REUSABLE = "reusable"

    @property
    def label(self) -> str:
        names = {"chrf": "chrF", "terms": "Term accuracy", "reusable": "Reusable"}
        return names.get(self, self.upper())

    @property
    def is_better_lower(self) -> bool:
        return self in (Metric.TER, Metric.HTER)


class Figure(NamedTuple):
    score: float
    margin: float  # half of the 95% interval
    p: float | None = None  # that it differs from the first system's only by chance

    @property
    def is_significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANT

    def __str__(self) -> str:
        return f"{self.score:.1f} ± {self.margin:.1f}{' *' * self.is_significant}"


class Kind(StrEnum):
    ENGINE = "engine"
    WITH_TERMS = "with terms"  # an engine that is given the termbases' terms
    COLUMN = "column"
    FILE = "file"
    DRAFTS = "drafts"  # a project's, as its translator found them


class System(NamedTuple):
    kind: Kind
    name: str  # of the engine or the column, or the file's path
    postedit: str = ""  # a column or a file with its output as a person corrected it

    @property
    def label(self) -> str:
        if self.kind is Kind.FILE:
            return Path(self.name).name
        return f"{self.name} + terms" if self.kind is Kind.WITH_TERMS else self.name


@dataclass(frozen=True, slots=True)
class Trial:
    file: Chosen
    source: str | None
    target: str | None
    systems: tuple[System, ...] = ()  # the others are compared with the first
    limit: int = USUAL_SEGMENTS
    termbases: tuple[str, ...] = ()
    ignores_typography: bool = False


class Evaluation(NamedTuple):
    name: str
    segments: int
    terms: int
    figures: Mapping[str, Mapping[Metric, Figure]]  # by system
    signatures: Mapping[Metric, str]
    notes: tuple[str, ...]
    rows: list[list[str]]  # each segment's number, source, reference and outputs

    @property
    def metrics(self) -> list[Metric]:
        return [m for m in Metric if any(m in found for found in self.figures.values())]

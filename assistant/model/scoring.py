"""A reviser's tracked changes, and the two score sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from assistant.model.edit import Translation
from assistant.model.text import Span, Text


class Decision(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    VARIANT = "variant"  # it stays, but the translator's words were right too


class Difference(NamedTuple):
    """One change. Both spans are empty if only tags were changed."""

    old: Span
    new: Span


@dataclass(frozen=True, slots=True)
class Tracked:
    """What a reviser made of one segment at one go."""

    key: int
    topic: str  # under which the journal keeps its decisions
    before: Translation
    after: Text
    differences: tuple[Difference, ...]
    decisions: tuple[Decision, ...]  # one for each
    is_typed: bool  # in the project, and left unconfirmed


class Corrections(NamedTuple):
    decisions: Mapping[Decision, int]
    words: int  # of the whole translation

    @property
    def changes(self) -> int:
        """Those that stand."""
        return sum(self.decisions.values()) - self.decisions[Decision.REJECTED]

    @property
    def rate(self) -> float:
        """In per cent."""
        return 100 * (self.changes - self.decisions[Decision.VARIANT]) / max(self.words, 1)


class Subject(StrEnum):
    """What a sheet scores."""

    DRAFTS = "drafts"  # what the translator started from
    TRANSLATIONS = "translations"  # before revision


class Grade(StrEnum):
    RIGHT = "right"
    QUICK = "quick"
    SLOW = "slow"
    USELESS = "useless"


class Category(StrEnum):
    """In the order of precedence."""

    TERM = "term"
    SYNTAX = "syntax"
    OMISSION = "omission"
    STRUCTURE = "structure"
    SPELLING = "spelling"
    PUNCTUATION = "punctuation"
    OTHER = "other"


class Word(NamedTuple):
    """A word or mark of the scored text, or one of the source, for an omission."""

    is_source: bool
    span: Span


class Fault(NamedTuple):
    category: Category
    is_serious: bool


@dataclass(frozen=True, slots=True)
class Card:
    """One segment on the sheets."""

    number: int
    source: str
    text: str  # as it was when it was first marked
    corrected: str | None = None
    proposed: Grade | None = None
    given: Grade | None = None
    faults: Mapping[Word, Fault] | None = None  # None until it has been read

    @property
    def grade(self) -> Grade | None:
        return self.given or self.proposed


_WEIGHTS = (2, 5), (2, 5), (2, 4), (2, 4), (1, 3), (1, 2), (1, 3)  # minor and serious


@dataclass(frozen=True, slots=True)
class Scale:
    """The defaults are the WTO's (Pasteur 2010), which leaves the pass marks to its users."""

    points: Mapping[Grade, float] = field(
        default_factory=lambda: dict(zip(Grade, (5, 4, 2, 1), strict=True))
    )
    weights: Mapping[Fault, float] = field(
        default_factory=lambda: {
            Fault(category, is_serious): pair[is_serious]
            for category, pair in zip(Category, _WEIGHTS, strict=True)
            for is_serious in (False, True)
        }
    )
    least_simple: float | None = None  # the pass marks, in per cent
    most_detailed: float | None = None


class Score(NamedTuple):
    total: float
    out_of: float
    passes: bool | None  # None with no pass mark, or nothing scored

    @property
    def percent(self) -> float | None:
        return 100 * self.total / self.out_of if self.out_of else None


class Sheets(NamedTuple):
    scale: Scale
    grades: Mapping[Grade, int]
    proposed: int  # of those, how many nobody has checked
    faults: Mapping[Fault, int]
    read: int  # segments on the detailed sheet
    simple: Score
    detailed: Score

    @property
    def graded(self) -> int:
        return sum(self.grades.values())

    @property
    def reusable(self) -> float | None:
        """The per cent of sentences that were worth correcting."""
        return 100 * (1 - self.grades[Grade.USELESS] / self.graded) if self.graded else None

    def weighted(self, category: Category) -> float:
        kinds = Fault(category, False), Fault(category, True)
        return sum(self.faults[kind] * self.scale.weights[kind] for kind in kinds)

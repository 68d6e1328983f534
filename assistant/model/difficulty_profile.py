"""How hard a document is, and why: the ten factors of Friedman and Strassel, and the edit rate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from assistant.model.effort import Pace

SCORES = (-1, 0, 1)
DEFAULT_PACE = 400  # words an hour, with no draft
PACES = range(50, 5001)
_CHECKING = 0.25  # the time that a faultless draft takes, as a share of translating without one


class Factor(StrEnum):
    UNSTRUCTURED = "unstructured"
    VOCABULARY = "vocabulary"
    SPEECH_RECOGNITION = "speech-recognition"
    PUNCTUATION = "punctuation"
    GRAMMAR = "grammar"
    SYNTAX = "syntax"
    MISSPELLINGS = "misspellings"
    OVERLAP = "overlap"
    PARTIAL_WORDS = "partial-words"
    AMBIGUITY = "ambiguity"


class Basis(StrEnum):
    MEASURED = "measured"
    USER = "set by you"
    UNSEEN = "text cannot show it"
    LANGUAGE = "not judged in this language"
    TOO_SHORT = "too little text to judge"


class Case(NamedTuple):
    segment: int
    text: str


@dataclass(frozen=True, slots=True)
class Rating:
    factor: Factor
    basis: Basis
    score: int | None = None
    count: int = 0
    rate: float | None = None  # cases in 1,000 words; None where none were looked for
    usual: tuple[float, float] | None = None  # the rates between which it scores 0
    examples: tuple[Case, ...] = ()


@dataclass(frozen=True, slots=True)
class DifficultyProfile:
    ratings: tuple[Rating, ...]
    segments: int  # that were read: a sample, in a long document
    edit_rate: float | None  # edits for each word of a draft; None where no engine drafts
    is_from_drafts: bool = False

    @property
    def total(self) -> int:
        return sum(rating.score or 0 for rating in self.ratings)

    @property
    def judged(self) -> int:
        return sum(rating.score is not None for rating in self.ratings)

    def with_scores(self, scores: Mapping[Factor, int]) -> "DifficultyProfile":
        """The user's word outranks a measure."""
        ratings = (
            replace(r, basis=Basis.USER, score=scores[r.factor]) if r.factor in scores else r
            for r in self.ratings
        )
        return replace(self, ratings=tuple(ratings))

    def hours(self, weighted_words: float, pace: int) -> float:
        return weighted_words / pace_with_drafts(pace, self.edit_rate)


def pace_with_drafts(pace: int, edit_rate: float | None) -> float:
    """By rule of thumb, from the pace without. With no engine there is no edit rate."""
    return pace if edit_rate is None else pace / (_CHECKING + (1 - _CHECKING) * edit_rate)


class Forecast(NamedTuple):
    """A document's profile with the user's scores in it, and the time at their pace."""

    document: str
    profile: DifficultyProfile
    hours: float
    measured: Pace | None = None  # that the hours come from; None for the rule of thumb

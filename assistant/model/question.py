"""What the translator is asked, and what they answer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Span


class Occurrence(NamedTuple):
    segment: int
    span: Span


class Reason(StrEnum):
    UNKNOWN = "unknown word"
    COPIED = "the engine leaves it untranslated"
    INCONSISTENT = "the engine translates it in different ways"
    UNSURE = "the engine is unsure"
    TERM = "the draft does not use the termbase's translation"
    OMITTED = "the draft seems to leave it out"
    MEMORY = "the memory translates it differently"
    CORRECTED = "such words had to be corrected before"
    NEW = "the memory has never met it"
    COMPOUND = "part of a long compound"
    SENSES = "it has more than one sense here"
    ANSWERED = "you corrected these words in another answer"
    CHOICE = "the termbase allows several translations"
    REWORDED = "translators often word this another way"


class Provenance(StrEnum):
    DRAFTS = "drafts"
    ENGINE = "engine"


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    provenance: Provenance
    count: int = 0  # how many drafts have it


@dataclass(frozen=True, slots=True)
class Question:
    source: str
    occurrences: tuple[Occurrence, ...]
    reasons: tuple[Reason, ...]
    draft: str  # what the engine would write
    candidates: tuple[Candidate, ...]  # best first
    worth: float  # word edits that an answer is expected to save

    @property
    def segments(self) -> list[int]:
        return sorted({occurrence.segment for occurrence in self.occurrences})


@dataclass(frozen=True, slots=True)
class Answer:
    """The translation of a source phrase: everywhere, or word for word in chosen places."""

    source: str
    target: str
    occurrences: tuple[Occurrence, ...] = ()  # empty for the whole project


class Risk(NamedTuple):
    """How likely the engine is to get a source word wrong, from 0 to 1."""

    span: Span
    level: float
    reason: Reason

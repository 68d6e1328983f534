"""What the translator is asked, and what they answer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.lifting import Lifted
from assistant.model.text import Span

# Word edits for a key. Post-editing makes about as many, so a question that saves fewer can wait.
PAYING_RATE = 0.23
MOST_CANDIDATES = 9  # one for each digit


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
    TWICE = "you have corrected it more than once"
    CHOICE = "the termbase allows several translations"
    REWORDED = "translators often word this another way"
    NEGATED_QUOTATION = "a quotation, with a negation more or less"
    CHANGED_QUOTATION = "a quotation that has been changed"
    SEVERAL_OFFICIALS = "a quotation with several official translations"
    UNSURE_OFFICIAL = "a quotation whose official words are unsure"


class Provenance(StrEnum):
    OFFICIAL = "official"
    BEFORE_CHANGE = "official, before the change"
    REPAIRED = "official, repaired"
    TERMBASE = "termbase"
    ANSWERS = "answers"  # a draft's words, corrected as in an earlier answer
    CORRECTIONS = "corrections"  # what the translator wrote in the draft's place
    MEMORY = "memory"
    DRAFTS = "drafts"
    ENGINE = "engine"
    OTHER_NUMBER = "other number"


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    provenance: Provenance
    count: int = 0  # how many drafts or units have it

    @property
    def may_be_right(self) -> bool:
        """If not, it is only a start, which no reflex of the fingers may make an answer."""
        return self.provenance is not Provenance.BEFORE_CHANGE


@dataclass(frozen=True, slots=True)
class Question:
    source: str
    occurrences: tuple[Occurrence, ...]
    reasons: tuple[Reason, ...]
    draft: str  # what the engine would write
    candidates: tuple[Candidate, ...]  # best first
    worth: float  # word edits that an answer is expected to save
    keys: float = 1.0  # that it is expected to take
    sense: str = ""  # the engine's words, if the phrase's other occurrences have another sense
    passage: Lifted | None = None  # if it is about one; its document is then the sense

    @property
    def name(self) -> str:
        return question_name(self.source, self.sense)

    @property
    def limited_to(self) -> tuple[Occurrence, ...]:
        """The occurrences of its answer."""
        return self.occurrences if self.sense else ()

    @property
    def pays(self) -> bool:
        return self.worth >= PAYING_RATE * self.keys

    @property
    def segments(self) -> list[int]:
        return sorted({occurrence.segment for occurrence in self.occurrences})


class SharedQuestion(NamedTuple):
    """A difficulty, as it is asked in each target language that has it."""

    question: Question
    by_language: dict[str, Question]

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return tuple(dict.fromkeys(r for own in self.by_language.values() for r in own.reasons))


@dataclass(frozen=True, slots=True)
class Answer:
    """The translation of a source phrase: everywhere, or word for word in chosen places."""

    source: str
    target: str
    occurrences: tuple[Occurrence, ...] = ()  # empty for the whole project


@dataclass(frozen=True, slots=True)
class Comment:
    """What a colleague or the author wrote on a sheet, about a phrase or one of its senses."""

    source: str
    text: str
    occurrences: tuple[Occurrence, ...] = ()


def question_name(source: str, sense: str) -> str:
    return f"{source} ({sense})" if sense else source


class Standing(NamedTuple):
    """What the translator has said so far."""

    answers: tuple[Answer, ...] = ()
    skipped: frozenset[str] = frozenset()  # the questions' names


class Plan(NamedTuple):
    questions: list[Question]  # open, and best first
    settled: list[Answer]  # by the memory
    paying: int  # how many open questions pay, listed or not
    left: float  # and their worth


class Risk(NamedTuple):
    """How likely the engine is to get a source word wrong, from 0 to 1."""

    span: Span
    level: float
    reason: Reason

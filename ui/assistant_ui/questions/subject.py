"""What a card is about: a question, an answer already given, or both."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.model.question import Answer, Candidate, Occurrence, Question

_MOST_CANDIDATES = 9  # one for each digit


@dataclass(frozen=True, slots=True)
class Subject:
    source: str
    occurrences: tuple[Occurrence, ...]
    question: Question | None
    answer: Answer | None = None

    @classmethod
    def of(cls, question: Question) -> "Subject":
        return cls(question.source, question.occurrences, question)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return extended((), self.question.candidates if self.question else ())


def extended(shown: Iterable[Candidate], latest: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """New ones go last, so that no digit changes its meaning under the user's finger."""
    by_text = {candidate.text: candidate for candidate in (*shown, *latest)}
    return tuple(by_text.values())[:_MOST_CANDIDATES]

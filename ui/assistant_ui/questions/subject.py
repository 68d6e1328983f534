"""What a card is about: a question, an answer already given, or both."""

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
        return self.question.candidates[:_MOST_CANDIDATES] if self.question else ()

"""What a card is about: a question, an answer already given, or both."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.model.question import Answer, Candidate, Occurrence, Provenance, Question
from assistant_ui.live_job import LiveJob

_MOST_CANDIDATES = 9  # one for each digit


@dataclass(frozen=True, slots=True)
class Subject:
    source: str
    occurrences: tuple[Occurrence, ...]
    question: Question | None
    answer: Answer | None = None
    is_settled: bool = False  # the answer is the memory's

    @classmethod
    def of(cls, question: Question) -> "Subject":
        return cls(question.source, question.occurrences, question)

    @classmethod
    def answered(cls, live: LiveJob, answer: Answer) -> "Subject":
        job, question = live.job, live.background.question_of(answer)
        if question and question.passage:
            return cls(answer.source, question.occurrences, question, answer)
        found = tuple(sorted({*job.rulebook.occurrences(answer.source), *answer.occurrences}))
        return cls(answer.source, found, question, answer, answer not in job.answers)

    @property
    def name(self) -> str:
        return self.question.name if self.question else self.source

    @property
    def own_answer(self) -> Answer | None:
        return None if self.is_settled else self.answer

    @property
    def limited_to(self) -> tuple[Occurrence, ...]:
        """Where its answer holds, unless the user chooses; empty for everywhere."""
        return self.question.limited_to if self.question and not self.answer else ()

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return extended((), self.question.candidates if self.question else ())


def extended(shown: Iterable[Candidate], latest: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """New ones go last, so that no digit changes its meaning under the user's finger."""
    by_text = {candidate.text: candidate for candidate in (*shown, *latest)}
    return tuple(by_text.values())[:_MOST_CANDIDATES]


def usual_in_memory(question: Question | None) -> Candidate | None:
    candidates = question.candidates if question else ()
    remembered = (c for c in candidates if c.provenance is Provenance.MEMORY)
    return max(remembered, key=lambda candidate: candidate.count, default=None)

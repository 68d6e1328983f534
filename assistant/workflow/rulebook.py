"""What holds in each segment: answers, then terms, then what the memory settles."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Rules
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Occurrence
from assistant.questions.answers import AnswerIndex, winners
from assistant.workflow.terms import Terms

_BySegment = dict[int, tuple[Constraint, ...]]


class Rulebook:
    def __init__(self, sources: Sequence[str], languages: LanguagePair, sharing: Sharing) -> None:
        self.terms = Terms(sources, languages, sharing.termbases)
        self._answers = AnswerIndex(sources, languages)
        self._settlements = AnswerIndex(sources, languages)
        self._answered: _BySegment = {}
        self._settled: _BySegment = {}
        self._followed: tuple[Sequence[Answer], Sequence[Answer]] = (), ()

    def consult(self, sharing: Sharing) -> None:
        self.terms.consult(sharing.termbases)

    def reconsider(self) -> bool:
        """Takes up any change to the library, and says whether there was one."""
        return self.terms.reconsider()

    def close(self) -> None:
        self.terms.close()

    def occurrences(self, phrase: str) -> list[Occurrence]:
        """Everywhere that a project-wide answer for the phrase would hold. Any thread may ask."""
        return self._answers.occurrences(phrase)

    def expect(self, phrase: str) -> list[Occurrence]:
        """The same, doing ahead of time the slow part of an answer for it."""
        return self._answers.expect(phrase)

    def places(self, answer: Answer) -> Sequence[Occurrence]:
        return answer.occurrences or self.occurrences(answer.source)

    def follow(self, answers: Sequence[Answer], settled: Sequence[Answer]) -> frozenset[int]:
        """Returns the segments where that changes anything."""
        if self._followed == (followed := (tuple(answers), tuple(settled))):
            return frozenset()
        self._followed, answered = followed, self._answers.constraints(answers)
        from_memory = {
            number: tuple(replace(c, kind=ConstraintKind.MEMORY) for c in constraints)
            for number, constraints in self._settlements.constraints(settled).items()
        }
        touched = _differing(self._answered, answered) | _differing(self._settled, from_memory)
        self._answered, self._settled = answered, from_memory
        return touched

    def answered(self, number: int) -> tuple[Constraint, ...]:
        return self._answered.get(number, ())

    def rules(self, number: int) -> Rules:
        terms = self.terms.within(number).rules
        if number not in self._answered and number not in self._settled:
            return terms
        ranked = (*self.answered(number), *terms.constraints, *self._settled.get(number, ()))
        return Rules(winners(ranked), terms.forbidden)

    def is_decided(self, occurrence: Occurrence) -> bool:
        """Whether an answer, a term or the memory has a say in these words."""
        constraints, span = self.rules(occurrence.segment).constraints, occurrence.span
        return any(c.span.overlaps(span) and not c.is_choice for c in constraints)


def _differing(before: _BySegment, after: _BySegment) -> frozenset[int]:
    return frozenset(n for n in before.keys() | after.keys() if before.get(n) != after.get(n))

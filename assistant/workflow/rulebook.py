"""What holds in each segment: answers and quotations, then terms, then what the memory settles."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Rules
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Occurrence
from assistant.questions.answers import AnswerIndex, winners
from assistant.workflow.quotations import Quotations
from assistant.workflow.terms import Terms

_BySegment = dict[int, tuple[Constraint, ...]]


class Rulebook:
    def __init__(self, sources: Sequence[str], languages: LanguagePair, sharing: Sharing) -> None:
        self.terms = Terms(sources, languages, sharing.termbases)
        self.quotations = Quotations(sources, languages, sharing)
        self._answers = AnswerIndex(sources, languages)
        self._settlements = AnswerIndex(sources, languages)
        self._answered: _BySegment = {}
        self._chosen: frozenset[Occurrence] = frozenset()  # those with an answer of their own
        self._settled: _BySegment = {}
        self._followed: tuple[Sequence[Answer], Sequence[Answer]] = (), ()

    def consult(self, sharing: Sharing) -> None:
        self.terms.consult(sharing.termbases)
        self.quotations.consult(sharing)

    def reconsider(self) -> bool:
        """Takes up any change to the library, and says whether there was one."""
        return self.terms.reconsider() | self.quotations.reconsider()

    def check(self) -> None:
        """For work that must not go on without its terms and quotations."""
        self.terms.check()
        self.quotations.check()

    def close(self) -> None:
        self.terms.close()
        self.quotations.close()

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
        chosen = frozenset(place for answer in answers for place in answer.occurrences)
        touched |= {place.segment for place in chosen ^ self._chosen}
        self._answered, self._settled, self._chosen = answered, from_memory, chosen
        return touched

    def answered(self, number: int) -> tuple[Constraint, ...]:
        return self._answered.get(number, ())

    def rules(self, number: int) -> Rules:
        terms = self.terms.within(number).rules
        quoted, answered = self.quotations.within(number).constraints, self.answered(number)
        if not (quoted or answered or number in self._settled):
            return terms
        own = (c for c in answered if Occurrence(number, c.span) in self._chosen)
        ranked = (*own, *quoted, *answered, *terms.constraints, *self._settled.get(number, ()))
        return Rules(winners(ranked), terms.forbidden)

    def is_decided(self, occurrence: Occurrence) -> bool:
        """Whether anything has a say in these words; of a lifted passage, in all of them."""
        constraints, span = self.rules(occurrence.segment).constraints, occurrence.span
        if any(p.span == span for p in self.quotations.within(occurrence.segment).passages):
            return any(c.span.contains(span) for c in constraints)
        return any(c.span.overlaps(span) and not c.is_choice for c in constraints)


def _differing(before: _BySegment, after: _BySegment) -> frozenset[int]:
    return frozenset(n for n in before.keys() | after.keys() if before.get(n) != after.get(n))

"""What holds in each segment: answers and quotations, then terms, then what the memory settles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Rules
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Occurrence
from assistant.questions.answers import AnswerIndex, winners
from assistant.workflow.lifting.quotations import Quotations, ToMatch
from assistant.workflow.terms import Terms

if TYPE_CHECKING:
    from assistant.workflow.packages.enclosed import Enclosed


class _Holding:
    """Some answers, and what they ask of each segment that has been looked at."""

    def __init__(self, index: AnswerIndex, answers: Sequence[Answer], kind: ConstraintKind) -> None:
        self.answers, self._index, self._kind = tuple(answers), index, kind
        self.known: dict[int, tuple[Constraint, ...]] = {}

    def within(self, number: int) -> tuple[Constraint, ...]:
        if self.answers and number not in self.known:
            found = self._index.within(self.answers, number)
            self.known[number] = tuple(replace(c, kind=self._kind) for c in found)
        return self.known.get(number, ())


class Rulebook:
    """Each segment is searched when it is first asked about. Any thread may ask."""

    def __init__(
        self,
        sources: Sequence[str],
        languages: LanguagePair,
        sharing: Sharing,
        answers: Sequence[Answer] = (),
        settled: Sequence[Answer] = (),
        enclosed: "Enclosed | None" = None,
        to_match: ToMatch = tuple,
    ) -> None:
        folder, passages = (enclosed.folder, enclosed.contents.passages) if enclosed else (None, ())
        self.terms = Terms(sources, languages, sharing.termbases, folder)
        self.quotations = Quotations(sources, languages, sharing, passages, to_match)
        self._answers = AnswerIndex(sources, languages)
        self._hold(answers, settled)

    @property
    def revision(self) -> tuple[int, int]:
        """Of all that it takes from the library."""
        return self.terms.generation, self.quotations.generation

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
        """Returns the segments where that may change anything."""
        before = self._answered, self._settled
        changed = {*answers} ^ {*self._answered.answers} | {*settled} ^ {*self._settled.answers}
        touched = frozenset(place.segment for answer in changed for place in self.places(answer))
        self._hold(answers, settled)
        for old, new in zip(before, (self._answered, self._settled), strict=True):
            new.known |= {n: held for n, held in old.known.copy().items() if n not in touched}
        return touched

    def answered(self, number: int) -> tuple[Constraint, ...]:
        return self._answered.within(number)

    def rules(self, number: int) -> Rules:
        terms, settled = self.terms.within(number).rules, self._settled.within(number)
        quoted, answered = self.quotations.within(number).constraints, self.answered(number)
        if not (quoted or answered or settled):
            return terms
        own = [c for c in answered if Occurrence(number, c.span) in self._chosen]
        quoted = self.quotations.around(number, [c.span for c in own])
        ranked = (*own, *quoted, *answered, *terms.constraints, *settled)
        return Rules(winners(ranked), terms.forbidden)

    def is_decided(self, occurrence: Occurrence) -> bool:
        """Whether anything has a say in these words; of a lifted passage, in all of them."""
        constraints, span = self.rules(occurrence.segment).constraints, occurrence.span
        if any(p.span == span for p in self.quotations.within(occurrence.segment).passages):
            return any(c.span.contains(span) for c in constraints)
        return any(c.span.overlaps(span) and not c.is_choice for c in constraints)

    def _hold(self, answers: Sequence[Answer], settled: Sequence[Answer]) -> None:
        self._answered = _Holding(self._answers, answers, ConstraintKind.ANSWER)
        self._settled = _Holding(self._answers, settled, ConstraintKind.MEMORY)
        # Those with an answer of their own.
        self._chosen = frozenset(place for answer in answers for place in answer.occurrences)

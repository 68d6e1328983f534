"""The quotations whose official translation cannot be forced, as questions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from assistant.language.words import find_words
from assistant.memory.repair import Pair, Repairer
from assistant.model.lifting import Doubt, Lifted
from assistant.model.question import Candidate, Occurrence, Plan, Provenance, Question, Reason
from assistant.model.segment import Origin
from assistant.model.text import Text
from assistant.questions.answers import MAX_ANSWER_LENGTH
from assistant.workflow.job import Job
from assistant.workflow.marks import rendering

_REASONS = {  # the gravest first
    Doubt.NEGATED: Reason.NEGATED_QUOTATION,
    Doubt.CHANGED: Reason.CHANGED_QUOTATION,
    Doubt.SEVERAL: Reason.SEVERAL_OFFICIALS,
    Doubt.UNSURE: Reason.UNSURE_OFFICIAL,
}
# Rough guesses, for the curve alone: these questions are ranked by their risk.
_EDITS_A_WORD = 0.3
_KEYS = 8


class QuotationQuestions:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._by_segment: dict[int, list[Question]] = {}
        self._by_name: dict[str, Question] | None = {}

    def read(self, numbers: Iterable[int]) -> bool:
        """Call it once they are drafted. Says whether the questions have changed."""
        for number in numbers:
            passages = self._job.rulebook.quotations.within(number).passages
            known = self._by_segment.get(number, [])
            asked = [passage for passage in passages if self._is_asked(number, passage)]
            if asked != [question.passage for question in known]:
                self._by_segment[number] = [self._question(number, p) for p in asked]
                self._by_name = None
        return self._by_name is None

    @property
    def by_name(self) -> dict[str, Question]:
        """The gravest first. A passage that recurs is one question."""
        if self._by_name is None:
            self._by_name = merged = dict[str, Question]()
            every = (question for own in self._by_segment.values() for question in own)
            for question in sorted(every, key=_gravity):
                if first := merged.get(question.name):
                    places = first.occurrences + question.occurrences
                    question = replace(
                        first, occurrences=places, worth=first.worth + question.worth
                    )
                merged[question.name] = question
        return self._by_name

    def added_to(self, plan: Plan, most: int | None = None) -> Plan:
        """They come first: a wrong quotation is worse than a wrong word."""
        job, skipped = self._job, self._job.skipped
        due = (q for name, q in self.by_name.items() if name not in skipped and job.is_open(q))
        own = list(islice(due, most))
        worths = [question.worth for question in own if question.pays]
        return Plan(
            own + plan.questions, plan.settled, plan.paying + len(worths), plan.left + sum(worths)
        )

    def _is_asked(self, number: int, passage: Lifted) -> bool:
        """Not a changed one if a memory has its very sentence."""
        segment, size = self._job.segment(number), passage.span.end - passage.span.start
        is_matched = passage.is_changed and segment.origin is Origin.MEMORY
        is_matched &= not self._job.rulebook.answered(number)
        is_answerable = passage.is_question and size <= MAX_ANSWER_LENGTH
        return is_answerable and not (segment.locked or is_matched)

    def _question(self, number: int, passage: Lifted) -> Question:
        assert passage.doubt
        source = passage.span.of(self._job.segment(number).source.plain)
        draft = rendering(self._job, number, passage.span)
        candidates: dict[str, Candidate] = {}
        for candidate in self._candidates(passage, source, draft):
            candidates.setdefault(candidate.text, candidate)
        return Question(
            source,
            (Occurrence(number, passage.span),),
            (_REASONS[passage.doubt],),
            draft,
            tuple(sorted(candidates.values(), key=lambda candidate: not candidate.may_be_right)),
            round(_EDITS_A_WORD * len(find_words(source)), 2),
            _KEYS,
            passage.document,
            passage,
        )

    def _candidates(self, passage: Lifted, source: str, draft: str) -> Iterator[Candidate]:
        provenance = Provenance.BEFORE_CHANGE if passage.is_changed else Provenance.OFFICIAL
        if passage.doubt is Doubt.CHANGED:
            repairer = Repairer(self._job.languages, self._job.typography)
            for official in passage.officials:
                unit = Pair(Text(passage.original), Text(official.text))
                if repaired := repairer.repaired(unit, source):
                    yield Candidate(repaired.plain, Provenance.REPAIRED)
        yield from (Candidate(text, provenance, count) for text, _, count in passage.officials)
        if draft:
            yield Candidate(draft, Provenance.DRAFTS, 1)


def _gravity(question: Question) -> tuple[int, Occurrence]:
    return list(_REASONS.values()).index(question.reasons[0]), question.occurrences[0]

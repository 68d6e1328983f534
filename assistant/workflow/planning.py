"""The questions planned so far, and when to plan further."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from assistant.language.phrase_search import phrase_key
from assistant.model.question import MOST_CANDIDATES, Answer, Plan, Question, Standing
from assistant.workflow.job import Change, Job
from assistant.workflow.lifting.asked import QuotationQuestions
from assistant.workflow.orders import standing

_FIRST_QUESTIONS = 5
_MAX_QUESTIONS = 50  # listed; each answer lets another in


class Planning:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.is_planned = False  # the whole document has been looked through for questions
        self._due_at = 0  # when this many segments have been read
        self._limit = 0  # of the questions that were last asked for
        self._standing: Standing | None = None  # what the plan goes by
        self.forget()

    @property
    def plan(self) -> Plan:
        plan = self._plan._replace(questions=[*self.corrected, *self._others])
        return self.quotations.added_to(plan, _MAX_QUESTIONS)

    @property
    def corrected(self) -> list[Question]:
        """The open questions about what was corrected twice."""
        job, skipped = self._job, self._job.skipped
        return [q for q in self._corrected.values() if q.name not in skipped and job.is_open(q)]

    @property
    def questions(self) -> list[Question]:
        """The open questions, best first, then the skipped ones."""
        job, skipped = self._job, self._job.skipped
        planned = (question for question in self.plan.questions if question.name not in skipped)
        put_off = (question for name, question in self._every().items() if name in skipped)
        return list(filter(job.is_open, chain(planned, put_off)))

    @property
    def answered(self) -> list[Question]:
        asked = (self.question_of(answer) for answer in self._job.answers)
        return list({question.name: question for question in asked if question}.values())

    def question_named(self, name: str) -> Question | None:
        """Also one that the plan has yet to take up again, after an undo."""
        return self._every().get(name)

    def question_of(self, answer: Answer) -> Question | None:
        """The one that it answers or settles, if it was ever planned."""
        senses = (
            q for q in self._every().values() if q.sense and q.limited_to == answer.occurrences
        )
        return next(senses, self._corrected.get(answer.source) or self._known.get(answer.source))

    def _every(self) -> dict[str, Question]:
        return self._known | self._corrected | self.quotations.by_name

    def forget(self) -> None:
        self._plan = Plan([], [], 0, 0.0)
        self._known: dict[str, Question] = {}  # every one planned so far, by name
        self._corrected: dict[str, Question] = {}
        self._others: list[Question] = []  # of the plan, less those about the same occurrences
        self.quotations = QuotationQuestions(self._job)

    def start(self, first_at: int) -> None:
        self._due_at, self._limit = min(first_at, len(self._job.segments)), 0
        self._standing, self.is_planned = None, False

    def is_due(self, unread: int) -> bool:
        """It may raise the number of questions wanted.

        Each plan waits for twice the text and holds twice the questions: the first comes soon,
        and all of them together cost twice the last.
        """
        total = len(self._job.segments)
        if (unread or self._limit < _MAX_QUESTIONS) and total - unread >= self._due_at:
            most = _MAX_QUESTIONS // 2 if unread else _MAX_QUESTIONS
            self._limit = min(max(2 * self._limit, _FIRST_QUESTIONS), most)
            self._due_at = min(2 * (total - unread), total)
            return True
        return self._standing not in (None, standing(self._job))

    def wanted(self) -> tuple[Standing, int, list[str]]:
        """What to go by, how many questions, and the closed ones that are yet to be known."""
        self._standing = so_far = standing(self._job)
        closed = {*so_far.skipped, *(answer.source for answer in so_far.answers)}
        return so_far, self._limit, [name for name in closed if name not in self._known]

    def take_corrected(self, questions: Iterable[Question]) -> Change:
        before, self._corrected = self._corrected, {q.name: self._enriched(q) for q in questions}
        if before == self._corrected:
            return Change()
        self._set_apart()
        return Change(questions=True)

    def _set_apart(self) -> None:
        asked = {o for question in self._corrected.values() for o in question.occurrences}
        self._others = [q for q in self._plan.questions if asked.isdisjoint(q.occurrences)]

    def _enriched(self, question: Question) -> Question:
        """With the candidates that the planner has for the same phrase."""
        planned = self._known.get(question.name, question)
        offered = {phrase_key(c.text): c for c in question.candidates}
        others = (c for c in planned.candidates if phrase_key(c.text) not in offered)
        return replace(question, candidates=(*offered.values(), *others)[:MOST_CANDIDATES])

    def take(self, plan: Plan, past: list[Question], *, is_whole: bool) -> Change:
        self._plan, self.is_planned = plan, is_whole
        self._known |= {question.name: question for question in (*past, *plan.questions)}
        self._set_apart()
        # A part of the document must not take back what the whole has settled.
        return (self._job.settle(plan.settled) if is_whole else Change()) | Change(questions=True)

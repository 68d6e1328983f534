"""Keeps a job's drafts and questions up to date while the user works."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import chain, islice
from pathlib import Path
from typing import Any

from assistant.model.draft import Proposal
from assistant.model.errors import ForewordError
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Plan, Question, Standing
from assistant.model.typography import Typography
from assistant.mt.catalogue import find_model
from assistant.mt.engines import NO_ENGINE
from assistant.workflow import preferences, tasks
from assistant.workflow.job import Change, Job
from assistant.workflow.recall import all_memories
from assistant.workflow.worker import Died, Done, Failed, Progress, Task, Worker

_BATCH = 16  # small, because the segment under the cursor waits for the batch in hand
_CHECKS = 40  # segments searched for terms in one poll, which must not hold up the window
_FIRST_QUESTIONS = 5
_MAX_QUESTIONS = 50  # listed; each answer lets another in
_MAX_RESTARTS = 3


class State(Enum):
    NO_ENGINE = auto()  # the pair has no model, or the user wants none
    NOT_INSTALLED = auto()  # call `install`
    INSTALLING = auto()
    LOADING = auto()
    DRAFTING = auto()
    IDLE = auto()
    FAILED = auto()  # `problem` says why; `restart` tries again


class Background:
    """Call `poll` often: it never blocks, and it is the only place where the job changes."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._worker: Worker | None = None
        self._on_done: Callable[[Any], Change] | None = None
        self._wanted: Sequence[int] = ()
        self._unread: deque[int] = deque()  # segments that the planner has not seen
        self._stale: dict[int, None] = {}  # segments whose answers or terms may have changed
        self._rematch: dict[int, None] = {}  # segments whose best match may have changed
        self._has_engine = False  # without one, the worker still finds matches
        self._is_loaded = False
        self._plan_due_at = 0  # when this many segments have been read
        self._limit = 0  # of the questions that were last asked for
        self._deaths = 0
        self.plan = Plan([], [], 0, 0.0)
        self._known: dict[str, Question] = {}  # every one planned so far, by name
        self._standing: Standing | None = None  # what the plan goes by
        self._is_planned = False
        self.state = State.NO_ENGINE
        self.problem = ""
        self.progress = Progress(0, 0)  # bytes while installing, segments while drafting
        self.restart()

    @property
    def questions(self) -> list[Question]:
        """The open questions, best first, then the skipped ones."""
        job, skipped = self._job, self._job.skipped
        planned = (question for question in self.plan.questions if question.name not in skipped)
        put_off = (question for name, question in self._known.items() if name in skipped)
        return list(filter(job.is_open, chain(planned, put_off)))

    @property
    def answered(self) -> list[Question]:
        asked = (self.question_of(answer) for answer in self._job.answers)
        return list({question.name: question for question in asked if question}.values())

    def question_named(self, name: str) -> Question | None:
        """Also one that the plan has yet to take up again, after an undo."""
        return self._known.get(name)

    def question_of(self, answer: Answer) -> Question | None:
        """The one that it answers or settles, if it was ever planned."""
        senses = (q for q in self._known.values() if q.sense and q.limited_to == answer.occurrences)
        return next(senses, self._known.get(answer.source))

    @property
    def is_planned(self) -> bool:
        """Whether the whole document has been looked through for questions."""
        return self._is_planned

    @property
    def is_busy(self) -> bool:
        return self._on_done is not None or (self._is_loaded and bool(self._stale))

    def want(self, numbers: Sequence[int]) -> None:
        """These segments go first: the one under the cursor, then the others in view."""
        self._wanted = numbers

    def notice(self, change: Change) -> None:
        """Tell it of each change that a person makes, so that it redoes the drafts touched."""
        self._stale = dict.fromkeys(sorted(change.segments)) | self._stale  # the latest first

    def rematch(self, confirmed: Sequence[int]) -> None:
        """Tell it of confirmations once they are in the memory, for their repetitions' sake."""
        job = self._job
        unlike = {(s.source.plain, s.context): s.number for s in map(job.segment, confirmed)}
        repeated = chain(*map(job.repetitions, unlike.values()))
        self._rematch |= dict.fromkeys(n for n in repeated if not job.segment(n).locked)
        if self._rematch and not self._worker and self.state is not State.FAILED:
            self._load()

    def share(self, sharing: Sharing) -> Change:
        if sharing == self._job.sharing:
            return Change()
        change = self._job.share(sharing)
        self.restart()
        return change

    def draft_with(self, engine: str, typography: Typography) -> None:
        self._job.draft_with(engine, typography)
        self.plan, self._known = Plan([], [], 0, 0.0), {}
        self.restart()

    def choose(self, engine: str, typography: Typography) -> Change:
        """Drafts with these, and offers them for the next project too."""
        job = self._job
        is_new_engine, is_new_typography = engine != job.engine, typography != job.typography
        if not (is_new_engine or is_new_typography):
            return Change()
        if is_new_engine and find_model(engine):
            preferences.remember_engine(engine)
        if is_new_typography:
            preferences.remember_typography(job.languages.target, typography)
        self.draft_with(engine, typography)
        return job.everything()

    def install(self, folder: Path | None = None) -> None:
        """Downloads the job's model, or takes it from a folder. `restart` cancels."""
        self.close()
        self.state, self.progress = State.INSTALLING, Progress(0, 0)
        self._run(self._installed, tasks.install, find_model(self._job.engine), folder)

    def restart(self) -> None:
        self.close()
        self._is_planned = False
        model = find_model(self._job.engine)
        if self._job.engine == NO_ENGINE:
            self.state = State.NO_ENGINE
        elif model and not model.is_installed:
            self.state = State.NOT_INSTALLED
        else:
            self.state = State.LOADING
        self._has_engine = self.state is State.LOADING
        with suppress(ForewordError):  # the match pane says what is wrong with the library
            if self._has_engine or all_memories():
                self._load()

    def _load(self) -> None:
        brief = tasks.Brief.of(self._job)
        brief = brief if self._has_engine else replace(brief, engine=NO_ENGINE)
        self._run(self._loaded, tasks.set_up, brief)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._on_done = None
        self.problem, self._is_loaded = "", False

    def poll(self) -> Change:
        try:
            return self._advance()
        except ForewordError as error:  # drafts cannot be stored
            self._fail(str(error))
            return Change()

    def _advance(self) -> Change:
        if change := self._job.reconsider_terms():
            self.notice(change)
        while self._worker and (report := self._worker.poll()):
            match report:
                case Progress():
                    self.progress = report
                case Done(result) if self._on_done:
                    on_done, self._on_done = self._on_done, None
                    change |= on_done(result)
                case Failed(message):
                    self._fail(message)
                case Died():
                    self._revive()
        if self._on_done is None and self._is_loaded:
            self._start_next()
            if self._has_engine:
                self.state = State.DRAFTING if self.is_busy else State.IDLE
        return change

    def _start_next(self) -> None:
        total = len(self._job.segments)
        read = total - len(self._unread)
        self.progress = Progress(read, total)
        may_plan = self._has_engine and (self._unread or self._limit < _MAX_QUESTIONS)
        is_outdated = self._has_engine and self._standing not in (None, tasks.standing(self._job))
        if urgent := self._take(_BATCH // 2) or list(islice(_drain(self._rematch), _BATCH)):
            self._order(urgent)
        elif may_plan and read >= self._plan_due_at:
            self._plan_further(read)
        elif is_outdated:
            self._plan()
        elif self._unread:
            self._order([self._unread.popleft() for _ in range(min(_BATCH, len(self._unread)))])

    def _take(self, limit: int) -> list[int]:
        wanted = self._wanted if self._has_engine else ()
        numbers = chain(wanted, islice(_drain(self._stale), _CHECKS))
        job = self._job
        due = (n for n in numbers if not (job.segment(n).locked or job.is_drafted(n)))
        return list(dict.fromkeys(islice(due, limit)))

    def _order(self, numbers: list[int]) -> None:
        self._run(self._drafted, tasks.propose, [tasks.Order.of(self._job, n) for n in numbers])

    def _plan_further(self, read: int) -> None:
        # Each plan waits for twice the text and holds twice the questions: the first comes soon,
        # and all of them together cost twice the last.
        self._limit = min(max(2 * self._limit, _FIRST_QUESTIONS), _MAX_QUESTIONS)
        if self._unread:
            self._limit = min(self._limit, _MAX_QUESTIONS // 2)
        self._plan_due_at = min(2 * read, len(self._job.segments))
        self._plan()

    def _plan(self) -> None:
        self._standing = so_far = tasks.standing(self._job)
        closed = {*so_far.skipped, *(answer.source for answer in so_far.answers)}
        names = [name for name in closed if name not in self._known]
        self._run(self._planned_anew, tasks.plan, so_far, self._limit, names)

    def _run(self, on_done: Callable[[Any], Change], task: Task, *arguments: object) -> None:
        self._worker = self._worker or Worker()
        self._on_done = on_done
        self._worker.submit(task, *arguments)

    def _installed(self, _: None) -> Change:
        self.restart()  # a fresh process gives back the memory that conversion took
        return Change()

    def _loaded(self, reading_order: list[int]) -> Change:
        self._unread = deque(reading_order)
        self._stale.clear()  # they are all about to be read, and would hold up the questions
        total = len(self._job.segments)  # the locked ones count as read
        self._plan_due_at, self._limit = min(total - len(reading_order) + _BATCH, total), 0
        self._is_loaded, self._standing = True, None
        return Change()

    def _drafted(self, proposals: dict[int, Proposal]) -> Change:
        job = self._job
        news = {
            n: p
            for n, p in proposals.items()
            if p.reuse != job.reuse(n)
            or p.risks != getattr(job.project.proposal(n), "risks", ())
            or ((p.draft or p.reuse) and not (job.is_drafted(n) and job.is_analysed(n)))
        }
        if news:  # or a segment that kills the worker would have it restarted for ever
            self._deaths = 0
        change = job.receive(news)
        self.notice(change)  # an answer may have been given meanwhile
        return change

    def _planned_anew(self, found: tuple[Plan, list[Question]]) -> Change:
        (self.plan, past), self._is_planned = found, not self._unread
        self._known |= {question.name: question for question in (*past, *self.plan.questions)}
        # A part of the document must not take back what the whole has settled.
        change = self._job.settle(self.plan.settled) if self._is_planned else Change()
        self.notice(change)
        return change | Change(questions=True)

    def _fail(self, message: str) -> None:
        self.close()
        self.state, self.problem = State.FAILED, message

    def _revive(self) -> None:
        self._deaths += 1
        if self.state is State.INSTALLING or self._deaths > _MAX_RESTARTS:
            self._deaths = 0
            self._fail("The engine stopped unexpectedly. The machine may be short of memory.")
        else:
            self.restart()


def _drain(numbers: dict[int, None]) -> Iterator[int]:
    while numbers:
        number = next(iter(numbers))
        del numbers[number]
        yield number

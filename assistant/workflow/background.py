"""Keeps a job's drafts and questions up to date while the user works."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.model.draft import Proposal
from assistant.model.errors import ForewordError
from assistant.model.profile import Sharing
from assistant.model.question import Answer, Plan, Question
from assistant.model.remote import Objection, RemoteEngine
from assistant.model.typography import Typography
from assistant.mt.catalogue import find_model
from assistant.mt.engines import NO_ENGINE, remote_of
from assistant.workflow import preferences, tasks
from assistant.workflow.backlog import BATCH, Backlog
from assistant.workflow.engines import consent
from assistant.workflow.engines.absence import Absence
from assistant.workflow.job import Change, Job
from assistant.workflow.learning import tasks as learning_tasks
from assistant.workflow.learning.learning import Teaching, scope_of
from assistant.workflow.learning.teacher import Teacher
from assistant.workflow.library import all_memories
from assistant.workflow.orders import Brief, Order, is_new
from assistant.workflow.planning import Planning
from assistant.workflow.runner import State
from assistant.workflow.worker import Progress

__all__ = ["Background", "State"]


class Background(Teacher):
    """Call `poll` often: it never blocks, and it is the only place where the job changes."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._backlog = Backlog(job)
        self._reading_order: list[int] = []
        self._generation = 0  # of the quotations that the segments are read with
        self._absence = Absence()
        self.remote: RemoteEngine | None = None
        self.objection: Objection | None = None
        self.restart()

    @property
    def plan(self) -> Plan:
        return self._planning.plan

    @property
    def questions(self) -> list[Question]:
        return self._planning.questions

    @property
    def answered(self) -> list[Question]:
        return self._planning.answered

    def question_named(self, name: str) -> Question | None:
        return self._planning.question_named(name)

    def question_of(self, answer: Answer) -> Question | None:
        return self._planning.question_of(answer)

    @property
    def is_planned(self) -> bool:
        return self._planning.is_planned

    @property
    def is_busy(self) -> bool:
        is_waiting = bool(self._backlog.stale) or not self._has_quotations
        is_waiting = is_waiting or self._teaching.is_busy(self._in_view)
        return self._on_done is not None or (self._is_loaded and is_waiting)

    @property
    def _in_view(self) -> Sequence[int]:
        return self._backlog.wanted if self._has_engine else ()

    @property
    def _has_quotations(self) -> bool:
        quotations = self._job.rulebook.quotations
        return quotations.is_ready and quotations.generation == self._generation

    def want(self, numbers: Sequence[int]) -> None:
        """These segments go first: the one under the cursor, then the others in view."""
        self._backlog.wanted = numbers

    def count_drafted(self, numbers: Sequence[int]) -> int:
        """Of many, those that wait their turn are not searched: that could take seconds."""
        waiting = self._backlog.stale if len(numbers) > 2 * BATCH else ()
        return sum(self._job.is_drafted(n) for n in numbers if n not in waiting)

    def notice(self, change: Change) -> None:
        """Tell it of each change that a person makes, so that it redoes the drafts touched."""
        if change.reshaped:
            self._backlog, self._planning = Backlog(self._job), Planning(self._job)
            self._job.rulebook.quotations.work_aside()
            if self.state is not State.INSTALLING:  # that ends in a restart
                self.restart()
        else:
            self._backlog.touch(change.segments)

    def rematch(self, confirmed: Sequence[int]) -> None:
        """Tell it of confirmations once they are in the memory, for their repetitions' sake."""
        self._backlog.repeat(confirmed)
        if self._backlog.rematch:
            self._load_for_matches()

    def share(self, sharing: Sharing) -> Change:
        if sharing == self._job.sharing:
            return Change()
        was, change = self._job.sharing, self._job.share(sharing)
        self.restart()
        if not sharing.destination and (was.destination or sharing.confidential > was.confidential):
            self._withdraw()
        return change

    def draft_with(self, engine: str, typography: Typography) -> None:
        self._job.draft_with(engine, typography)
        self._planning.forget()
        self.restart()

    def choose(self, engine: str, typography: Typography) -> Change:
        """Drafts with these, and offers them for the next project too."""
        job = self._job
        is_new_engine, is_new_typography = engine != job.engine, typography != job.typography
        if not (is_new_engine or is_new_typography):
            return Change()
        if is_new_engine and (find_model(engine) or remote_of(engine)):
            preferences.remember_engine(engine)
        if is_new_typography:
            preferences.remember_typography(job.languages.target, typography)
        self.draft_with(engine, typography)
        return job.everything()

    def agree(self, engine: RemoteEngine, *, agrees: bool = True) -> None:
        """To sending this project's text there."""
        consent.agree(self._job, engine, agrees=agrees)
        self.restart()

    def restart(self) -> None:
        self.close()
        self._look_up_engine()
        self._planning.is_planned = False
        self._job.rulebook.quotations.work_aside()
        model = find_model(self._job.engine)
        if self._job.engine == NO_ENGINE:
            self.state = State.NO_ENGINE
        elif self.remote and self.objection:
            self.state = State.WITHHELD
        elif model and not model.is_installed:
            self.state = State.NOT_INSTALLED
        else:
            self.state = State.LOADING
        self._start()

    def _look_up_engine(self) -> None:
        self.remote = self.objection = None
        with suppress(ForewordError):  # loading the engine says what is wrong
            self.remote = remote_of(self._job.engine)
            self.objection = consent.objection(self._job, self._job.engine) if self.remote else None

    def _do_without(self, problem: str, seconds: float) -> None:
        self.close()
        self.state, self.problem = State.AWAY, problem
        self._absence.begin(seconds)
        self._start()

    def _start(self) -> None:
        self._has_engine = self.state is State.LOADING
        with suppress(ForewordError):  # the match pane says what is wrong with the library
            has_sources = self._job.enclosed or self._job.rulebook.quotations.has_documents
            if self._has_engine or has_sources or all_memories():
                self._load()

    def _load_for_matches(self) -> None:
        if not self._worker and self.state is not State.FAILED:
            self._load()

    def _load(self) -> None:
        brief = Brief.of(self._job)
        brief = brief if self._has_engine else replace(brief, engine=NO_ENGINE)
        self._teaching = Teaching(self._job)
        self._run(self._loaded, learning_tasks.set_up, brief, scope_of(self._job))

    def poll(self) -> Change:
        try:
            return self._advance()
        except ForewordError as error:  # drafts cannot be stored
            self._fail(str(error))
            return Change()

    def _advance(self) -> Change:
        if self.state is State.AWAY and self.remote and self._absence.is_over(self.remote):
            self.restart()
        if change := self._job.reconsider_terms():
            self.notice(change)
        if self._job.rulebook.quotations.generation != self._generation:
            self._load_for_matches()
            self._read_all()
        change |= self._collect()
        if self._on_done is None and self._is_loaded:
            if self._has_quotations:  # or drafts would be made twice
                self._start_next()
            if self._has_engine:
                self.state = State.DRAFTING if self.is_busy else State.IDLE
        elif self._is_loaded and self._has_quotations:
            self._backlog.look_ahead()
        return change

    def _start_next(self) -> None:
        backlog, total = self._backlog, len(self._job.segments)
        self.progress = Progress(total - len(backlog.unread), total)
        if self._teach(self._teaching.take_new(), is_new=True):
            return
        if urgent := backlog.take_urgent(drafts=self._has_engine):
            self._order(urgent)
        elif outdated := self._teaching.take_outdated(self._in_view):
            orders = [Order.of(self._job, number).afresh() for number in outdated]
            self._run(self._redone, learning_tasks.propose, orders)
        elif self._check():
            return
        elif self._has_engine and self._planning.is_due(len(backlog.unread)):
            self._run(self._planned_anew, tasks.plan, *self._planning.wanted())
        elif backlog.unread:
            self._order(backlog.take_unread())
        else:
            self._teach(self._teaching.take_owed(), is_new=False)

    def _order(self, numbers: list[int]) -> None:
        orders = [Order.of(self._job, number) for number in numbers]
        self._teaching.note_drafts(o.number for o in orders if not (o.free or o.done))
        self._run(self._drafted, learning_tasks.propose, orders)

    def _loaded(self, reading_order: list[int]) -> Change:
        self._reading_order, self._is_loaded = reading_order, True
        self._read_all()
        return Change()

    def _read_all(self) -> None:
        self._generation = self._job.rulebook.quotations.generation
        self._backlog.read_all(self._reading_order)
        locked = len(self._job.segments) - len(self._reading_order)  # they count as read
        self._planning.start(locked + BATCH)

    def _drafted(self, proposals: dict[int, Proposal]) -> Change:
        news = {n: proposal for n, proposal in proposals.items() if is_new(self._job, n, proposal)}
        if news:  # or a segment that kills the worker would have it restarted for ever
            self._deaths = 0
        if any(proposal.draft for proposal in news.values()):
            self._absence.end()
        change = self._job.receive(news)
        self.notice(change)  # an answer may have been given meanwhile
        return change | Change(questions=self._planning.quotations.read(proposals))

    def _redone(self, proposals: dict[int, Proposal]) -> Change:
        stored, due = self._job.project.proposal, self._teaching.still_outdated(proposals)
        change = self._job.receive({n: proposals[n] for n in due if proposals[n] != stored(n)})
        self.notice(change)
        return change

    def _planned_anew(self, found: tuple[Plan, list[Question]]) -> Change:
        change = self._planning.take(*found, is_whole=not self._backlog.unread)
        self.notice(change)
        return change

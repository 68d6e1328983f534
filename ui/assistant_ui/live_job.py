"""An open project as the steps see it: they act through it, and refresh from its signals."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.errors import ForewordError
from assistant.workflow.background import Background, State
from assistant.workflow.job import Change, Job
from assistant.workflow.retraining import Retraining
from assistant.workflow.support import log
from assistant_ui.live_recall import LiveRecall

_BUSY_POLL_MS = 10
_IDLE_POLL_MS = 200


class LiveJob(QObject):
    changed = Signal(Change)
    closing = Signal()
    engine_changed = Signal()  # its state or its progress
    engine_state_changed = Signal()
    refused = Signal(str)  # why an edit was not stored; empty once one has been
    told = Signal(str)  # a passing remark for the status bar

    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self.job = job
        self.background = Background(job)
        self._ahead = ThreadPoolExecutor(1)  # does early what the window would have to wait for
        self._ahead.submit(job.warm_up)
        self.retraining = Retraining(job)
        self.recall = LiveRecall(self, job)
        self.recall.stored.connect(self._rematch)
        self.recall.failed.connect(self.refused)
        self._seen: tuple[object, ...] = ()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self.wake()

    def do(
        self, operation: Callable[[], Change | None], refuse: Callable[[str], object] | None = None
    ) -> bool:
        """Whether it was stored. If not, the user is told and nothing has changed."""
        try:
            change = operation()
        except ForewordError as error:
            log.note_error("Refused", error)
            (refuse or self.refused.emit)(str(error))
            return False
        if change:
            self.refused.emit("")
            self.background.notice(change)
            if change.confirmations:
                self.recall.store(change.confirmations)
            self.changed.emit(change)
        self.wake()
        return True

    def expect_questions(self) -> None:
        from assistant.workflow.asking import vocabulary

        self._ahead.submit(vocabulary, self.job.languages.target)

    def expect_answer(self, phrase: str) -> None:
        """In a long document, finding it takes about as long as thinking of its translation."""
        self._ahead.submit(self.job.rulebook.expect, phrase)

    def hold(self, number: int | None) -> None:
        if change := self.job.hold(number):
            self.changed.emit(change)

    def wake(self) -> None:
        """There may be new work for the engine."""
        if not self._timer.isActive() or self._timer.interval() > _BUSY_POLL_MS:
            self._timer.start(_BUSY_POLL_MS)

    def close(self) -> None:
        self.closing.emit()
        self._timer.stop()
        self._ahead.shutdown(wait=False, cancel_futures=True)
        self.retraining.stop()
        self.recall.close()
        self.background.close()
        self.job.close()

    def _rematch(self, confirmed: list[int]) -> None:
        if self._timer.isActive():  # or the project has been closed meanwhile
            self.background.rematch(confirmed)
            self.wake()

    def _poll(self) -> None:
        background = self.background
        if change := background.poll():
            self.changed.emit(change)
        is_idle = background.state is State.IDLE
        if self.retraining.poll(is_planned=bool(background.plan.questions), is_idle=is_idle):
            background.restart()
        engine = self.job.engine, background.remote, background.objection
        now = (engine, background.state, background.problem, background.progress)
        if now != self._seen:
            before, self._seen = self._seen, now
            if now[:-1] != before[:-1]:
                self.engine_state_changed.emit()
            self.engine_changed.emit()
        is_urgent = background.is_busy and background.state is not State.INSTALLING
        self._timer.setInterval(_BUSY_POLL_MS if is_urgent else _IDLE_POLL_MS)

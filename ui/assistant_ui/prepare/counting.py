"""An analysis made on a thread of its own."""

import threading
from concurrent.futures import CancelledError, Future

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.analysis import Analysis
from assistant.model.errors import ForewordError
from assistant.workflow import analysis
from assistant.workflow.job import Job

_POLL_MS = 50


class _Run:
    def __init__(self, subject: analysis.Subject) -> None:
        self.progress = (0, 0)
        self.cancelled = threading.Event()
        self.result: Future[Analysis] = Future()
        threading.Thread(target=self._work, args=(subject,), daemon=True).start()

    def _work(self, subject: analysis.Subject) -> None:
        try:
            self.result.set_result(*analysis.analyse([subject], self._note))
        except Exception as error:
            self.result.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.progress = (done, total)


class Counting(QObject):
    progressed = Signal(int, int)
    finished = Signal(Analysis)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def start(self, job: Job) -> None:
        self.stop()
        self._run = _Run(analysis.Subject.of(job))
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._run:
            self._run.cancelled.set()
        self._run = None

    def _poll(self) -> None:
        if not (run := self._run):
            return
        if not run.result.done():
            self.progressed.emit(*run.progress)
            return
        self.stop()
        try:
            self.finished.emit(run.result.result())
        except ForewordError as error:
            self.failed.emit(str(error))

"""A count of the whole document, made on a thread of its own."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from assistant.model.errors import ForewordError
from assistant.workflow.support import log

Work = Callable[[Callable[[int, int], None]], object]  # it is given where to report its progress

_POLL_MS = 50


class _Run:
    def __init__(self, work: Work) -> None:
        self.progress = (0, 0)
        self.cancelled = threading.Event()
        self.result: Future[object] = Future()
        threading.Thread(target=self._work, args=(work,), daemon=True).start()

    def _work(self, work: Work) -> None:
        try:
            self.result.set_result(work(self._note))
        except Exception as error:
            self.result.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.progress = (done, total)


class Counting(QObject):
    progressed = Signal(int, int)
    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def show_on(self, bar: QProgressBar) -> None:
        def advance(done: int, total: int) -> None:
            bar.setRange(0, total)
            bar.setValue(done)

        self.progressed.connect(advance)

    def start(self, work: Work) -> None:
        self.stop()
        self._run = _Run(work)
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
            log.note_error("Refused", error)
            self.failed.emit(str(error))
        except Exception as error:
            self.failed.emit(log.report(error))

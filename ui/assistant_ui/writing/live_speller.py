"""Spelling in a process of its own. On a thread, pure Python would hold up the window's keys."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.workflow.worker import Died, Done, Failed, Task, Worker

_POLL_MS = 15
_MOST_DEATHS = 2
_Request = tuple[Task, tuple[object, ...], Callable[[Any], object]]


class LiveSpeller(QObject):
    """The process starts with the first request."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.problem = ""  # while there is one, nothing is asked
        self._worker: Worker | None = None
        self._waiting: dict[Task, _Request] = {}
        self._in_hand: _Request | None = None
        self._deaths = 0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def ask(self, task: Task, *arguments: object, then: Callable[[Any], object]) -> None:
        """It takes the place of an earlier request for the same task that is still waiting."""
        if not self.problem:
            self._waiting[task] = task, arguments, then
            self._start_next()

    def stop(self) -> None:
        """Gives its memory back. The next request reads the dictionaries anew."""
        self._timer.stop()
        if self._worker:
            self._worker.stop()
        self._worker = self._in_hand = None
        self._waiting, self.problem = {}, ""

    def _start_next(self) -> None:
        if self._waiting and not self._in_hand:
            self._in_hand = task, arguments, _ = self._waiting.pop(next(iter(self._waiting)))
            self._worker = self._worker or Worker()
            self._worker.submit(task, *arguments)
            self._timer.start()

    def _poll(self) -> None:
        assert self._worker and self._in_hand
        request = self._in_hand
        match self._worker.poll():
            case Done(result):
                self._timer.stop()
                self._in_hand, self._deaths = None, 0
                request[2](result)
            case Died() if self._deaths < _MOST_DEATHS:
                self._deaths += 1
                waiting = {request[0]: request} | self._waiting
                self.stop()
                self._waiting = waiting
            case Died():
                self._fail(self.tr("Spelling has stopped. The machine may be short of memory."))
            case Failed(message):
                self._fail(message)
        self._start_next()

    def _fail(self, message: str) -> None:
        self.stop()
        self.problem = message
        self.failed.emit(message)

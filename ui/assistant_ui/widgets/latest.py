"""Work on a thread, of which only the latest request is answered."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from assistant.model.errors import ForewordError
from assistant.workflow.support import log

_Result = TypeVar("_Result")


class Latest(QObject):
    failed = Signal(str)
    _ended = Signal(int, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._thread: ThreadPoolExecutor | None = ThreadPoolExecutor(1)
        self._latest = 0
        self._ended.connect(self._deliver)

    def run(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        def run() -> None:
            try:
                if ticket == self._latest:
                    self._ended.emit(ticket, done, work())
            except ForewordError as error:
                log.note_error("Refused", error)
                self._ended.emit(ticket, self.failed.emit, str(error))
            except Exception as error:
                self._ended.emit(ticket, self.failed.emit, log.report(error))

        self.drop()
        ticket = self._latest
        if self._thread:
            self.is_busy = True
            self._thread.submit(run)

    def drop(self) -> None:
        self._latest += 1
        self.is_busy = False

    def close(self) -> None:
        self.drop()
        if thread := self._thread:
            self._thread = None
            thread.shutdown()

    def _deliver(self, ticket: int, done: Callable[[Any], object], result: object) -> None:
        if ticket == self._latest:
            self.is_busy = False
            done(result)

"""Work that waits for a server. Closing the window never waits for it in turn."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from assistant.model.errors import ForewordError
from assistant.workflow.support import log

_Result = TypeVar("_Result")


class Afar(QObject):
    """One request at a time, and only the latest is answered."""

    failed = Signal(str)
    _ended = Signal(int, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest, self._is_running = 0, False
        self._next: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._ended.connect(self._deliver)

    @property
    def is_busy(self) -> bool:
        return self._is_running

    def run(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        self.drop()
        self._next = work, done
        self._start()

    def drop(self) -> None:
        self._latest, self._next = self._latest + 1, None

    def _start(self) -> None:
        if self._next and not self._is_running:
            arguments, self._next, self._is_running = (self._latest, *self._next), None, True
            threading.Thread(target=self._work, args=arguments, daemon=True).start()

    def _work(self, ticket: int, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        then: Callable[[Any], object] | None = None
        try:
            result, then = work(), done
        except ForewordError as error:
            log.note_error("Refused", error)
            result = str(error)
        except Exception as error:
            result = log.report(error)
        with suppress(RuntimeError):  # its window has gone
            self._ended.emit(ticket, then, result)

    def _deliver(self, ticket: int, done: Callable[[Any], object] | None, result: object) -> None:
        self._is_running = False
        if ticket == self._latest:
            (done or self.failed.emit)(result)
        self._start()

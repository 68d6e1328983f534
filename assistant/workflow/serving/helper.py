"""A process that the server's threads hand work to, so that its interpreter stays free."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from assistant.model.errors import EngineError, ForewordError
from assistant.workflow.serving.faults import UNEXPECTED, log, log_fault
from assistant.workflow.worker import Asked, Bench, Done, Task, Worker

FIRST, AFTER_LOOKUPS, LAST = 0, 5, 17  # as steps of `nice`
_MOST_WAITING = 24  # each holds a thread of the server, which must keep some for short work


class Fault(EngineError):
    """The task raised what it should not have, or its process died."""


class Busy(EngineError):
    """Too much is waiting already."""


class Helper:
    """It starts when first called, and again after a death. Threads take turns."""

    def __init__(self, niceness: int = AFTER_LOOKUPS) -> None:
        self._niceness, self._is_closed = niceness, False
        self._worker: Worker | None = None
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._places = threading.Semaphore(_MOST_WAITING)

    def call(self, task: Task, *arguments: object, reply: Callable[[Any], object] = bool) -> Any:
        """`reply` answers, in this thread, whatever the task asks of its bench."""
        if not self._places.acquire(blocking=False):
            raise Busy("The server has too much long work waiting. Try again shortly.")
        with ExitStack() as leaving, self._turn:
            leaving.callback(self._places.release)
            worker = self._started()
            worker.submit(_guarded, task, arguments)
            while isinstance(report := worker.wait(), Asked):
                worker.reply(_outcome(reply, report.question))
            if not isinstance(report, Done):
                worker.stop()
                self._worker = None
                if not self._is_closed:
                    log.error("A helper process died. The machine may be short of memory.")
                raise Fault("A process of the server stopped unexpectedly. Try again.")
        if isinstance(report.result, ForewordError):
            raise report.result
        return report.result

    def close(self) -> None:
        """A call that is under way fails."""
        with self._starting:
            self._is_closed = True
            if worker := self._worker:
                worker.kill()
        with self._turn:
            if self._worker:
                self._worker.stop()
            self._worker = None

    def _started(self) -> Worker:
        with self._starting:
            if self._is_closed:
                raise Busy("The server is stopping. Try again shortly.")
            self._worker = self._worker or Worker(gives_way=self._niceness > 0, by=self._niceness)
            return self._worker


def _guarded(bench: Bench, task: Task, arguments: tuple[object, ...]) -> object:
    return _outcome(task, bench, *arguments)


def _outcome(work: Callable[..., object], *arguments: object) -> object:
    try:
        return work(*arguments)
    except ForewordError as error:
        return error
    except Exception as error:
        log_fault(error)
        return Fault(UNEXPECTED)

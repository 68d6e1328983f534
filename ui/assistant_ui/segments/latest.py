"""Work on a thread, of which only the latest is wanted."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from assistant.model.errors import ForewordError

_Result = TypeVar("_Result")


class Latest(QObject):
    """Call `drop` before it is deleted."""

    failed = Signal(str)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: threading.Event | None = None  # set when it no longer is
        self._lock = threading.Lock()
        self._ended.connect(self._deliver)

    @property
    def is_busy(self) -> bool:
        return self._wanted is not None

    def ask(
        self, work: Callable[[Callable[[], bool]], _Result], done: Callable[[_Result], object]
    ) -> None:
        """The work gets a function that tells it whether it has been dropped."""

        def run() -> None:
            outcome: tuple[object, object]
            try:
                outcome = done, work(dropped.is_set)
            except ForewordError as error:
                outcome = self._fail, str(error)
            except Exception:
                if not dropped.is_set():  # or the project has changed under it
                    raise
            with self._lock:
                if not dropped.is_set():
                    self._ended.emit(dropped, *outcome)

        self.drop()
        self._wanted = dropped = threading.Event()
        threading.Thread(target=run, daemon=True).start()

    def drop(self) -> None:
        with self._lock:
            if self._wanted:
                self._wanted.set()
            self._wanted = None

    def _fail(self, message: str) -> None:
        self.failed.emit(message)

    def _deliver(self, asked: threading.Event, done: Callable[[Any], object], result: Any) -> None:
        if asked is self._wanted:
            self._wanted = None
            done(result)

"""Waiting for an engine that is away."""

import threading
import time
from contextlib import suppress

from assistant.model.errors import ForewordError
from assistant.model.remote import Away, RemoteEngine

FIRST_PAUSE, LONGEST_PAUSE = 3.0, 60.0  # seconds


class Absence:
    """It knocks less and less often, on a thread. Nothing here blocks."""

    def __init__(self) -> None:
        self._pause = 0.0
        self._due_at = 0.0
        self._back = threading.Event()
        self._knocking: threading.Thread | None = None

    def begin(self, seconds: float) -> None:
        """`seconds` is how long it asked to be left alone for."""
        self._back, self._knocking = threading.Event(), None
        self._wait(seconds)

    def end(self) -> None:
        """It has drafted again. To answer a knock is not enough."""
        self._pause = 0

    def is_over(self, engine: RemoteEngine) -> bool:
        if self._back.is_set():
            return True
        if self._knocking and not self._knocking.is_alive():
            self._knocking = None
            self._wait(0)
        elif not self._knocking and time.monotonic() >= self._due_at:
            self._knocking = threading.Thread(target=_knock, args=(engine, self._back), daemon=True)
            self._knocking.start()
        return False

    def _wait(self, seconds: float) -> None:
        self._pause = min(max(2 * self._pause, FIRST_PAUSE), LONGEST_PAUSE)
        self._due_at = time.monotonic() + max(self._pause, seconds)


def _knock(engine: RemoteEngine, back: threading.Event) -> None:
    """A refusal is an answer too, and drafting will bring it to the user."""
    from assistant.workflow.engines.registry import check  # slow to import

    with suppress(ForewordError):
        try:
            check(engine)
        except Away:
            return
    back.set()

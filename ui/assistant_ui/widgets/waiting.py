"""Long work on a thread, so that the window goes on painting and the user can cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.support import log
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.parts import Line, progress_bar

_Result = TypeVar("_Result")
_PATIENCE_MS = 400  # quicker work shows no dialog
_POLL_MS = 15


class Waiting(Dialog, Generic[_Result]):
    """Starts at once. The work gets a function that tells it whether it has been cancelled."""

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        name: str,
        work: Callable[[Callable[[], bool]], _Result],
        done: Callable[[_Result], object],
        failed: Callable[[ForewordError], object],
        discard: Callable[[_Result], object] = lambda _: None,
    ) -> None:
        super().__init__(parent, heading, 400)
        self._done, self._failed, self._discard = done, failed, discard
        self.bar = bar = progress_bar(heading)
        bar.setRange(0, 0)
        self.add_cancel()
        self.lay_out(Line(name, "muted"), bar)

        self._cancelled = threading.Event()
        self._future: Future[_Result] = Future()
        self._clock = QElapsedTimer()
        self._clock.start()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        arguments = (work, self._cancelled.is_set, self._future)
        threading.Thread(target=_run, args=arguments, daemon=True).start()

    def reject(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._cancelled.set()
            discard = self._discard
            self._future.add_done_callback(lambda late: late.exception() or discard(late.result()))
        super().reject()

    def _poll(self) -> None:
        if not self._future.done():
            if self._clock.hasExpired(_PATIENCE_MS) and not self.isVisible():
                self.open()
            return
        self._timer.stop()
        self.accept()
        error = self._future.exception()
        if error is None:
            self._done(self._future.result())
        elif isinstance(error, ForewordError):
            log.note_error("Refused", error)
            self._failed(error)
        else:
            self._failed(ForewordError(log.report(error)))


def _run(
    work: Callable[[Callable[[], bool]], _Result],
    is_cancelled: Callable[[], bool],
    future: Future[_Result],
) -> None:
    try:
        future.set_result(work(is_cancelled))
    except Exception as error:
        future.set_exception(error)

"""A dialog over long work that knows how far it has got."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant_ui.prepare.counting import Counting, Work
from assistant_ui.widgets.dialogs import Dialog, Message
from assistant_ui.widgets.parts import Line, progress_bar

_STEPS = 1000  # of the bar, whose own numbers could not hold a library's bytes


class Working(Dialog):
    """Cancelled, it stays until the work has ended, and tells of any that ended well after all."""

    def __init__(
        self, parent: QWidget, heading: str, name: str, work: Work, done: Callable[[Any], object]
    ) -> None:
        super().__init__(parent, heading, 420)
        self._parent, self._done = parent, done
        self._cancelled = threading.Event()
        self.bar = progress_bar(heading)
        self.bar.setRange(0, 0)
        self._cancel = self.add_cancel()
        self.lay_out(Line(name, "muted"), self.bar)
        self._counting = Counting(self)
        self._counting.show_on(self.bar)
        self._counting.finished.connect(self._finish)
        self._counting.failed.connect(self._fail)
        self._counting.start(partial(_work, work, self._cancelled))
        self.open()

    def reject(self) -> None:
        self._cancelled.set()
        self._cancel.setEnabled(False)

    def _finish(self, result: object) -> None:
        self._done(result)
        self.accept()

    def _fail(self, message: str) -> None:
        if not self._cancelled.is_set():
            Message(self._parent, self.accessibleName(), message).open()
        super().reject()


def _work(work: Work, cancelled: threading.Event, report: Callable[[int, int], None]) -> object:
    def progress(done: int, total: int) -> None:
        if cancelled.is_set():
            raise ForewordError
        report(_STEPS * done // max(total, 1), _STEPS)

    return work(progress)

"""What the window does on a fault that nothing foresaw: stores the typing, and says so once."""

import sys
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import (
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.support import log
from assistant_ui.widgets.dialogs import Message

_SETTLING_MS = 300  # in which the part at fault may open a dialog of its own


class Guard(QObject):
    _met = Signal(str, str)

    def __init__(
        self, window: QWidget, store: Callable[[], bool], check: Callable[[], object]
    ) -> None:
        """`store` says whether all typing is stored, and `check` opens the doctor."""
        super().__init__(window)
        self._window, self._store, self._check = window, store, check
        self._told: set[str] = set()
        self._is_telling = False
        # Queued, since the fault may be on another thread, or in the middle of painting.
        self._met.connect(self._take, Qt.ConnectionType.QueuedConnection)
        log.listen(self._hear)

    def _hear(self, trace: str, error: BaseException | None) -> None:
        with suppress(RuntimeError):  # its window has gone
            self._met.emit(trace, str(error) if isinstance(error, ForewordError) else "")

    def _take(self, trace: str, message: str) -> None:
        """A fault in a timer comes again and again, and must not keep the user from working."""
        is_known = trace in self._told
        self._told.add(trace)
        if not (is_known or self._is_telling):
            self._is_telling = True
            is_stored = self._store()
            QTimer.singleShot(_SETTLING_MS, self, lambda: self._tell(message, is_stored))

    def _tell(self, message: str, is_stored: bool) -> None:
        tr, front = self.tr, QApplication.activeModalWidget()
        if is_stored and isinstance(front, Message) and log.UNEXPECTED in front.text:
            front.finished.connect(self._end)
            return
        cause = message or tr("Foreword met a fault that it did not expect.")
        if is_stored:
            state = tr("Your work is stored, and you can go on.")
        else:
            state = tr("Your last typing is not stored. It is still on screen: copy it now.")
        advice = tr("If it happens again, send support the report. It holds none of your text.")
        dialog = Message(self._window, tr("Something went wrong"), f"{cause}\n\n{state} {advice}")
        dialog.add_aside(tr("Make a report…"), self._check)
        dialog.finished.connect(self._end)
        dialog.open()

    def _end(self) -> None:
        self._is_telling = False


def log_qt() -> None:
    """Qt's warnings may quote a text or a file's name, so only why it cannot start is logged."""
    noted: set[str] = set()

    def note(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        category = str(context.category)
        if sys.stderr:
            print(message, file=sys.stderr)
        if kind is QtMsgType.QtFatalMsg or category == "qt.qpa.plugin":
            log.note("Qt cannot go on", *filter(None, log.without_home(message).splitlines()))
        elif kind is not QtMsgType.QtDebugMsg and category not in noted:
            noted.add(category)
            log.note("Qt warned", category=category)

    qInstallMessageHandler(note)

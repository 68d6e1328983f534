"""Dialogs that come before the window, or in its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.support import log
from assistant_ui.options import options
from assistant_ui.support.backups import Backups
from assistant_ui.theme.switching import Theme
from assistant_ui.translation import said, speak
from assistant_ui.widgets.dialogs import Message

_POLL_MS = 50


def restore(path: Path) -> None:
    with _stage() as parent:
        Backups(parent).restore_now(path)


def refuse(error: Exception) -> None:
    if QApplication.platformName() == "offscreen":  # nobody could close it
        return
    with _stage() as parent:
        translate = QCoreApplication.translate
        fault = f"{said(log.UNEXPECTED)}\n{log.log_path()}"
        text = str(error) if isinstance(error, ForewordError) else fault
        Message(parent, translate("Support", "Foreword cannot start"), text).open()


@contextmanager
def _stage() -> Iterator[QWidget]:
    """A parent for dialogs. It waits until the last of them is closed."""

    def look() -> None:
        if not any(dialog.isVisible() for dialog in parent.findChildren(QDialog)):
            loop.quit()

    speak(options().language)
    Theme(parent := QWidget())
    parent.setGeometry(parent.screen().availableGeometry())  # dialogs are centred on it
    yield parent
    loop, timer = QEventLoop(), QTimer(parent, interval=_POLL_MS)
    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()
    parent.deleteLater()

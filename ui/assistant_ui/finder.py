"""macOS hands a double-clicked file to the program as an event, not on its command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QFileOpenEvent


class Finder(QObject):
    def __init__(self, application: QCoreApplication, open_: Callable[[Path], object]) -> None:
        super().__init__(application)
        self._open = open_
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        self._open(Path(event.file()))
        return True

"""Work that must not stand between an answer and the next question."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_AFTER_PAINTING_MS = 25


class Soon(QTimer):
    """However often it is asked meanwhile, the work is done once."""

    def __init__(self, parent: QObject, work: Callable[[], object]) -> None:
        super().__init__(parent, singleShot=True, interval=_AFTER_PAINTING_MS)
        self.timeout.connect(work)

    def ask(self) -> None:
        if not self.isActive():
            self.start()

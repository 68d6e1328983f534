"""The findings of the rows that are painted, worked out one at a time between keys."""

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.finding import Finding
from assistant_ui.translate.rows import Rows

_GAP_MS = 5
_MOST_DUE = 60  # more have scrolled out of view


class Flags(QObject):
    found = Signal()  # some row's are not as they were painted

    def __init__(self, parent: QObject, rows: Rows) -> None:
        super().__init__(parent)
        self._rows = rows
        self._known: dict[int, list[Finding]] = {}
        self._fresh: set[int] = set()
        self._due: dict[int, None] = {}
        self._is_closed = False
        self._timer = QTimer(self, singleShot=True, interval=_GAP_MS)
        self._timer.timeout.connect(self._check_next)

    def of(self, number: int) -> list[Finding]:
        """As last known, so that a flag does not blink while it is checked again."""
        if number not in self._fresh and not self._is_closed:
            self._due[number] = None
            if len(self._due) > _MOST_DUE:
                del self._due[next(iter(self._due))]
            self._timer.start()
        return self._known.get(number, [])

    def outdate(self, numbers: frozenset[int], *, is_renumbered: bool) -> None:
        self._fresh -= numbers
        if is_renumbered:
            self._known, self._fresh, self._due = {}, set(), {}

    def close(self) -> None:
        self._is_closed = True
        self._timer.stop()

    def _check_next(self) -> None:
        if not self._due:
            return
        number, _ = self._due.popitem()
        before = self._known.pop(number, [])
        if findings := self._rows.row(number).findings:
            self._known[number] = findings
        self._fresh.add(number)
        self._timer.start()
        if findings != before:
            self.found.emit()

"""Any command that can be given now, found by a few letters of its name."""

import unicodedata
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import column, key_of, label, name_of

_WIDTH, _HEIGHT = 540, 400
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def is_named(wanted: str, *names: str) -> bool:
    """Whether the names hold every word, whatever the case, accents and order."""
    return all(word in _bare(" ".join(names)) for word in _bare(wanted).split())


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Palette(QDialog):
    def __init__(self, parent: QWidget, commands: Iterable[tuple[str, QAction]]) -> None:
        super().__init__(parent, Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(self.tr("Commands"))
        self._entries = [
            Entry(action, name_of(action), menu, key_of(action))
            for menu, action in commands
            if action.isEnabled()
        ]
        self.field = QLineEdit(placeholderText=self.tr("Type the name of a command"))
        self.field.setAccessibleName(self.field.placeholderText())
        self.found = EntryList(self.tr("Commands"))
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._none = label(self.tr("No command of that name can be given here."), "muted")
        self._none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.field, self.found, self._none, margins=10))
        self.setFixedSize(_WIDTH, _HEIGHT)
        self.move(parent.geometry().center().x() - _WIDTH // 2, parent.geometry().top() + 60)
        self.field.textChanged.connect(self._search)
        self.field.installEventFilter(self)
        self.found.chosen.connect(self._give)
        self._search("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        if is_press and event.key() in (*_MOVES, Qt.Key.Key_Return, Qt.Key.Key_Enter):  # type: ignore[attr-defined]
            return QApplication.sendEvent(self.found, event) or True
        return False

    def _search(self, wanted: str) -> None:
        named = [e for e in self._entries if is_named(wanted, e.text, e.detail, e.aside)]
        named.sort(key=lambda entry: not _bare(entry.text).startswith(_bare(wanted.strip())))
        self.found.list(named)
        self.found.setCurrentRow(0)
        self.found.setVisible(bool(named))
        self._none.setVisible(not named)

    def _give(self, action: QAction) -> None:
        self.accept()
        QTimer.singleShot(0, action, action.trigger)  # once the window has the keyboard again

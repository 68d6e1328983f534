"""A memory's name and settings, for a new one or one that is there."""

from collections.abc import Callable

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.model.memory import Memory
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, caption, column, label, row


class MemoryDialog(Dialog):
    """It stays open, and says why, if `store` refuses."""

    def __init__(self, parent: QWidget, memory: Memory, store: Callable[[Memory], object]) -> None:
        super().__init__(
            parent, self.tr("Memory settings") if memory.name else self.tr("New memory"), 520
        )
        self._store = store
        self.name = QLineEdit(memory.name)
        self.name.setAccessibleName(self.tr("Name"))
        self.priority = _number(self.tr("Priority"), memory.priority, r"-?[0-9]{0,7}")
        self.penalty = _number(self.tr("Penalty"), memory.penalty, r"[0-9]{0,2}|100")
        self.read_only = QCheckBox(self.tr("&Read-only"))
        self.read_only.setChecked(memory.read_only)
        self.confidential = QCheckBox(self.tr("&Confidential"))
        self.confidential.setChecked(memory.confidential)
        self._problem = Note("bad")
        self.add_accept(self.tr("Apply") if memory.name else self.tr("Create"))
        self.add_cancel()
        self.lay_out(
            column(caption(self.tr("Name")), self.name, gap=4),
            row(
                _field(self.priority, self.tr("The higher wins a tie between matches.")),
                _field(self.penalty, self.tr("Points off each of its matches.")),
                gap=12,
            ),
            _choice(self.read_only, self.tr("Nothing is added to it, edited or deleted.")),
            _choice(self.confidential, self.tr("Its text never goes to an outside engine.")),
            self._problem,
        )
        self.name.setFocus()
        self.name.selectAll()

    def accept(self) -> None:
        priority, penalty = (int(f.text().rstrip("-") or 0) for f in (self.priority, self.penalty))
        flags = self.read_only.isChecked(), self.confidential.isChecked()
        try:
            self._store(Memory(self.name.text().strip(), priority, penalty, *flags))
        except ForewordError as error:
            self._problem.say(str(error))
        else:
            super().accept()


def _number(name: str, value: int, pattern: str) -> QLineEdit:
    field = QLineEdit(str(value))
    field.setAccessibleName(name)
    field.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), field))
    return field


def _field(control: QWidget, hint: str) -> QBoxLayout:
    return column(caption(control.accessibleName()), control, _hint(control, hint), STRETCH, gap=4)


def _choice(control: QWidget, hint: str) -> QBoxLayout:
    return column(control, row(25, _hint(control, hint), gap=0), gap=2)


def _hint(control: QWidget, text: str) -> QWidget:
    control.setAccessibleDescription(text)
    return label(text, "muted", small_font(), wrap=True)

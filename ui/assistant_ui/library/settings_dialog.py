"""The name and settings of a memory or a termbase, for a new one or one that is there."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.model.memory import Memory
from assistant.model.term import Termbase
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Part, caption, column, label, row


class SettingsDialog(Dialog):
    """It stays open, and says why, if the settings are refused."""

    def __init__(self, parent: QWidget, heading: str, of: Memory | Termbase) -> None:
        super().__init__(parent, heading, 520)
        self.name = QLineEdit(of.name)
        self.name.setAccessibleName(self.tr("Name"))
        self.priority = Number(self.tr("Priority"), of.priority, r"-?[0-9]{0,7}")
        self.read_only = QCheckBox(self.tr("&Read-only"))
        self.read_only.setChecked(of.read_only)
        self._problem = Note("bad")
        self.add_accept(self.tr("Apply") if of.name else self.tr("Create"))
        self.add_cancel()

    def accept(self) -> None:
        try:
            self._store_settings()
        except ForewordError as error:
            self._problem.say(str(error))
        else:
            super().accept()

    def _store_settings(self) -> None:
        raise NotImplementedError

    def _lay_out_with(self, numbers: Part, *choices: Part) -> None:
        self.lay_out(
            column(caption(self.tr("Name")), self.name, gap=4),
            numbers,
            choice(self.read_only, self.tr("Nothing is added to it, edited or deleted.")),
            *choices,
            self._problem,
        )
        self.name.setFocus()
        self.name.selectAll()


class Number(QLineEdit):
    def __init__(self, name: str, value: int, pattern: str) -> None:
        super().__init__(str(value))
        self.setAccessibleName(name)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    @property
    def value(self) -> int:
        return int(self.text().rstrip("-") or 0)


def field(control: QWidget, hint: str) -> QBoxLayout:
    return column(caption(control.accessibleName()), control, _hint(control, hint), STRETCH, gap=4)


def choice(control: QWidget, hint: str) -> QBoxLayout:
    return column(control, row(25, _hint(control, hint), gap=0), gap=2)


def _hint(control: QWidget, text: str) -> QWidget:
    control.setAccessibleDescription(text)
    return label(text, "muted", small_font(), wrap=True)

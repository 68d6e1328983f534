"""Two small dialogs: a comment to add, and a segment to go to."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import label
from assistant_ui.wording import figure


class _CommentField(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()  # it is the dialog's


class CommentDialog(Dialog):
    def __init__(self, parent: QWidget, live: LiveJob, number: int) -> None:
        super().__init__(parent, self.tr("Comment on segment {}").format(number))
        self._live, self._number = live, number
        self.field = _CommentField(tabChangesFocus=True)
        self.field.setProperty("kind", "field")
        self.field.setAccessibleName(self.tr("Comment"))
        self.field.setFixedHeight(5 * self.field.fontMetrics().lineSpacing())
        self._fault = Note("bad")
        self.add_accept(self.tr("Add"))
        self.add_cancel()
        hint = self.tr("It stays with the project, and is not put in the delivered document.")
        self.lay_out(self.field, label(hint, "muted", wrap=True), self._fault)
        self.field.setFocus()

    def accept(self) -> None:
        text = self.field.document().toRawText().replace("\u2029", "\n")  # keeps no-break spaces
        if self._live.do(lambda: self._live.job.comment(self._number, text), self._fault.say):
            super().accept()


class GoToDialog(Dialog):
    def __init__(self, parent: QWidget, count: int, go: Callable[[int], object]) -> None:
        super().__init__(parent, self.tr("Go to a segment"), 340)
        self._count, self._go = count, go
        self.field = QLineEdit(maxLength=12)
        self.field.setAccessibleName(self.tr("Number of the segment"))
        self._button = self.add_accept(self.tr("Go"))
        self.add_cancel()
        self.lay_out(self.field, label(self.tr("From 1 to {}").format(figure(count)), "muted"))
        self.field.textChanged.connect(lambda _: self._button.setEnabled(bool(self._number())))
        self._button.setEnabled(False)
        self.field.setFocus()

    def accept(self) -> None:
        if number := self._number():
            super().accept()
            self._go(number)

    def _number(self) -> int:
        """It may be typed with the separators that it is shown with."""
        digits = "".join(self.field.text().replace(",", "").split())
        return int(digits) if digits.isdecimal() and int(digits) <= self._count else 0

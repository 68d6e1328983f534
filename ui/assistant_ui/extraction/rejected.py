"""The candidates that were rejected, to bring some back."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.extraction import review
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import label

_HEIGHT = 260


class RejectedDialog(Dialog):
    brought_back = Signal(list)

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, self.tr("Rejected candidates"), 440)
        self._language = language
        self._problem = Note("bad")
        self.list = QListWidget()
        self.list.setProperty("kind", "field")
        self.list.setAccessibleName(self.tr("Rejected candidates"))
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setFixedHeight(_HEIGHT)
        self.list.setSpacing(3)
        self.list.addItems(review.rejected(language))
        self.list.setCurrentRow(0)
        self.add_accept(self.tr("Bring back")).setEnabled(bool(self.list.count()))
        self.add_cancel()
        if self.list.count():
            text = self.tr("They are not proposed from any text. Select those to bring back.")
            self.lay_out(label(text, "muted", wrap=True), self.list, self._problem)
            self.list.setFocus()
        else:
            self.lay_out(label(self.tr("Candidates that you reject are listed here."), "muted"))

    def accept(self) -> None:
        phrases = [item.text() for item in self.list.selectedItems()]
        try:
            review.bring_back(self._language, phrases)
        except ForewordError as error:
            self._problem.say(str(error))
            return
        super().accept()
        self.brought_back.emit(phrases)

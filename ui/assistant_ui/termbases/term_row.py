"""One term in the editor of an entry: its language, text and status."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.model.term import Term, TermStatus
from assistant_ui.library.fields import language_picker, picker
from assistant_ui.termbases.wording import status_names
from assistant_ui.theme.fonts import reading_font
from assistant_ui.widgets.parts import button, row


class TermRow(QWidget):
    entered = Signal()
    removed = Signal()

    def __init__(self, term: Term, languages: Sequence[str]) -> None:
        super().__init__()
        self.term = term
        self.language = language_picker(self.tr("Language"), languages, term.language)
        self.text = QLineEdit(placeholderText=self.tr("The term, in its dictionary form"))
        self.text.setAccessibleName(self.tr("Term"))
        self.text.setText(term.text)
        self.text.setFont(reading_font())
        self.status = picker(self.tr("Status"), ((n, s) for s, n in status_names().items()))
        self.status.setCurrentIndex([*TermStatus].index(term.status))
        self.remove = button(self.tr("Remove"), self.removed.emit, "link")
        self.language.setFixedWidth(180)
        self.status.setFixedWidth(130)
        self.controls = self.language, self.text, self.status, self.remove
        self.setLayout(row(*self.controls))
        for control in self.controls:
            control.installEventFilter(self)
        self.text.textChanged.connect(lambda text: self.change("text", text.strip()))
        self.language.currentIndexChanged.connect(
            lambda _: self.change("language", self.language.currentData())
        )
        self.status.currentIndexChanged.connect(lambda at: self.change("status", [*TermStatus][at]))

    def change(self, name: str, value: object) -> None:
        self.term = self.term._replace(**{name: value})  # type: ignore[arg-type]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            self.entered.emit()
        return False

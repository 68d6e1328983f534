"""On a question's card: why a quotation is not forced, and how it differs from its source."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame

from assistant.model.document import LanguagePair
from assistant.model.lifting import Doubt
from assistant.model.question import Question
from assistant_ui.lifting.opening import open_source
from assistant_ui.lifting.wording import difference
from assistant_ui.widgets.parts import Glyph, button, column, label, refill, row, scrolling

_TALLEST = 150  # a longer passage scrolls, and leaves its contexts in view


class Earlier(QFrame):
    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages = languages
        self._question: Question | None = None
        self.setProperty("kind", "caution")
        self.why, self._changes = label(wrap=True), column()
        self._scroll = scrolling(self._changes)
        self._scroll.setMaximumHeight(_TALLEST)
        self._changes.setContentsMargins(8, 6, 8, 6)
        top = row(Glyph("warning", "caution"), self.why, button(self.tr("Open"), self.open, "link"))
        top.setStretchFactor(self.why, 1)
        self.setLayout(column(top, self._scroll, gap=6, margins=(12, 8, 10, 8)))
        self.hide()

    def present(self, question: Question | None) -> None:
        self._question, passage, tr = question, question.passage if question else None, self.tr
        self.setVisible(passage is not None)
        if not question or not passage:
            return
        why = {
            Doubt.SEVERAL: tr("{} and other documents translate this differently."),
            Doubt.UNSURE: tr("Check in {} that these are the words that translate it."),
        }.get(
            passage.doubt or Doubt.CHANGED,
            tr("This differs from {}, so its translation does not hold."),
        )
        if passage.doubt is Doubt.SEVERAL and not passage.holders[1:]:
            why = tr("{} translates this in several ways.")
        self.why.setText(why.format(passage.document))
        self._scroll.setVisible(passage.is_changed)
        refill(self._changes, difference(passage, question.source, self._languages.source))

    def open(self) -> None:
        if self._question and (passage := self._question.passage):
            open_source(self, self._languages, passage.holders[0], passage)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and self._question:
            self.present(self._question)

"""The segment being scored, with a cursor that moves word by word."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFont, QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QWidget

from assistant.model.document import LanguagePair
from assistant.model.scoring import Card, Fault, Word
from assistant.model.text import Text
from assistant.workflow import preferences
from assistant.workflow.scoring import scoring
from assistant_ui.review.scores.sheet import category_names
from assistant_ui.text import highlights
from assistant_ui.text.comparison import marked
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.colours import colour
from assistant_ui.widgets.parts import STRETCH, caption, column, label, refill


class _Words(PassageLabel):
    clicked = Signal(int)  # an offset

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(self.passage.offset_at(event.position().toPoint()))


class Reader(QWidget):
    pointed = Signal(int)  # about how far down the cursor is

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages, self._texts = languages, column(gap=4)
        self.card = Card(0, "", "")
        self._is_by_word, self._is_in_source, self._at = False, False, 0
        self.setLayout(column(self._texts, STRETCH, margins=(0, 0, 8, 0)))

    @property
    def word(self) -> Word | None:
        words = scoring.words(self.card, is_source=self._is_in_source)
        return words[self._at % len(words)] if words and self._is_by_word else None

    def read(self, card: Card, *, is_by_word: bool) -> None:
        if (card.number, card.text) != (self.card.number, self.card.text):
            self._is_in_source, self._at = False, 0
        if (card, is_by_word) != (self.card, self._is_by_word):
            self.card, self._is_by_word = card, is_by_word
            self._show()

    def step(self, rightwards: int) -> None:
        is_backward = preferences.is_right_to_left(self._languages[not self._is_in_source])
        self._at += -rightwards if is_backward else rightwards
        self._show()

    def switch_side(self) -> None:
        self._is_in_source, self._at = not self._is_in_source, 0
        self._show()

    def _show(self) -> None:
        card, tr = self.card, self.tr
        parts = [caption(tr("Source")), self._side(True), caption(tr("Scored")), self._side(False)]
        if self._is_by_word and card.faults:
            said = (self._worded(*marked_word) for marked_word in sorted(card.faults.items()))
            parts.append(label("; ".join(said), "bad", wrap=True))
        if card.corrected not in (None, card.text):
            runs = scoring.redline(card.text, card.corrected or "")
            parts += caption(tr("As corrected")), PassageLabel(marked(runs, self._languages.target))
        refill(self._texts, *parts)
        QTimer.singleShot(0, self, self._point)  # once they have been laid out

    def _point(self) -> None:
        word, place = self.word, self._texts.itemAt(1 if self._is_in_source else 3)
        if word and place:
            length = len(self.card.source if word.is_source else self.card.text)
            rect = place.geometry()
            self.pointed.emit(rect.top() + rect.height() * word.span.start // length)

    def _worded(self, word: Word, fault: Fault) -> str:
        text = self.tr("“{}”: {}, serious") if fault.is_serious else self.tr("“{}”: {}, minor")
        whole = self.card.source if word.is_source else self.card.text
        return text.format(word.span.of(whole), category_names()[fault.category])

    def _side(self, is_source: bool) -> QWidget:
        faults = (self.card.faults or {}) if self._is_by_word else {}
        looks = {word: _look(fault) for word, fault in faults.items()}
        if word := self.word:
            cursor = looks.setdefault(word, QTextCharFormat())
            cursor.setBackground(colour("primary"))
            cursor.setForeground(colour("on_primary"))
        marks = [Highlight(w.span, look) for w, look in looks.items() if w.is_source == is_source]
        text = Text(self.card.source if is_source else self.card.text)
        shown = _Words(Passage(text, self._languages[not is_source], marks))
        shown.clicked.connect(lambda offset: self._point_at(is_source, offset))
        return shown

    def _point_at(self, is_source: bool, offset: int) -> None:
        for at, (_, span) in enumerate(scoring.words(self.card, is_source=is_source)):
            if span.start <= offset < span.end:
                self._is_in_source, self._at = is_source, at
                self._show()


def _look(fault: Fault) -> QTextCharFormat:
    look = highlights.flagged() if fault.is_serious else highlights.misspelt()
    if fault.is_serious:
        look.setFontWeight(QFont.Weight.Bold)
    return look

"""Things the window says in place, without interrupting."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from assistant_ui.theme.fonts import font
from assistant_ui.translation import said
from assistant_ui.widgets.parts import (
    STRETCH,
    Glyph,
    button,
    column,
    label,
    refill,
    restyle,
    row,
)

_LOOKS = {
    "info": ("info", "accent"),
    "good": ("confirmed", "good"),
    "caution": ("warning", "caution"),
    "bad": ("warning", "bad"),
}
_MOST_LINKS = 6
_MOST_CAUTIONS, _LONGEST_CAUTIONS = 4, 700
_BY_KEYS = Qt.TextInteractionFlag.TextSelectableByKeyboard


class Note(QFrame):
    """A tinted message, with the controls that deal with it."""

    def __init__(self, kind: str, text: str = "", *controls: QWidget, glyph: str = "") -> None:
        super().__init__()
        self._own_glyph = glyph
        self._glyph = Glyph("info")
        self._label = label(wrap=True)
        self._row = row(self._glyph, self._label, *controls, gap=10, margins=(12, 8, 10, 8))
        self._row.setStretchFactor(self._label, 1)
        self.setLayout(self._row)
        self.say(text, kind)

    def add(self, *controls: QWidget) -> None:
        for control in controls:
            self._row.addWidget(control)

    def make_flush(self) -> None:
        """For a note that runs from edge to edge."""
        self.setStyleSheet("Note { border-radius: 0; }")

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, kind: str = "") -> None:
        """With nothing to say, it hides."""
        if kind:
            name, tone = _LOOKS[kind]
            self._glyph.change(self._own_glyph or name, tone)
            restyle(self, kind)
        self._label.setText(text := said(text))
        self.setAccessibleName(text)
        if self.parent() or not text:  # showing it before it has a parent would open a window
            self.setVisible(bool(text))


class Cautions(QFrame):
    """A few messages stand one by one. More scroll, so that they push nothing out of view."""

    def __init__(self, messages: Sequence[str]) -> None:
        super().__init__()
        self.messages = messages
        if len(messages) <= _MOST_CAUTIONS and sum(map(len, messages)) <= _LONGEST_CAUTIONS:
            self.setLayout(column(*(Note("caution", message) for message in messages), gap=6))
        else:
            text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
            text.setPlainText("\n".join(f"• {said(message)}" for message in messages))
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction | _BY_KEYS)
            text.setProperty("kind", "field")
            text.setAccessibleName(self.tr("Notices"))
            text.setFixedHeight(6 * text.fontMetrics().lineSpacing())
            heading = row(Glyph("warning", "caution"), label(self.tr("Notices")), STRETCH, gap=10)
            self.setProperty("kind", "caution")
            self.setLayout(column(heading, text, gap=6, margins=(12, 8, 10, 10)))
        if not messages:
            self.hide()


class Empty(QWidget):
    """Says what would fill a pane."""

    def __init__(self) -> None:
        super().__init__()
        self._glyph = Glyph("info", size=40)
        self._heading = label(face=font(1.2, strong=True), wrap=True)
        self._detail = label(tone="muted", wrap=True)
        for words in (self._heading, self._detail):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        glyph, self._offers = row(STRETCH, self._glyph, STRETCH), row(STRETCH, STRETCH)
        middle = column(STRETCH, glyph, self._heading, self._detail, 8, self._offers, STRETCH)
        layout = row(STRETCH, middle, STRETCH, margins=16)
        layout.setStretchFactor(middle, 3)
        self.setLayout(layout)

    def offer(self, control: QWidget) -> None:
        self._offers.insertWidget(1, control)

    def say(self, glyph: str, heading: str, detail: str) -> None:
        self._glyph.change(glyph, "muted")
        self._heading.setText(heading)
        self._detail.setText(said(detail))


class SegmentLinks(QWidget):
    """The first few of some segments, each a jump to it."""

    def __init__(self, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._jump = jump
        self.numbers: Sequence[int] = ()
        self._links = row(gap=2)
        self.setLayout(self._links)

    def list(self, numbers: Sequence[int]) -> None:
        if numbers == self.numbers:
            return
        self.numbers = numbers
        links = [self._link(number) for number in numbers[:_MOST_LINKS]]
        if len(numbers) > _MOST_LINKS:
            more = self.tr("and {} more").format(len(numbers) - _MOST_LINKS)
            links.append(label(more, "muted"))
        refill(self._links, label(self.tr("Go to"), "muted"), *links)

    def _link(self, number: int) -> QWidget:
        link = button(str(number), lambda: self._jump(number), "link")
        link.setAccessibleName(self.tr("Go to segment {}").format(number))
        link.setToolTip(link.accessibleName())
        return link

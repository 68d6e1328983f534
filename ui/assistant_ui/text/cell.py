"""A segment's text in a live widget: its highlights, its white space and its keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from assistant.model.text import Span, Text
from assistant_ui.commands import is_command
from assistant_ui.options import options
from assistant_ui.text import clipboard, documents
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.spaces import Spaces
from assistant_ui.theme.fonts import reading_font

_Move = QTextCursor.MoveOperation
_Key = Qt.Key


class Cell(QTextEdit):
    crossed = Signal(int)  # the cursor ran off the top (-1) or the bottom (1)
    paged = Signal(int)
    reached = Signal(int)  # the user wants the first segment (-1) or the last (1)

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent)
        self.setProperty("kind", "cell")
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        documents.prepare(self.document(), language)
        self._language = language
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self._follow_options()
        options().changed.connect(self._follow_options)

    def text(self) -> Text:
        return documents.selected(documents.stretch(self.document()))

    def show_text(self, text: Text) -> None:
        self._layers.clear()
        self.setExtraSelections([])
        documents.insert(documents.stretch(self.document()), text)
        self._hold_chips()
        self.moveCursor(_Move.Start)

    def highlight(self, highlights: Sequence[Highlight], layer: str = "") -> None:
        """Replaces the highlights of one layer."""
        text, selections = self.text(), []
        for highlight in highlights:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = documents.covering(self.document(), text, highlight.span)
            selection.cursor.setKeepPositionOnInsert(True)
            selection.format = highlight.format
            selections.append(selection)
        self._layers[layer] = selections
        self.setExtraSelections([one for _, many in sorted(self._layers.items()) for one in many])

    def selected_span(self) -> Span:
        cursor, document = self.textCursor(), self.document()
        ends = (cursor.selectionStart(), cursor.selectionEnd())
        return Span(*(documents.offset_at(document, position) for position in ends))

    def select(self, span: Span) -> None:
        self.setTextCursor(documents.covering(self.document(), self.text(), span))

    def createMimeDataFromSelection(self) -> QMimeData:
        return clipboard.packed(documents.selected(self.textCursor()))

    def event(self, event: QEvent) -> bool:
        return False if is_command(self, event) else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        way = -1 if key in (_Key.Key_Up, _Key.Key_PageUp, _Key.Key_Home) else 1
        has_control = held == Qt.KeyboardModifier.ControlModifier
        if key in (_Key.Key_Up, _Key.Key_Down) and (
            has_control or (not held and self._is_at_edge(way))
        ):
            self.crossed.emit(way)
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            (self.reached if has_control else self.paged).emit(way)
        else:
            with self._chips_released():
                super().keyPressEvent(event)
            event.accept()  # or the grid would act on the keys that did nothing here

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if options().shows_spaces:
            with QPainter(self.viewport()) as painter:
                painter.translate(0, -self.verticalScrollBar().value())
                Spaces(self.document()).paint(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()  # the page has the menu

    @contextmanager
    def _chips_released(self) -> Iterator[None]:
        """Or the cursor would stop at the unseen marks that hold them, and Backspace take one."""
        with QSignalBlocker(self):
            documents.release_chips(self.document())
        yield
        self._hold_chips()

    def _hold_chips(self) -> None:
        with QSignalBlocker(self):
            documents.hold_chips(self.document(), self.text())

    def _follow_options(self) -> None:
        with QSignalBlocker(self):  # a new layout is no typing
            self.setFont(face := reading_font(self._language))
            self.document().setDefaultFont(face)
        self.viewport().update()

    def _is_at_edge(self, way: int) -> bool:
        return not self.textCursor().movePosition(_Move.Up if way < 0 else _Move.Down)

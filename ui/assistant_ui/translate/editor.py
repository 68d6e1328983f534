"""The two live cells of the current row: the source, to select from, and the editor."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QTextEdit, QWidget

from assistant.model.text import Span, Tag, Text
from assistant.workflow.marks import missing_tags
from assistant_ui.commands import is_command
from assistant_ui.text import clipboard, documents
from assistant_ui.text.highlights import Highlight
from assistant_ui.theme.fonts import reading_font

_PAUSE_MS = 350  # typing is stored after a pause this long,
_LONGEST_WAIT_MS = 2000  # or after this long without one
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
        self.setFont(reading_font())
        documents.prepare(self.document(), language)
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {}

    def text(self) -> Text:
        return documents.selected(documents.stretch(self.document()))

    def show_text(self, text: Text) -> None:
        self._layers.clear()
        self.setExtraSelections([])
        documents.insert(documents.stretch(self.document()), text)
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
            super().keyPressEvent(event)
            event.accept()  # or the grid would act on the keys that did nothing here

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()  # the page has the menu

    def _is_at_edge(self, way: int) -> bool:
        return not self.textCursor().movePosition(_Move.Up if way < 0 else _Move.Down)


class SourceCell(Cell):
    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, language)
        self.setReadOnly(True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)


class Editor(Cell):
    typed = Signal()
    paused = Signal()  # time to store
    entered = Signal()  # Enter alone, which does not belong in a segment
    refused = Signal()  # a change, while it is locked

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, language)
        self.setCursorWidth(2)
        self.source = Text("")
        self.has_unstored_typing = False
        self.is_loading = False
        self._unstored_for = QElapsedTimer()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.paused)
        self.textChanged.connect(self._note_typing)

    @property
    def is_in_use(self) -> bool:
        """Whether it holds anything that the project does not, a half-composed letter included."""
        layout = self.document().firstBlock().layout()
        return self.has_unstored_typing or bool(layout.preeditAreaText())

    def show_text(self, text: Text) -> None:
        self.is_loading = True
        super().show_text(text)
        self.is_loading = False
        self.mark_stored()

    def replace_text(self, text: Text) -> None:
        """Another version of the same segment. The cursor goes to where the two part."""
        before = self.text()
        if text == before:
            return
        self.show_text(text)
        if before.plain:
            same_end = _shared_start(before.plain[::-1], text.plain[::-1])
            same_start = _shared_start(before.plain, text.plain)
            changed = Span(0, max(same_start, len(text.plain) - same_end))
            cursor = documents.covering(self.document(), text, changed)
            cursor.clearSelection()
            self.setTextCursor(cursor)

    def mark_stored(self) -> None:
        self.has_unstored_typing = False
        self._timer.stop()

    def set_locked(self, is_locked: bool) -> None:
        """Its text can still be read, selected and copied by keyboard."""
        if is_locked != self.isReadOnly():
            self.setReadOnly(is_locked)
            by_keyboard = Qt.TextInteractionFlag.TextSelectableByKeyboard
            self.setTextInteractionFlags(self.textInteractionFlags() | by_keyboard)

    def insert(self, text: Text) -> None:
        if self.isReadOnly():
            self.refused.emit()
            return
        cursor = self.textCursor()
        documents.insert(cursor, text)
        self.setTextCursor(cursor)

    def insert_tag(self, tag: Tag) -> None:
        """At the cursor, and never over selected words."""
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self.setTextCursor(cursor)
        self.insert(Text("", (tag,)))

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        """A dropped file is the window's to open."""
        return data.hasText() and not any(url.isLocalFile() for url in data.urls())

    def insertFromMimeData(self, data: QMimeData) -> None:
        if data.hasText() and not self.isReadOnly():
            self.textCursor().removeSelectedText()
            self.insert(clipboard.unpacked(data, missing_tags(self.source, self.text())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_erasing = event.key() in (_Key.Key_Backspace, _Key.Key_Delete)
        if self.isReadOnly() and (is_erasing or (event.text() and event.text().isprintable())):
            self.refused.emit()
        elif event.key() not in (_Key.Key_Return, _Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insert(Text("\n"))
        else:
            self.entered.emit()

    def _note_typing(self) -> None:
        if self.is_loading:
            return
        if not self.has_unstored_typing:
            self.has_unstored_typing = True
            self._unstored_for.start()
        if not (self._timer.isActive() and self._unstored_for.hasExpired(_LONGEST_WAIT_MS)):
            self._timer.start()
        self.typed.emit()


def _shared_start(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))

"""The two live cells of the current row: the source, to select from, and the editor."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QWidget

from assistant.model.text import Replacement, Span, Tag, Text
from assistant.workflow.marks import missing_tags
from assistant_ui.text import clipboard, documents
from assistant_ui.text.cell import Cell

__all__ = ["Cell", "Editor", "SourceCell"]

_PAUSE_MS = 350  # typing is stored after a pause this long,
_LONGEST_WAIT_MS = 2000  # or after this long without one
_Key = Qt.Key


class SourceCell(Cell):
    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, language)
        self.setReadOnly(True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)


class Editor(Cell):
    typed = Signal()
    keyed = Signal(str)  # these characters now stand before the cursor, typed or dictated
    paused = Signal()  # time to store
    entered = Signal()  # Enter alone, which does not belong in a segment
    refused = Signal()  # a change, while it is locked

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, language)
        self.setCursorWidth(2)
        self.source = Text("")
        self._accepted = Text("")  # what it held after the last change that was allowed
        self.has_unstored_typing = False
        self.is_loading = False
        self._unstored_for = QElapsedTimer()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.paused)
        self.textChanged.connect(self._note_typing)

    @property
    def is_in_use(self) -> bool:
        """Whether it holds anything that the project does not, a half-composed letter included."""
        return self.has_unstored_typing or self.is_composing

    @property
    def is_composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def show_text(self, text: Text) -> None:
        self.is_loading, self._accepted = True, text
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

    def substitute(self, replacements: Sequence[Replacement]) -> None:
        """They are in order, and none has a tag inside."""
        if self.isReadOnly():
            self.refused.emit()
            return
        text, batch = self.text(), self.textCursor()
        batch.beginEditBlock()
        for span, new in reversed(replacements):
            documents.covering(self.document(), text, span).insertText(new, QTextCharFormat())
        batch.endEditBlock()

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        """A dropped file is the window's to open."""
        return data.hasText() and not any(url.isLocalFile() for url in data.urls())

    def insertFromMimeData(self, data: QMimeData) -> None:
        if data.hasText() and not self.isReadOnly():
            self.textCursor().removeSelectedText()
            self.insert(clipboard.unpacked(data, missing_tags(self.source, self.text())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self._accepted
        is_erasing = event.key() in (_Key.Key_Backspace, _Key.Key_Delete)
        if self.isReadOnly() and (is_erasing or (event.text() and event.text().isprintable())):
            self.refused.emit()
        elif event.key() not in (_Key.Key_Return, _Key.Key_Enter):
            super().keyPressEvent(event)
            if event.text() and event.text().isprintable() and self._accepted is not before:
                self.keyed.emit(event.text())
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insert(Text("\n"))
        else:
            self.entered.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Dead keys, Chinese input and dictation arrive here."""
        if self.isReadOnly():
            if event.commitString() or event.preeditString():
                self.refused.emit()
            return
        committed = clipboard.cleaned(event.commitString())
        event.setCommitString(committed, event.replacementStart(), event.replacementLength())
        super().inputMethodEvent(event)
        if committed and not event.replacementLength():
            self.keyed.emit(committed)
        self.cursorPositionChanged.emit()  # what is being composed may need another line

    def _note_typing(self) -> None:
        if self.is_loading or (text := self.text()) == self._accepted:
            return  # as when a letter is being composed
        if self.isReadOnly():  # software that writes through accessibility ignores the lock
            self.show_text(self._accepted)
            self.refused.emit()
            return
        self._accepted = text
        self._hold_chips()
        if not self.has_unstored_typing:
            self.has_unstored_typing = True
            self._unstored_for.start()
        if not (self._timer.isActive() and self._unstored_for.hasExpired(_LONGEST_WAIT_MS)):
            self._timer.start()
        self.typed.emit()


def _shared_start(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))

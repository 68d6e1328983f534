"""Smart quotes and no-break spaces in the editor. Backspace gives the plain character back."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from assistant.model.text import Replacement, Span, Text
from assistant.model.typography import Typography
from assistant.workflow.writing import typeset_as_typed
from assistant_ui.options import options
from assistant_ui.translate.editor import Editor

_NO_BREAK_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class Typesetter(QObject):
    def __init__(self, editor: Editor, typography: Callable[[], Typography]) -> None:
        super().__init__(editor)
        self._editor, self._typography = editor, typography
        self._way_back: tuple[Text, Span, list[Replacement]] | None = None  # from where it was left
        editor.keyed.connect(self._typeset)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        editor, way_back, self._way_back = self._editor, self._way_back, None
        if event.key() == Qt.Key.Key_Space and event.modifiers() == _NO_BREAK_KEYS:
            editor.insert(Text("\u00a0"))
            return True
        is_erasing = event.key() == Qt.Key.Key_Backspace and not event.modifiers()
        if is_erasing and way_back and way_back[:2] == (editor.text(), editor.selected_span()):
            editor.substitute(way_back[2])
            return True
        return False

    def _typeset(self, typed: str) -> None:
        editor = self._editor
        if not options().smart_quotes or typed.isalnum() or editor.is_composing:
            return
        plain, end = editor.text().plain, editor.selected_span().end
        if not plain.endswith(typed, 0, end):
            return
        if changes := typeset_as_typed(plain, Span(end - len(typed), end), self._typography()):
            editor.substitute(changes)
            back, growth = [], 0
            for span, new in changes:
                start = span.start + growth
                back.append(Replacement(Span(start, start + len(new)), span.of(plain)))
                growth += len(new) - 1
            if len(typed) == 1:  # after a dictated sentence, Backspace just erases
                self._way_back = editor.text(), editor.selected_span(), back

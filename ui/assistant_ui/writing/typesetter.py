"""Smart quotes and no-break spaces in the editor. Backspace gives the plain character back."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from assistant.model.text import Replacement, Span, Text
from assistant.model.typography import Typography
from assistant.workflow.writing import is_inside_word, typeset_as_typed
from assistant_ui.options import options
from assistant_ui.translate.editor import Editor

_NO_BREAK_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class _WayBack(NamedTuple):
    key: str
    left: tuple[Text, Span]  # the editor's text and cursor after the replacement
    replacements: list[Replacement]


class Typesetter(QObject):
    def __init__(self, editor: Editor, typography: Callable[[], Typography]) -> None:
        super().__init__(editor)
        self._editor, self._typography = editor, typography
        self._way_back: _WayBack | None = None
        editor.keyed.connect(self._typeset)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        editor, way_back = self._editor, self._way_back
        if way_back and way_back.left != (editor.text(), editor.selected_span()):
            way_back = self._way_back = None
        if event.key() == Qt.Key.Key_Space and event.modifiers() == _NO_BREAK_KEYS:
            editor.insert(Text("\u00a0"))
            return True
        if way_back and event.key() == Qt.Key.Key_Backspace and not event.modifiers():
            self._way_back = None
            editor.substitute(way_back.replacements)
            return True
        return False

    def _typeset(self, typed: str) -> None:
        editor, way_back, self._way_back = self._editor, self._way_back, None
        if not options().smart_quotes or editor.is_composing or (typed.isalnum() and not way_back):
            return
        plain, end = editor.text().plain, editor.selected_span().end
        if not plain.endswith(typed, 0, end):
            return
        start = end - len(typed)
        is_sequel = way_back and way_back.left[0].plain == plain[:start] + plain[end:]
        if way_back and is_sequel and is_inside_word(way_back.key + typed[0]):
            editor.substitute(way_back.replacements)
        elif changes := typeset_as_typed(plain, Span(start, end), self._typography()):
            editor.substitute(changes)
            if len(typed) == 1:  # after a dictated sentence, Backspace just erases
                left = editor.text(), editor.selected_span()
                self._way_back = _WayBack(typed, left, _reversed(changes, plain))


def _reversed(changes: list[Replacement], plain: str) -> list[Replacement]:
    back, growth = [], 0
    for span, new in changes:
        back.append(Replacement(Span(0, len(new)).shifted(span.start + growth), span.of(plain)))
        growth += len(new) - 1
    return back

"""When grey text shows, and what the two keys do with it."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor

from assistant.model.draft import Draft
from assistant.model.text import Span, Text
from assistant.workflow.predicting.process import Request
from assistant.workflow.predicting.suggestions import Suggestion, needs_space
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.prediction.advice import Advice
from assistant_ui.prediction.overlay import Overlay
from assistant_ui.prediction.pointing import cursor_before
from assistant_ui.text import documents, highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.parts import key_of

_BEGUN = re.compile(r"\w{0,30}\Z")
_MENUS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)


class GreyText(QObject):
    """It follows typing, and goes when the cursor is moved or on Escape."""

    def __init__(self, live: LiveJob, commands: Commands, grid: Grid, advice: Advice) -> None:
        super().__init__(advice)
        self._live, self._commands, self._grid, self._advice = live, commands, grid, advice
        self._editor = editor = grid.editor
        self.overlay = Overlay(editor)
        self.shown: Suggestion | None = None
        self._sides: tuple[Text, Text] | None = None  # of the cursor, while it is predicting
        self._is_typed = self._is_keyed = self._is_explained = False
        self._choice: tuple[str, int] | None = None  # words, and the characters that they replace
        # One key may change the text twice and move the cursor: it is looked at once, afterwards.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._look)
        for signal in (editor.textChanged, editor.cursorPositionChanged, editor.selectionChanged):
            signal.connect(self._soon.start)
        editor.typed.connect(self._note_typing)
        editor.keyed.connect(self._note_key)
        editor.installEventFilter(self)
        grid.moved.connect(self.dismiss)
        advice.renewed.connect(self._predict)
        options().changed.connect(self.dismiss)

    def dismiss(self) -> None:
        self._sides = self._choice = None
        self._is_typed = self._is_keyed = False
        self._show(None)

    def choose(self, span: Span, words: str) -> None:
        """Puts other words in the place of these, and redoes the machine's text that follows."""
        self.dismiss()
        self._editor.setTextCursor(cursor_before(self._editor, span))
        self._sides, self._choice = self._around_cursor(), (words, span.end - span.start)
        self._predict()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.InputMethod:
            self._soon.start()
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _MENUS:
            self.dismiss()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if not self.shown:
                self.dismiss()
                return False
            event.accept()  # also as a shortcut's override, so that it does nothing else
            if kind is QEvent.Type.KeyPress:
                self.dismiss()
            return True
        return False

    def _note_typing(self) -> None:
        self._is_typed = True

    def _note_key(self) -> None:
        self._is_keyed = True

    def _around_cursor(self) -> tuple[Text, Text]:
        document, at = self._editor.document(), self._editor.textCursor().position()
        before, after = documents.stretch(document, 0, at), documents.stretch(document, at)
        return documents.selected(before), documents.selected(after)

    def _look(self) -> None:
        editor, is_typed, is_keyed = self._editor, self._is_typed, self._is_keyed
        self._is_typed = self._is_keyed = False
        if not (is_typed or self._sides):
            return
        before, after = sides = self._around_cursor()
        is_free = not (editor.is_composing or editor.textCursor().hasSelection())
        if is_free and sides == self._sides:
            return
        # Who erases words from a sentence does not want them offered back.
        is_writing = is_typed and (is_keyed or after.is_empty)
        is_copy = before.plain == editor.source.plain
        if is_writing and is_free and not is_copy and editor.hasFocus() and options().predicts:
            self._sides, self._choice = sides, None
            self._predict()
        else:
            self.dismiss()

    def _predict(self) -> None:
        if not self._sides:
            return
        if self._choice:
            self._advice.completer.chosen(*self._sides, *self._choice)
        else:
            self._advice.completer.typed(*self._sides)
        self._advance()

    def _advance(self) -> None:
        completer = self._advice.completer
        if request := completer.wanted:
            self._advice.ask(request, partial(self._receive, request))
        if not self._choice:
            self._show(completer.suggestion())
        elif not request:
            self._choice = None
            self._write(completer.suggestion())
            self.dismiss()

    def _receive(self, request: Request, drafts: list[Draft]) -> None:
        self._advice.completer.receive(request, drafts[0])
        if self._sides and not (self._soon.isActive() and self._around_cursor() != self._sides):
            self._advance()

    def _show(self, suggestion: Suggestion | None) -> None:
        c, editor = self._commands, self._editor
        before = self._sides[0].plain if self._sides else ""
        # Pressed before the grey text is there, or after its end, Tab must not take the focus away.
        if self._sides:
            c.handle({c.take_word: partial(self._take, is_one_word=True), c.take_rest: self._take})
        else:
            c.release([c.take_word, c.take_rest])
        if not (suggestion or self.shown):
            return
        if any(each and each.replaces for each in (suggestion, self.shown)):
            span = Span(0, suggestion.replaces if suggestion else 0).shifted(len(before))
            struck = [Highlight(span, highlights.removed())] if span.end > span.start else []
            editor.highlight(struck, layer="replaced")
        self.shown, text = suggestion, suggestion.text.plain if suggestion else ""
        begun = _BEGUN.search(before) if text[:1].isalnum() else None
        self.overlay.offer(text, begun[0] if begun else "")
        editor.setAccessibleDescription(self.tr("Predicted: {}").format(text) if text else "")
        if suggestion and not self._is_explained:
            self._is_explained = True
            how = self.tr("{} takes a word of the grey text, and {} all of it.")
            self._live.told.emit(how.format(key_of(c.take_word), key_of(c.take_rest)))

    def _take(self, is_one_word: bool = False) -> None:
        self._look()
        if self.shown:
            self._write(self.shown.first_word() if is_one_word else self.shown)
            self._is_keyed = True
            self._look()

    def _write(self, suggestion: Suggestion | None) -> None:
        # What it replaces is stored first, so that one undo brings it back.
        if not (suggestion and self._sides) or (suggestion.replaces and not self._grid.flush()):
            return
        editor, (text, replaces), (before, after) = self._editor, suggestion, self._sides
        self._advice.completer.taken(suggestion)
        if replaces:
            span, cursor = Span(0, replaces).shifted(len(before.plain)), editor.textCursor()
            end = documents.covering(editor.document(), editor.text(), span).selectionEnd()
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            editor.setTextCursor(cursor)
        if needs_space(text.plain, after.plain[replaces:], self._live.job.languages.target):
            editor.insert(Text(f"{text.plain} ", text.tags))
            editor.moveCursor(QTextCursor.MoveOperation.PreviousCharacter)
        else:
            editor.insert(text)

"""Other words for one: in a strip after a click, in a menu after the key."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from assistant.model.draft import Draft
from assistant.model.text import Span
from assistant.workflow.marks import whole_words
from assistant.workflow.predicting.words import alternatives, asking_alternatives, replaced_by
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.prediction.advice import Advice
from assistant_ui.prediction.grey_text import GreyText
from assistant_ui.prediction.pointing import cursor_before, offset_under
from assistant_ui.text.highlights import Highlight, asked
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.parts import button, frame, literal, refill, row

_GAP = 4
_LAYER = "offered"


class Alternatives(QObject):
    """Most clicks only place the cursor. So the strip waits for the hand to rest, takes no key,
    covers none of the segment, and goes with the next thing done."""

    def __init__(self, live: LiveJob, grid: Grid, advice: Advice, grey: GreyText) -> None:
        super().__init__(advice)
        self._live, self._grid, self._advice, self._grey = live, grid, advice, grey
        self._editor = editor = grid.editor
        self._word: Span | None = None
        self._buttons = row(gap=0, margins=3)
        self.strip = frame("card", self._buttons)
        self.strip.setParent(grid.viewport())
        self.strip.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.strip.setAccessibleName(self.tr("Other words"))
        self.strip.hide()
        self.menu = QMenu(editor)
        self._rest = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._rest.timeout.connect(partial(self._ask, is_click=True))
        for signal in (editor.textChanged, editor.cursorPositionChanged, grid.moved):
            signal.connect(self.dismiss)
        editor.installEventFilter(self)
        editor.viewport().installEventFilter(self)

    def offer(self) -> None:
        """For the word at the cursor, or the selected words."""
        self.dismiss()
        self._grey.dismiss()
        if self._editor.isReadOnly():
            self._editor.refused.emit()
        elif word := whole_words(self._editor.text().plain, self._editor.selected_span()):
            self._word = word
            self._ask(is_click=False)
        else:
            self._live.told.emit(self.tr("Put the cursor in a word of the translation first."))

    def dismiss(self) -> None:
        self._word = None
        self._rest.stop()
        if not self.strip.isHidden():
            self.strip.hide()
            self._editor.highlight([], layer=_LAYER)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        is_left = isinstance(event, QFocusEvent) and event.lostFocus()
        is_key = isinstance(event, QKeyEvent) and kind is QEvent.Type.KeyPress
        if is_left or is_key or kind in (QEvent.Type.Move, QEvent.Type.MouseButtonPress):
            self.dismiss()
        elif isinstance(event, QMouseEvent) and kind is QEvent.Type.MouseButtonRelease:
            self._note_click(event)
        return False

    def _note_click(self, event: QMouseEvent) -> None:
        editor = self._editor
        is_plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        is_open = options().predicts and not editor.isReadOnly()
        at = offset_under(editor, event.position().toPoint())
        if is_plain and is_open and at is not None and not editor.textCursor().hasSelection():
            self._word = whole_words(editor.text().plain, Span(at, at + 1))
            self._rest.start()

    def _ask(self, is_click: bool) -> None:
        completer, text, word = self._advice.completer, self._editor.text().plain, self._word
        if not word or (is_click and not completer.is_machines(text[word.start :])):
            return
        show = partial(self._show, word, is_click)
        if completer.setting.engine:
            self._advice.ask(asking_alternatives(completer.setting, text, word), show)
        else:
            self._advice.when_ready(partial(show, []))

    def _show(self, word: Span, is_click: bool, drafts: list[Draft]) -> None:
        if word != self._word:
            return
        completer, text = self._advice.completer, self._editor.text().plain
        found = alternatives(completer.setting, text, word, drafts, completer.phrases)
        picks = {
            other: partial(
                self._grey.choose, replaced_by(completer.setting, text, word, other), other
            )
            for other in found
        }
        if is_click and picks:
            buttons = [button(other, pick, "link") for other, pick in picks.items()]
            for each in buttons:
                each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            refill(self._buttons, *buttons)
            self._place_strip(self._place_of(word))
            self._editor.highlight([Highlight(word, asked())], layer=_LAYER)
        elif picks:
            self.menu.clear()
            for number, (other, pick) in enumerate(picks.items(), 1):
                self.menu.addAction(f"&{number}  {literal(other)}", pick)
            self.menu.popup(self._grid.viewport().mapToGlobal(self._place_of(word).bottomLeft()))
            self.menu.setActiveAction(self.menu.actions()[0])
        elif not is_click:
            self._live.told.emit(
                self.tr("No other words are known for “{}”.").format(word.of(text))
            )

    def _place_of(self, word: Span) -> QRect:
        editor = self._editor
        return editor.cursorRect(cursor_before(editor, word)).translated(editor.pos())

    def _place_strip(self, word: QRect) -> None:
        strip, view = self.strip, self._grid.viewport()
        strip.show()
        strip.adjustSize()
        # Above if there is room: the next click may be meant for the next segment.
        top = self._editor.y() - 2 * _GAP - strip.height()
        if top < 0:
            below = self._editor.y() + int(self._editor.document().size().height()) + 2 * _GAP
            top = min(below, view.height() - strip.height())
        left = min(word.left() - 3 * _GAP, view.width() - strip.width() - _GAP)
        strip.move(QPoint(max(left, 0), top))
        strip.raise_()

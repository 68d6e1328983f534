"""Where an answer is typed, completed, or picked by its digit."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from assistant.workflow.asking import first_word
from assistant_ui.commands import is_command
from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import font

_ONWARD = (Qt.Key.Key_Right, Qt.Key.Key_End)
_BY_WORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class AnswerField(QLineEdit):
    skipped = Signal()

    def __init__(self, language: str, completion: Callable[[str], str]) -> None:
        super().__init__()
        self._completion = completion
        self._rest = ""  # the completion that was last shown
        self._candidates: Sequence[str] = ()
        self._first = ""
        self._digit = ""  # just pressed: it has picked, but may yet turn out to start an answer
        self._typed = 0  # how much of the text is not a completion
        self.setFont(font(1.15))
        self.setLayoutDirection(direction(language))
        self.setAcceptDrops(False)
        self.setAccessibleName(self.tr("Answer"))
        self.setAccessibleDescription(
            self.tr("A digit picks a candidate. Enter accepts, Tab skips, Escape leaves the field.")
        )
        self.textEdited.connect(self._complete)

    def offer(self, candidates: Sequence[str], *, suggests: bool = True) -> None:
        """Unless it `suggests` the first, Enter alone takes none of them."""
        self._candidates, self._first = candidates, candidates[0] if candidates and suggests else ""
        self.setPlaceholderText(self._first or self.tr("Its translation"))

    def pick(self, text: str) -> None:
        self._digit, self._rest, self._typed = "", "", 0
        self.setText(text)
        self.selectAll()

    def answer(self) -> str:
        """An empty field stands for the first candidate, which it shows in grey."""
        return self.text().strip() or self._first

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            is_own_undo = (
                event.matches(QKeySequence.StandardKey.Undo) and self.isModified() and self.text()
            )
            if is_command(self, event) and not is_own_undo:
                return False
            is_tab = event.key() == Qt.Key.Key_Tab and not event.modifiers()
            if is_tab and event.type() is QEvent.Type.KeyPress:
                self.skipped.emit()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typed = event.key(), event.text()
        digit = self._digit
        if typed or key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End):
            self._digit = ""  # Shift alone, on the way to a capital, decides nothing
        is_blank = self.selectedText() == self.text()
        if digit and is_blank and typed and typed.isprintable():
            self.setText(digit)
            self._typed = len(digit)
            super().keyPressEvent(event)
        elif is_blank and typed.isdecimal() and 0 < int(typed) <= len(self._candidates):
            self.pick(self._candidates[int(typed) - 1])
            self._digit = typed
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._candidates:
            self._move(1 if key == Qt.Key.Key_Down else -1)
        elif key in _ONWARD and self._rest and self.selectedText() == self._rest and not is_blank:
            self._take(one_word=bool(event.modifiers() & _BY_WORD))
        elif key == Qt.Key.Key_Escape and self.text():
            self.pick("")
        elif key == Qt.Key.Key_Escape:
            self.focusNextChild()
        else:
            is_erasing = key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
            self._typed = (
                len(self.text()) if is_erasing else len(self.text()) - len(self.selectedText())
            )
            super().keyPressEvent(event)

    def _move(self, way: int) -> None:
        candidates, answer = self._candidates, self.answer()
        index = candidates.index(answer) + way if answer in candidates else 0
        self.pick(candidates[index % len(candidates)])

    def _complete(self, text: str) -> None:
        has_grown, self._typed = len(text) > self._typed, len(text)
        if not has_grown or self.isRedoAvailable():
            return
        if self.cursorPosition() >= len(text) and (rest := self._completion(text)):
            self._show_completion(text, rest)

    def _show_completion(self, typed: str, rest: str) -> None:
        self.setText(typed)
        start = self.cursorPosition()  # Qt counts some characters twice
        self.setText(typed + rest)
        self.setModified(True)
        self.setSelection(start, self.cursorPosition() - start)
        self._rest = rest

    def _take(self, *, one_word: bool) -> None:
        text, rest = self.text(), self._rest
        left = rest.removeprefix(first_word(rest)) if one_word else ""
        self._show_completion(text.removesuffix(left), left)

"""A menu's entries for one misspelt word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from assistant.model.text import Span, Text
from assistant_ui.translate.editor import Editor
from assistant_ui.widgets.parts import literal


class Corrections(QObject):
    added = Signal(str)
    ignored = Signal(str)

    def __init__(self, editor: Editor, span: Span, apostrophe: str) -> None:
        super().__init__(editor)
        self._editor, self._span, self._apostrophe = editor, span, apostrophe
        self._text = editor.text()
        self.word = word = span.of(self._text.plain)
        self._waiting = QAction(self.tr("Looking for suggestions…"), self, enabled=False)
        line = QAction(self)
        line.setSeparator(True)
        add = self.tr("&Add “{}” to the personal list").format(literal(word))
        self.actions = [
            self._waiting,
            line,
            self._action(add, lambda: self.added.emit(word)),
            self._action(self.tr("&Ignore it in this project"), lambda: self.ignored.emit(word)),
        ]

    def suggest(self, words: Sequence[str]) -> None:
        """The menu is open by now: it does not wait for them."""
        typeset = (word.replace("'", self._apostrophe) for word in words)
        offers = [self._action(literal(word), partial(self._correct, word)) for word in typeset]
        self._waiting.setText(self.tr("No suggestions"))
        self._waiting.setVisible(not offers)
        for menu in self._waiting.associatedObjects():
            if isinstance(menu, QMenu) and offers and menu.isVisible():
                menu.insertActions(self._waiting, offers)
                menu.popup(menu.pos())  # it has grown, and must stay on the screen
                menu.setActiveAction(offers[0])

    def _action(self, text: str, then: Callable[[], object]) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: then())
        return action

    def _correct(self, meant: str) -> None:
        """A tag inside the word is kept, behind it."""
        if self._editor.text() == self._text:
            inside = (t for t in self._text.tags if self._span.start < t.offset < self._span.end)
            self._editor.select(self._span)
            self._editor.insert(Text(meant, tuple(replace(t, offset=len(meant)) for t in inside)))

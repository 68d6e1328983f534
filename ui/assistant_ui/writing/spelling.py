"""Underlines the misspelt words of the editor, and offers what was meant."""

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from assistant.model.text import Span
from assistant.workflow import spelling
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.text import documents, highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.translate.grid import Grid
from assistant_ui.wording import language_word
from assistant_ui.writing.corrections import Corrections
from assistant_ui.writing.dictionaries import lexicon
from assistant_ui.writing.live_speller import LiveSpeller

_DELAY_MS = 120


class Spelling(QObject):
    def __init__(self, live: LiveJob, grid: Grid) -> None:
        super().__init__(grid)
        self._live, self._grid, self._editor = live, grid, grid.editor
        self._language = live.job.languages.target
        self._ignored = spelling.ignored_words(live.job)
        self._speller = LiveSpeller(self)
        self._has_dictionary: bool | None = None  # until it is needed
        self._found: tuple[str, list[Span]] = "", []  # the text last checked, and its mistakes
        self._typed_to: int | None = None  # the cursor's position after the last key
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._check)
        self._corrections: Corrections | None = None
        self._is_closed = self._is_menu_due = False
        self._speller.failed.connect(live.told)
        self._editor.typed.connect(self._note_typing)
        for signal in (self._editor.cursorPositionChanged, grid.refreshed, options().changed):
            signal.connect(self._check_soon)
        grid.moved.connect(self._note_moving)
        lexicon().changed.connect(self._start_again)

    def close(self) -> None:
        self._is_closed = True
        self._timer.stop()
        self._speller.stop()

    def correct_next(self) -> None:
        """Opens the suggestions for the mistake at the cursor, or the next one in the segment."""
        if not self._is_available():
            remark = self.tr("There is no spelling dictionary for {}. You can add one in Settings.")
            self._live.told.emit(remark.format(language_word(self._language)))
        elif self._speller.problem:
            self._live.told.emit(self._speller.problem)
        else:
            self._is_menu_due = True
            self._ask()

    def actions_at(self, position: int) -> list[QAction]:
        """For a menu: none, unless a misspelt word is at that position in the editor."""
        plain, spans = self._found
        offset = documents.offset_at(self._editor.document(), position)
        span = next((s for s in spans if s.start <= offset <= s.end), None)
        return self._actions(span) if span and plain == self._editor.text().plain else []

    def _is_available(self) -> bool:
        if self._has_dictionary is None:
            self._has_dictionary = bool(spelling.dictionaries_for(self._language))
        return self._has_dictionary

    def _start_again(self) -> None:
        self._has_dictionary = None
        self._speller.stop()
        self._check_soon()

    def _note_typing(self) -> None:
        self._typed_to, self._is_menu_due = self._editor.textCursor().position(), False
        self._check_soon()

    def _note_moving(self) -> None:
        self._typed_to, self._is_menu_due = None, False

    def _check_soon(self) -> None:
        if not (self._is_closed or self._timer.isActive()):
            self._timer.start()

    def _check(self) -> None:
        if options().checks_spelling and self._is_available() and self._editor.text().plain:
            self._ask()
            return
        self._editor.highlight([], "spelling")
        if not (options().checks_spelling or self._is_menu_due or self._corrections):
            self._speller.stop()

    def _ask(self) -> None:
        def receive(spans: list[Span]) -> None:
            if plain != self._editor.text().plain:
                return
            self._found = plain, spans
            if options().checks_spelling:
                self._underline()
            if self._is_menu_due:
                self._is_menu_due = False
                self._offer_next()

        if self._grid.number:
            plain, task = self._editor.text().plain, spelling.misspelt_task
            self._speller.ask(task, self._language, plain, self._known(), then=receive)

    def _known(self) -> frozenset[str]:
        assert self._grid.number
        return spelling.own_words(self._live.job, self._grid.number) | self._ignored

    def _underline(self) -> None:
        """The word being typed is not wrong yet."""
        editor = self._editor
        is_typing = editor.textCursor().position() == self._typed_to
        unfinished = editor.selected_span().end if is_typing else None
        self._typed_to = self._typed_to if is_typing else None
        spans = (span for span in self._found[1] if span.end != unfinished)
        editor.highlight([Highlight(span, highlights.misspelt()) for span in spans], "spelling")

    def _offer_next(self) -> None:
        editor, spans = self._editor, self._found[1]
        if not spans:
            self._live.told.emit(self.tr("This segment has no spelling mistake."))
            return
        cursor = editor.selected_span().start
        span = next((span for span in spans if span.end >= cursor), spans[0])
        editor.setFocus()
        editor.select(span)
        menu = QMenu(editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self._actions(span))
        menu.popup(editor.mapToGlobal(editor.cursorRect().bottomLeft() + QPoint(0, 2)))

    def _actions(self, span: Span) -> list[QAction]:
        if self._corrections:
            self._corrections.deleteLater()
        apostrophe = self._live.job.typography.apostrophe
        self._corrections = made = Corrections(self._editor, span, apostrophe)
        made.added.connect(self._add)
        made.ignored.connect(self._ignore)
        self._speller.ask(
            spelling.suggestions_task,
            *(self._language, made.word, self._known()),
            then=lambda words: made.suggest(words) if made is self._corrections else None,
        )
        return made.actions

    def _add(self, word: str) -> None:
        self._live.do(lambda: spelling.add_words(self._language, [word]), self._live.told.emit)
        self._check_soon()

    def _ignore(self, word: str) -> None:
        if self._live.do(lambda: spelling.ignore_word(self._live.job, word), self._live.told.emit):
            self._ignored = spelling.ignored_words(self._live.job)
            self._check_soon()

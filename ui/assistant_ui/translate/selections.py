"""What words selected in the current row can become: an answer or a term."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from assistant.model.question import Answer, Occurrence
from assistant.model.term import Entry, StoredEntry
from assistant.model.text import Span
from assistant.workflow import term_adding, termbases
from assistant.workflow.job import Change
from assistant.workflow.marks import whole_words
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.translate.answer_dialog import AnswerDialog
from assistant_ui.translate.editor import Cell
from assistant_ui.translate.grid import Grid
from assistant_ui.translate.term_dialog import TermDialog
from assistant_ui.widgets.parts import key_of
from assistant_ui.widgets.waiting import Waiting

_Found = TypeVar("_Found")


class Selections(QObject):
    answered = Signal(Answer)

    def __init__(self, page: QWidget, live: LiveJob, commands: Commands, grid: Grid) -> None:
        super().__init__(page)
        self._page, self._live, self._commands, self._grid = page, live, commands, grid

    def answer(self) -> None:
        job, number = self._live.job, self._grid.number
        if not number or not (span := self._in_source()):
            self._invite(self._commands.answer)
        elif self._grid.flush():
            phrase = span.of(job.segment(number).source.plain)
            self._look(
                phrase,
                lambda: job.rulebook.expect(phrase),
                lambda found: self._ask(Occurrence(number, span), found),
            )

    def add_term(self) -> None:
        job, number = self._live.job, self._grid.number
        in_source, in_target = self._in_source(), _selected(self._grid.editor)
        if not number or not (in_source or in_target):
            self._invite(self._commands.add_term)
        elif self._grid.flush():
            selection = term_adding.Selection.of(job, number, in_source, in_target)
            self._look(
                "",
                lambda: term_adding.suggest(selection, job.languages),
                lambda suggested: self._live.do(lambda: self._offer_term(*suggested)),
            )

    def edit_term(self, stored: StoredEntry) -> None:
        from assistant_ui.termbases.entry_dialog import EntryDialog

        def store() -> Change:
            termbases.replace_entry(stored.id, dialog.entry())
            return self._live.job.reconsider_terms(is_asked=True)

        if self._grid.flush():
            dialog = EntryDialog(stored.entry, self._page)
            dialog.accepted.connect(lambda: self._live.do(store))
            dialog.open()

    def _in_source(self) -> Span | None:
        source = self._grid.source
        if source.hasFocus():
            return whole_words(source.text().plain, source.selected_span())
        return _selected(source)

    def _invite(self, action: QAction) -> None:
        self._grid.source.setFocus()
        remark = self.tr(
            "Select source words, with the mouse or Shift and the arrows, then press {}."
        )
        self._live.told.emit(remark.format(key_of(action)))

    def _look(
        self, name: str, work: Callable[[], _Found], then: Callable[[_Found], object]
    ) -> None:
        heading, tell = self.tr("Looking through the document"), self._live.told.emit
        Waiting(self._page, heading, name, lambda _: work(), then, lambda error: tell(str(error)))

    def _ask(self, occurrence: Occurrence, found: list[Occurrence]) -> None:
        dialog = AnswerDialog(self._page, self._live, occurrence, found, self._commands.limit)
        dialog.answered.connect(self.answered)
        dialog.answered.connect(lambda answer: self._resume(answer.source, answer.target))
        dialog.open_beside(self._grid.source)

    def _offer_term(self, source: str, target: str) -> None:
        def resume(entry: Entry) -> None:
            self._resume(*(term.text for term in entry.terms))

        dialog = TermDialog(self._page, self._live, source, target)
        dialog.added.connect(resume)
        dialog.open_beside(self._grid.source)

    def _resume(self, source: str, target: str) -> None:
        self._live.told.emit(f"{source}  →  {target}")
        self._grid.source.moveCursor(self._grid.source.textCursor().MoveOperation.Start)
        self._grid.editor.setFocus()


def _selected(cell: Cell) -> Span | None:
    span = cell.selected_span()
    return whole_words(cell.text().plain, span) if span.start < span.end else None

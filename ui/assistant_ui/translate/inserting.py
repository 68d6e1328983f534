"""The commands that put something in the editor: the source, a match, a term, a tag, the draft."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from assistant.model.text import Text
from assistant.workflow.checking.checking import checker
from assistant.workflow.marks import missing_tags
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.translate.grid import Grid
from assistant_ui.translate.side_pane import SidePanes


class Inserting(QObject):
    def __init__(self, live: LiveJob, commands: Commands, grid: Grid, side: SidePanes) -> None:
        super().__init__(grid)
        self._live, self._job, self._grid, self._side = live, live.job, grid, side
        self._editor, c = grid.editor, commands
        self.handlers: Handlers = {
            c.copy_source: lambda: self._write(self._editor.source),
            c.next_tag: self._next_tag,
            c.take_draft: self._draft,
            **{action: partial(self._match, n) for n, action in enumerate(c.insert_matches)},
            **{action: partial(self._term, n) for n, action in enumerate(c.insert_terms)},
        }

    def words(self, words: str) -> None:
        self._editor.insert(Text(words))
        self._editor.window().activateWindow()  # they may come from a floating pane
        self._editor.setFocus()

    def _match(self, index: int) -> None:
        if index >= len(offers := self._side.matches.offers):
            self._live.told.emit(self.tr("This segment has no match {}.").format(index + 1))
            return
        offer, number = offers[index], self._grid.number
        assert number
        self._write(offer.target)
        if not offer.is_repaired:
            checker(self._job).note_match(number, offer.target, offer.match.score)

    def _term(self, index: int) -> None:
        if index < len(translations := self._side.terms.translations):
            self.words(translations[index])
        else:
            self._live.told.emit(self.tr("This segment has no term {}.").format(index + 1))

    def _write(self, target: Text) -> None:
        if self._grid.flush():
            self._editor.selectAll()
            self._editor.insert(target)
            self._editor.setFocus()
            self._grid.flush()

    def _next_tag(self) -> None:
        if missing := missing_tags(self._editor.source, self._editor.text()):
            self._editor.insert_tag(replace(missing[0], offset=0))
            self._editor.setFocus()
        else:
            self._live.told.emit(self.tr("No tag is missing."))

    def _draft(self) -> None:
        number = self._grid.number
        assert number
        if self._job.segment(number).locked:
            self._editor.refused.emit()
        elif (draft := self._grid.rows.row(number).marks.draft) is None:
            self._live.told.emit(self.tr("This segment has no draft yet."))
        elif self._job.reuse(number):  # handing it back would bring the match
            self._write(draft)
        elif self._grid.flush():
            self._live.do(lambda: self._job.release([number]))
            self._editor.setFocus()

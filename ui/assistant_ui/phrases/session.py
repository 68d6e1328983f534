"""Keeps the boxes, the text editor and the project in step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from assistant.model.draft import Draft
from assistant.model.phrasing import Phrasing
from assistant.model.text import Text
from assistant.workflow.phrasing import keeping
from assistant.workflow.phrasing.board import Board
from assistant.workflow.phrasing.cutting import followed, phrased
from assistant_ui.live_job import LiveJob
from assistant_ui.phrases.canvas import Canvas
from assistant_ui.phrases.chart import TARGET, Place
from assistant_ui.phrases.field import Field
from assistant_ui.text import documents
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.latest import Latest

_REST_MS = 150  # of typing in the text editor, before the boxes follow


class Session(QObject):
    def __init__(self, live: LiveJob, grid: Grid, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._live, self._job, self._grid, self._canvas = live, live.job, grid, canvas
        self.field, self._aligner = Field(canvas, live.job.languages.target), Latest(self)
        self._phrasing = phrased("", Draft(""))
        self._aligned: tuple[str, Phrasing] | None = None  # with its source
        self._typing: Callable[[str], Board] | None = None  # while the field is open
        self._shown = Text("")
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self.refresh)
        self.field.textEdited.connect(self._mirror)
        self.field.ended.connect(self._end_typing)
        grid.editor.typed.connect(self._rest.start)
        grid.refreshed.connect(self.refresh)
        grid.moved.connect(self.begin)

    def close(self) -> None:
        self._rest.stop()
        self._aligner.close()

    def refresh(self) -> None:
        self._rest.stop()
        if not (self._canvas.isVisible() and (number := self._grid.number)):
            return
        text, source = self._grid.editor.text(), self._grid.editor.source.plain
        if self._typing and text == self._shown:
            return
        self._close_field()
        known = keeping.known(self._job, number) or self._guess(source, text.plain)
        self._phrasing, self._shown = followed(known, text.plain), text
        language = self._job.languages.target
        self._canvas.present(Board.of(source, self._phrasing, text.tags, language))
        self._canvas.chose.emit()

    def catch_up(self) -> None:
        if self._rest.isActive():
            self.refresh()

    def apply(self, board: Board) -> bool:
        """Whether it was stored. It stands for any typing that is not yet."""
        number, editor = self._grid.number, self._grid.editor
        if not number or self._is_locked():
            return False
        if board == self._canvas.board:
            self._write(board.written()[0])
            return False
        was_typing, editor.has_unstored_typing = editor.has_unstored_typing, False
        if self._live.do(partial(keeping.keep, self._job, number, self._phrasing, board)):
            editor.replace_text(self._job.segment(number).target or Text(""))
            self.refresh()
            return True
        editor.has_unstored_typing = was_typing
        return False

    def edit(self, at: int) -> None:
        canvas = self._canvas
        if not (canvas.board.boxes[at].tag or self._is_locked()):
            self.field.open(canvas.board.boxes[at].text, canvas.chart.rect(Place(TARGET, at)))
            self._typing = partial(canvas.board.edit, at)

    def add(self, at: int, sources: frozenset[int] = frozenset()) -> None:
        canvas = self._canvas
        if not self._is_locked():
            self.field.open("", canvas.chart.gap(at, canvas.width()))
            self._typing = partial(canvas.board.add, at, sources=sources)
            canvas.chosen[TARGET], canvas.row = at, TARGET

    def _is_locked(self) -> bool:
        if is_locked := self._grid.editor.isReadOnly():
            self._grid.editor.refused.emit()
        return is_locked

    def _guess(self, source: str, text: str) -> Phrasing:
        """Without links, until the word aligner has spoken."""
        known = self._aligned[1] if self._aligned and self._aligned[0] == source else None
        if text.strip() and not (known and known.text == text):
            work = partial(keeping.aligned, source, text, self._job.languages)
            self._aligner.run(work, partial(self._take, source))
        return known or phrased(source, Draft(text))

    def _take(self, source: str, phrasing: Phrasing) -> None:
        self._aligned = source, phrasing
        self.refresh()

    def begin(self) -> None:
        self._close_field()
        self.refresh()
        self._canvas.choose(TARGET, 0)

    def _mirror(self, typed: str) -> None:
        """At each key, so that confirming or closing loses nothing."""
        if self._typing:
            self._write(self._typing(typed).written()[0])

    def _write(self, text: Text) -> None:
        self._shown, editor = text, self._grid.editor
        if text != editor.text():
            documents.insert(documents.stretch(editor.document()), text)

    def _end_typing(self, is_kept: bool) -> None:
        if typing := self._typing:
            self._close_field()
            self.apply(typing(self.field.text()) if is_kept else self._canvas.board)
            self.refresh()

    def _close_field(self) -> None:
        self._typing = None
        if self.field.hasFocus():
            self._canvas.setFocus()
        self.field.hide()

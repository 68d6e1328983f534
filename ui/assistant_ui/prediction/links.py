"""A word and those that it translates, lit up together."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QMouseEvent, QTextCharFormat

from assistant.model.draft import Draft
from assistant.model.text import Span
from assistant.workflow.predicting.words import aligned, lit
from assistant_ui.options import options
from assistant_ui.prediction.advice import Advice
from assistant_ui.prediction.pointing import offset_under
from assistant_ui.text.highlights import Highlight
from assistant_ui.theme.colours import colour
from assistant_ui.translate.editor import Cell
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.latest import Latest

_REST_MS = 120
_LAYER = "links"


class Links(QObject):
    """For the word that the cursor has been moved to, or that the mouse rests on.

    Never while typing: the eye would be drawn to the source at every letter.
    """

    def __init__(self, grid: Grid, advice: Advice) -> None:
        super().__init__(advice)
        self._grid, self._advice, self._thread = grid, advice, Latest(self)
        self._aligned: Draft | None = None
        self._place: tuple[Cell, int] | None = None
        self._is_lit = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._light)
        # The cursor's moves are no user's if the text changes in the same turn of the event loop.
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._cells = {cell.viewport(): cell for cell in (grid.source, grid.editor)}
        for view, cell in self._cells.items():
            view.setMouseTracking(True)
            view.installEventFilter(self)
            cell.cursorPositionChanged.connect(partial(self._follow_cursor, cell))
            cell.textChanged.connect(self._note_change)
        grid.editor.typed.connect(self._note_change)
        grid.moved.connect(self._forget)

    def close(self) -> None:
        self._rest.stop()
        self._thread.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self._point_at(None)
        elif isinstance(event, QMouseEvent) and event.type() is QEvent.Type.MouseMove:
            cell = next(cell for view, cell in self._cells.items() if view is watched)
            at = None if event.buttons() else offset_under(cell, event.position().toPoint())
            self._point_at(None if at is None else (cell, at))
        return False

    def _follow_cursor(self, cell: Cell) -> None:
        if cell.hasFocus() and not self._settling.isActive():
            start, end = cell.selected_span()
            self._point_at((cell, start) if start == end else None)

    def _note_change(self) -> None:
        self._settling.start()
        self._place = None
        self._show([], [])

    def _forget(self) -> None:
        self._aligned = None
        self._thread.drop()
        self._note_change()

    def _point_at(self, place: tuple[Cell, int] | None) -> None:
        if place != self._place:
            self._place = place
            self._rest.start()

    def _light(self) -> None:
        text = self._grid.editor.text().plain
        if not (self._place and text.strip()):
            self._show([], [])
            return
        (cell, at), setting = self._place, self._advice.completer.setting
        if draft := next((d for d in (setting.draft, self._aligned) if d and d.text == text), None):
            links = lit(draft, at, in_source=cell is self._grid.source)
            self._show([link.source for link in links], [link.target for link in links])
        elif not (setting.engine and options().predicts):
            self._thread.run(lambda: aligned(setting, text), self._take)
        else:
            self._rest.start()  # grey text and alternatives come first, and may cut in
            if not self._advice.is_asking:
                self._advice.ask(setting.request(text, words=0), lambda found: self._take(found[0]))

    def _take(self, draft: Draft) -> None:
        self._aligned = draft
        self._light()

    def _show(self, in_source: list[Span], in_target: list[Span]) -> None:
        if not (in_source or self._is_lit):
            return
        self._is_lit = bool(in_source)
        look = QTextCharFormat()
        look.setBackground(colour("accent", 0.22))
        for cell, spans in ((self._grid.source, in_source), (self._grid.editor, in_target)):
            cell.highlight([Highlight(span, look) for span in set(spans)], layer=_LAYER)

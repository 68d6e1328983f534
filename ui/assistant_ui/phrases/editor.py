"""The phrase editor's commands, with their keys and buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QScrollArea, QWidget

from assistant.workflow.phrasing.board import Board
from assistant_ui.live_job import LiveJob
from assistant_ui.phrases.canvas import Canvas
from assistant_ui.phrases.chart import SOURCE, TARGET
from assistant_ui.phrases.session import Session
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.parts import Line, column, key_of, row, tool_button

_AHEAD = 90  # pixels that stay in view beside the chosen box


class PhraseEditor(QWidget):
    def __init__(self, live: LiveJob, grid: Grid) -> None:
        super().__init__()
        self.canvas = canvas = Canvas(live.job.languages)
        self.session, self._text = Session(live, grid, canvas), grid.editor
        self._return = QTimer(self, singleShot=True, interval=0)
        self._return.timeout.connect(self._take_keyboard)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setWidget(canvas)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tr, command = self.tr, self._command
        self._edit = command(tr("Edit"), self._open, "Return", "Enter", "F2")
        self._add = command(tr("Add"), self._add_next, "A", "Ins")
        self._delete = command(tr("Delete"), partial(self._do, Board.delete), "Del", "Backspace")
        self._done = command(tr("Done"), self._mark, "Space")
        self._link = command(tr("Link"), lambda: self._relink(*canvas.chosen), "L")
        self._join = command(tr("Join"), partial(self._do, Board.join, Board.join_source), "J")
        self._split = command(tr("Split"), partial(self._do, Board.split, Board.split_source), "S")
        buttons = [tool_button(a, Qt.ToolButtonStyle.ToolButtonTextOnly) for a in canvas.actions()]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the canvas has their keys
        way = -1 if canvas.chart.is_mirrored else 1
        command(tr("Move left"), partial(self._shift, -way), "Ctrl+Left")
        command(tr("Move right"), partial(self._shift, way), "Ctrl+Right")
        command(tr("Back to the text"), self._leave, "Esc")
        self.links = Line(tone="muted")  # in a long sentence, a counterpart may be out of view
        bar = row(*buttons, 8, self.links, gap=0, margins=(8, 0, 8, 0))
        bar.setStretchFactor(self.links, 1)
        canvas.setToolTip(tr("Drag a phrase along its row to move it, or across to link it."))
        self.setLayout(column(bar, self._area, gap=2))
        self.setFocusProxy(canvas)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        canvas.looked_at.connect(self._reveal)
        canvas.chose.connect(self._follow_choice)
        canvas.linked.connect(self._relink)
        canvas.dropped.connect(self._move)
        canvas.opened.connect(self._open)
        canvas.added.connect(self.session.add)
        grid.moved.connect(self._keep_keyboard)
        live.changed.connect(self._keep_keyboard)

    def _command(self, text: str, perform: Callable[[], object], *keys: str) -> QAction:
        def run() -> None:
            self.canvas.setFocus()  # which ends any typing in a box
            self.session.catch_up()
            perform()

        made = QAction(text, self)
        made.setShortcuts(list(map(QKeySequence, keys)))
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        made.setToolTip(key_of(made))
        made.triggered.connect(run)
        self.canvas.addAction(made)
        return made

    def _follow_choice(self) -> None:
        board, (source, at), in_target = self.canvas.board, self.canvas.chosen, self.canvas.row
        self.links.setText(self.canvas.spoken() or self.canvas.toolTip())
        scroller = self._area.horizontalScrollBar().sizeHint().height()
        self._area.setMinimumHeight(self.canvas.minimumHeight() + scroller)
        box = board.boxes[at] if board.boxes and not board.boxes[at].tag else None
        for command in (self._edit, self._delete, self._done):
            command.setEnabled(bool(box and in_target))
        for command in (self._join, self._split):
            command.setEnabled(bool(box if in_target else board.sources))
        self._link.setEnabled(bool(box and board.sources))
        self._link.setText(self.tr("Unlink") if box and source in box.sources else self.tr("Link"))

    def _do(self, *by_row: Callable[[Board, int], Board]) -> None:
        """The first is for the translation, and any other for the source."""
        canvas, row = self.canvas, self.canvas.row
        if canvas.chart.rects[row]:
            self.session.apply(by_row[row == SOURCE](canvas.board, canvas.chosen[row]))
            canvas.choose(row, canvas.chosen[row], takes_along=False)

    def _open(self) -> None:
        if self.canvas.row == TARGET and self.canvas.board.boxes:
            self.session.edit(self.canvas.chosen[TARGET])

    def _add_next(self) -> None:
        """From the source's row, the new phrase renders the chosen one."""
        (source, at), board = self.canvas.chosen, self.canvas.board
        sources = frozenset([source] if self.canvas.row == SOURCE else [])
        self.session.add(min(at + 1, len(board.boxes)), sources)

    def _mark(self) -> None:
        at = self.canvas.chosen[TARGET]
        if self.session.apply(self.canvas.board.mark(at)):
            self.canvas.choose(TARGET, at + self.canvas.board.boxes[at].is_done)

    def _relink(self, source: int, at: int) -> None:
        self.session.apply(self.canvas.board.link(source, at))
        self.canvas.choose(self.canvas.row, self.canvas.chosen[self.canvas.row], takes_along=False)

    def _shift(self, way: int) -> None:
        if self.canvas.row == TARGET and self.canvas.board.boxes:
            self._move(at := self.canvas.chosen[TARGET], at + way)

    def _move(self, at: int, to: int) -> None:
        if self.session.apply(self.canvas.board.move(at, to)):
            self.canvas.choose(TARGET, to)

    def _reveal(self, rect: QRectF) -> None:
        def scroll() -> None:
            self._area.ensureVisible(int(rect.center().x()), 0, int(rect.width() / 2) + _AHEAD, 0)

        if rect.isNull() or not QGuiApplication.mouseButtons():  # not from under a click
            QTimer.singleShot(0, self, scroll)  # once the canvas has its new width

    def _leave(self) -> None:
        self._return.stop()
        self._text.setFocus()

    def _keep_keyboard(self) -> None:
        """Confirming and undoing go to a segment's phrases, and not to its text."""
        if self.canvas.hasFocus() and not QGuiApplication.mouseButtons():
            self._return.start()

    def _take_keyboard(self) -> None:
        if self._text.hasFocus():
            self.canvas.setFocus()

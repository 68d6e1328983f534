"""Source beside translation. Only the current row has live cells; the rest is painted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QMouseEvent, QTextCursor

from assistant.workflow.filtering import next_unconfirmed, renumbered
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.segments.table import SegmentTable
from assistant_ui.translate.editor import Cell
from assistant_ui.translate.painting import PADDING
from assistant_ui.translate.rows import Column

_SETTLED_MS = 100  # after a move, by when its matches are shown


class Grid(SegmentTable):
    moving = Signal(int)  # before anything is shown, for what threads can do meanwhile
    moved = Signal(int)
    refreshed = Signal()  # what is known of the current segment has changed

    def __init__(self, live: LiveJob) -> None:
        super().__init__(live.job)
        self._live = live
        self._dragged: Cell | None = None
        self._count = len(self._job.segments)
        self._changing: int | None = None
        self._is_behind = False  # the live cells of the segment that is changing
        self._settling = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._settling.timeout.connect(self._prepare_next)
        self.moved.connect(lambda _: self._settling.start())
        for cell in (self.source, self.editor):
            cell.installEventFilter(self)
            cell.crossed.connect(self._cross)
            cell.paged.connect(lambda way: self._step(way * max(len(self.rows_in_view()) - 1, 1)))
            cell.reached.connect(lambda way: self._step(way * len(self._job.segments)))
        self.editor.paused.connect(self._store)
        self.editor.typed.connect(self._follow_cursor)
        self.editor.cursorPositionChanged.connect(self._follow_cursor)
        self.fitted.connect(self._want_drafts)
        live.changed.connect(self._refresh)
        options().changed.connect(self.forget)

    def go_to(self, number: int, cell: Cell | None = None) -> bool:
        """It stays where it is if what was typed cannot be stored."""
        with self.changing():
            if not self.flush():
                return False
            self._move(number)
        (cell or self.editor).setFocus()
        return True

    def go_to_top(self, number: int) -> None:
        if self.go_to(number):
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtTop)

    def narrow(self, numbers: Sequence[int] | None) -> None:
        """Shows only these segments, or all. The cursor moves to one, unless it is in use."""
        number = self.number or self._job.starting_segment()
        self.flush()
        self.number, was_at = None, self.number
        self.rows.narrow(numbers if numbers is None else numbers or [number])
        if not (self.editor.has_unstored_typing or self.editor.hasFocus()):
            number = self.rows.numbers[min(self.rows.index_of(number), self.rows.rowCount() - 1)]
        self.rows.admit(number)
        self.number = was_at if was_at == number else None
        self.scrollTo(
            self.rows.index(self.rows.index_of(number), 0), self.ScrollHint.PositionAtCenter
        )
        self._move(number)
        self._load()

    def next_unconfirmed(self) -> int | None:
        """Among the segments shown. From the end it goes round to the start."""
        return next_unconfirmed(self._job, self.rows.numbers, self.number or 0)

    def flush(self) -> bool:
        """Stores what has been typed. If that fails, the text stays in the editor."""
        if self.editor.hasFocus():
            QGuiApplication.inputMethod().commit()
        return self._store()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The current segment is brought up to date once at the end, or never if it is left."""
        outer, self._changing = self._changing, self.number
        try:
            yield
        finally:
            self._changing = outer
            if self._is_behind:
                self._load()

    def close_down(self) -> None:
        self._settling.stop()
        self.rows.close()

    def forget(self) -> None:
        self.rows.forget()
        self._load()
        self.fit()
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press in another row acts as if that row's cells had been live already."""
        point = event.position().toPoint()
        if not (index := self.indexAt(point)).isValid():
            return
        column = index.column()
        cell = self.source if column == Column.SOURCE else self.editor
        inside = point - self._corner(index) - QPoint(PADDING.left(), PADDING.top())
        is_in_text = column in (Column.SOURCE, Column.TARGET)
        if self.go_to(self.rows.numbers[index.row()], cell) and is_in_text:
            cell.setTextCursor(cell.cursorForPosition(inside))
            self._dragged = cell

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (cell := self._dragged) and event.buttons() & Qt.MouseButton.LeftButton:
            reached = cell.cursorForPosition(event.position().toPoint() - cell.pos())
            cursor = cell.textCursor()
            cursor.setPosition(reached.position(), QTextCursor.MoveMode.KeepAnchor)
            cell.setTextCursor(cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged is self.source and not self.source.textCursor().hasSelection():
            self.editor.setFocus()  # a plain click on a row means to translate it
        self._dragged = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Cell):
            if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
                self.viewport().update()
            return False
        return super().eventFilter(watched, event)

    def _move(self, number: int) -> None:
        """One that the filter leaves out joins those shown."""
        if number != self.number:
            self.moving.emit(number)
        self._live.hold(number)
        self.rows.admit(number)
        self.setCurrentIndex(self.rows.index(self.rows.index_of(number), Column.TARGET))
        if number != self.number:
            self.number, source = number, self._job.segment(number).source
            self.source.show_text(source)
            self.source.setAccessibleName(self.tr("Source of segment {}").format(number))
            self.editor.source = source
            self.editor.setAccessibleName(self.tr("Translation of segment {}").format(number))
            self.editor.show_text(self.rows.row(number).target.text)
            self._load()
            self.moved.emit(number)
        self.reveal(self._row)
        self.viewport().update()

    def _store(self) -> bool:
        if (number := self.number) and self.editor.has_unstored_typing:
            with self.changing():
                if not self._live.do(lambda: self._job.type(number, self.editor.text())):
                    return False
                self.editor.mark_stored()
                self._load()
        return True

    def _prepare_next(self) -> None:
        """Asking for its flags lays it out and checks it, between keys."""
        for number in self.rows.numbers[self._row + 1 : self._row + 2] if self.number else ():
            self.flags.of(number)

    def _want_drafts(self) -> None:
        if self.number:
            self._live.background.want([self.number, *self.numbers_in_view()])
            self._live.wake()

    def _load(self) -> None:
        """Brings the live cells up to date, but never over typing that is not yet stored."""
        self._is_behind = self.number is not None and self.number == self._changing
        if self.number is None or self._is_behind:
            return
        row = self.rows.row(self.number)
        self.source.highlight(row.source.highlights)
        self.editor.set_locked(row.segment.locked)
        if not self.editor.is_in_use:
            self.editor.replace_text(row.target.text)
            self.editor.highlight(row.target.highlights)
        self.refreshed.emit()

    def _refresh(self, change: Change) -> None:
        self.rows.forget(change.segments)
        self.flags.outdate(change.segments, is_renumbered=change.reshaped)
        if change.reshaped:
            self._renumber(change.at)
        elif self.number in change.segments:
            self._load()
        if not change.segments.isdisjoint(self.numbers_in_view()):
            self.fit()
            self.viewport().update()

    def _renumber(self, at: int) -> None:
        """The cursor goes to the segment that was split or merged, which stays where it was."""
        growth, self._count = len(self._job.segments) - self._count, len(self._job.segments)
        top = self.rowViewportPosition(self.rows.index_of(at))
        was_shown, self.number = self.number, None
        self.rows.forget()
        self.rows.narrow(renumbered(self.rows.numbers, at, growth) if self.rows.is_narrow else None)
        self.updateGeometries()
        place = self.verticalHeader().sectionPosition(self.rows.index_of(at))
        self.setCurrentIndex(self.rows.index(self.rows.index_of(at), Column.TARGET))
        self.verticalScrollBar().setValue(place - top)
        if was_shown:
            self._move(at)

    def _step(self, distance: int) -> bool:
        number = self.rows.numbers[max(0, min(self._row + distance, self.rows.rowCount() - 1))]
        cell = self.source if self.source.hasFocus() else self.editor
        return number != self.number and self.go_to(number, cell)

    def _cross(self, way: int) -> None:
        if self._step(way) and way < 0:
            cell = self.source if self.source.hasFocus() else self.editor
            cell.moveCursor(QTextCursor.MoveOperation.End)

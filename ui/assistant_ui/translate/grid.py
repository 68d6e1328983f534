"""Source beside translation. Only the current row has live cells; the rest is painted."""

from math import ceil

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QGuiApplication, QHelpEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QHeaderView, QToolTip

from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.theme.fonts import small_font
from assistant_ui.translate.editor import Cell, Editor, SourceCell
from assistant_ui.translate.files import FileBands
from assistant_ui.translate.painting import PADDING, CellPainter
from assistant_ui.translate.rows import Column, Rows
from assistant_ui.widgets.lazy_table import LazyTable
from assistant_ui.widgets.parts import tooltip

_Move = QTextCursor.MoveOperation


class Grid(LazyTable):
    moved = Signal(int)
    refreshed = Signal()  # what is known of the current segment has changed

    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live, self._job = live, live.job
        self.number: int | None = None  # the segment under the cursor
        self._dragged: Cell | None = None
        self.rows = Rows(self, self._job)
        self.bands = FileBands(self._job)
        self._painter = CellPainter(self)
        self.source = SourceCell(self.viewport(), self._job.languages.source)
        self.editor = Editor(self.viewport(), self._job.languages.target)
        self.setProperty("kind", "grid")
        self.setAccessibleName(self.tr("Segments"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoScroll(False)
        self.setModel(self.rows)
        self.setItemDelegate(self._painter)
        self._set_up_columns()
        for cell in (self.source, self.editor):
            cell.installEventFilter(self)
            cell.crossed.connect(self._cross)
            cell.paged.connect(lambda way: self._step(way * max(len(self.rows_in_view()) - 1, 1)))
            cell.reached.connect(lambda way: self._step(way * len(self._job.segments)))
        self.editor.paused.connect(self._store)
        self.editor.typed.connect(self._follow_cursor)
        self.editor.cursorPositionChanged.connect(self._follow_cursor)
        self.fitted.connect(self._place_cells)
        live.changed.connect(self._refresh)

    def go_to(self, number: int, cell: Cell | None = None) -> bool:
        """It stays where it is if what was typed cannot be stored."""
        if not self.flush():
            return False
        self._live.hold(number)
        if number != self.number:
            self.number = number
            self.setCurrentIndex(self.rows.index(number - 1, Column.TARGET))
            self.source.show_text(self._job.segment(number).source)
            self.source.setAccessibleName(self.tr("Source of segment {}").format(number))
            self.editor.source = self._job.segment(number).source
            self.editor.setAccessibleName(self.tr("Translation of segment {}").format(number))
            self.editor.show_text(self.rows.row(number).target.text)
            self._load()
            self.moved.emit(number)
        self.reveal(number - 1)
        (cell or self.editor).setFocus()
        self.viewport().update()
        return True

    def go_to_top(self, number: int) -> None:
        if self.go_to(number):
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtTop)

    def show_what_follows(self) -> None:
        """Keeps the current row off the bottom edge, so that the next sentences can be read."""
        assert self.number
        top, height = self.rowViewportPosition(self.number - 1), self.viewport().height()
        excess = top + self.rowHeight(self.number - 1) - height * 2 // 3
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + max(0, min(excess, top)))

    def flush(self) -> bool:
        """Stores what has been typed. If that fails, the text stays in the editor."""
        if self.editor.hasFocus():
            QGuiApplication.inputMethod().commit()
        return self._store()

    def _store(self) -> bool:
        if (number := self.number) and self.editor.has_unstored_typing:
            if not self._live.do(lambda: self._job.type(number, self.editor.text())):
                return False
            self.editor.mark_stored()
            self._load()
        return True

    def height_of(self, row: int) -> int:
        laid_out = self.rows.row(row + 1)
        height = laid_out.source.height(self._text_width(Column.SOURCE))
        if row + 1 == self.number:
            self.editor.setFixedWidth(self._text_width(Column.TARGET))
            height = max(height, ceil(self.editor.document().size().height()))
        else:
            height = max(height, laid_out.target.height(self._text_width(Column.TARGET)))
        return self.bands.height(row + 1) + height + PADDING.top() + PADDING.bottom()

    def forget(self) -> None:
        self.rows.forget()
        self._load()
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press in another row acts as if that row's cells had been live already."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        cell = self.source if index.column() == Column.SOURCE else self.editor
        inside = point - self._corner(index) - QPoint(PADDING.left(), PADDING.top())
        if (
            index.isValid()
            and self.go_to(index.row() + 1, cell)
            and index.column() in (Column.SOURCE, Column.TARGET)
        ):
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

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            index, tip = self.indexAt(event.pos()), ""
            if index.isValid():
                point = event.pos() - self._corner(index)
                row = self.rows.row(index.row() + 1)
                tip = self._painter.tip_at(row, Column(index.column()), point)
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().viewportEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Cell):
            if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
                self.viewport().update()
            return False
        return super().eventFilter(watched, event)

    def _set_up_columns(self) -> None:
        header, metrics = self.horizontalHeader(), QFontMetrics(small_font())
        header.setFont(small_font(strong=True))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        has_contexts = any(segment.context for segment in self._job.segments)
        widest = "0" * (len(str(len(self._job.segments))) + (7 if has_contexts else 1))
        header.resizeSection(Column.NUMBER, metrics.horizontalAdvance(widest) + 16)
        header.resizeSection(Column.STATUS, metrics.horizontalAdvance(self.tr("Repaired 99%")) + 46)
        for column in (Column.SOURCE, Column.TARGET):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(lambda *_: self.fit())

    def _corner(self, index: QModelIndex) -> QPoint:
        return self.bands.below(index.row() + 1, self.visualRect(index)).topLeft()

    def _text_width(self, column: Column) -> int:
        return max(self.columnWidth(column) - PADDING.left() - PADDING.right(), 20)

    def _place_cells(self) -> None:
        if self.number is None:
            return
        top, height = self.rowViewportPosition(self.number - 1), self.rowHeight(self.number - 1)
        top = max(-height, min(top, self.viewport().height()))  # just out of sight, and in focus
        for cell, column in ((self.source, Column.SOURCE), (self.editor, Column.TARGET)):
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            place = self.bands.below(self.number, QRect(left, top, width, height))
            cell.setGeometry(place - PADDING)
        self._live.background.want([self.number, *(row + 1 for row in self.rows_in_view())])
        self._live.wake()

    def _load(self) -> None:
        """Brings the live cells up to date, but never over typing that is not yet stored."""
        if self.number is None:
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
        if self.number in change.segments:
            self._load()
        if any(row + 1 in change.segments for row in self.rows_in_view()):
            self.fit()
            self.viewport().update()

    def _follow_cursor(self) -> None:
        if not (self.number and self.editor.hasFocus()) or self.editor.is_loading:
            return
        self.fit()
        top = self.rowViewportPosition(self.number - 1) + self.bands.height(self.number)
        line = self.editor.cursorRect().translated(0, top + PADDING.top()) + PADDING
        below = line.bottom() - self.viewport().height()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(line.top(), max(below, 0)))

    def _step(self, distance: int) -> bool:
        assert self.number
        number = max(1, min(self.number + distance, len(self._job.segments)))
        cell = self.source if self.source.hasFocus() else self.editor
        return number != self.number and self.go_to(number, cell)

    def _cross(self, way: int) -> None:
        if self._step(way) and way < 0:
            (self.source if self.source.hasFocus() else self.editor).moveCursor(_Move.End)

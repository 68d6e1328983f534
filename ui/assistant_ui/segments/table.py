"""The grid's columns, rows and tooltips, and where its two live cells stand."""

from math import ceil

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent
from PySide6.QtWidgets import QHeaderView, QToolTip

from assistant.workflow.job import Job
from assistant_ui.segments.flags import Flags
from assistant_ui.theme.fonts import small_font
from assistant_ui.translate.editor import Editor, SourceCell
from assistant_ui.translate.files import FileBands
from assistant_ui.translate.painting import PADDING, CellPainter
from assistant_ui.translate.rows import Column, Rows
from assistant_ui.widgets.lazy_table import LazyTable
from assistant_ui.widgets.parts import tooltip


class SegmentTable(LazyTable):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self.number: int | None = None  # the segment under the cursor
        self.rows = Rows(self, job)
        self.bands = FileBands(job, self.rows)
        self.flags = Flags(self, self.rows)
        self.flags.found.connect(self.viewport().update)
        self.rows.sketched.connect(self.fit)
        self.rows.sketched.connect(self.viewport().update)
        self._painter = CellPainter(self)
        self.source = SourceCell(self.viewport(), job.languages.source)
        self.editor = Editor(self.viewport(), job.languages.target)
        self.setProperty("kind", "grid")
        self.setAccessibleName(self.tr("Segments"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoScroll(False)
        self.setModel(self.rows)
        self.setItemDelegate(self._painter)
        self._set_up_columns()
        self.fitted.connect(self._place_cells)

    def numbers_in_view(self) -> list[int]:
        return [self.rows.numbers[row] for row in self.rows_in_view()]

    def show_what_follows(self) -> None:
        """Keeps the current row off the bottom edge, so that the next sentences can be read."""
        top, height = self.rowViewportPosition(self._row), self.viewport().height()
        excess = top + self.rowHeight(self._row) - height * 2 // 3
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + max(0, min(excess, top)))

    def height_of(self, row: int) -> int:
        laid_out = self.rows.shown(number := self.rows.numbers[row])
        height = laid_out.source.height(self._text_width(Column.SOURCE))
        if number == self.number:
            self.editor.setFixedWidth(self._text_width(Column.TARGET))
            height = max(height, ceil(self.editor.document().size().height()))
        else:
            height = max(height, laid_out.target.height(self._text_width(Column.TARGET)))
        return self.bands.height(number) + height + PADDING.top() + PADDING.bottom()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            index, tip = self.indexAt(event.pos()), ""
            if index.isValid():
                point = event.pos() - self._corner(index)
                row = self.rows.row(self.rows.numbers[index.row()])
                tip = self._painter.tip_at(row, Column(index.column()), point)
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().viewportEvent(event)

    @property
    def _row(self) -> int:
        assert self.number
        return self.rows.index_of(self.number)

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
        header.resizeSection(Column.STATUS, metrics.horizontalAdvance(self.tr("Repaired 99%")) + 76)
        for column in (Column.SOURCE, Column.TARGET):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(lambda *_: self.fit())

    def _corner(self, index: QModelIndex) -> QPoint:
        return self.bands.below(self.rows.numbers[index.row()], self.visualRect(index)).topLeft()

    def _text_width(self, column: Column) -> int:
        return max(self.columnWidth(column) - PADDING.left() - PADDING.right(), 20)

    def _place_cells(self) -> None:
        if self.number is None:
            return
        top, height = self.rowViewportPosition(self._row), self.rowHeight(self._row)
        top = max(-height, min(top, self.viewport().height()))  # just out of sight, and in focus
        for cell, column in ((self.source, Column.SOURCE), (self.editor, Column.TARGET)):
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            place = self.bands.below(self.number, QRect(left, top, width, height))
            cell.setGeometry(place - PADDING)

    def _follow_cursor(self) -> None:
        if not (self.number and self.editor.hasFocus()) or self.editor.is_loading:
            return
        if self.height_of(self._row) != self.rowHeight(self._row):
            self.fit()
        top = self.rowViewportPosition(self._row) + self.bands.height(self.number)
        line = self.editor.cursorRect().translated(0, top + PADDING.top()) + PADDING
        below = line.bottom() - self.viewport().height()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(line.top(), max(below, 0)))

"""Language versions side by side, with a mark beside each row that is doubtful or approved."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from assistant_ui.library.table import Cell, Item, PageTable
from assistant_ui.theme.colours import colour
from assistant_ui.theme.icons import paint_icon

_GUTTER = 30
_MOST_LAID_OUT = 600
_MARKS = {"doubtful": ("warning", "caution"), "approved": ("confirmed", "good")}


class ParallelTable(PageTable[Item]):
    longest_shown = 20_000

    def __init__(
        self, name: str, cell: Callable[[Item, str], Cell], state: Callable[[Item], str]
    ) -> None:
        """A row's state is "doubtful", "approved" or empty."""
        super().__init__(cell)
        self.state_of = state
        self.marks_side = False  # whether the cursor's column is outlined
        self.setAccessibleName(name)
        height = self.verticalHeader().defaultSectionSize()
        self.setVerticalHeader(gutter := _Gutter(self))
        gutter.setDefaultSectionSize(height)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(
            "QTableCornerButton::section, QHeaderView { background: transparent; border: none; }"
        )
        self.selectionModel().currentChanged.connect(lambda: self.viewport().update())

    def go_to(self, row: int, column: int = 0, top: int | None = None) -> None:
        """It stands so far down, or else in the middle."""
        self.setCurrentIndex(self.rows.index(row, column))
        self.updateGeometries()
        if top is not None:
            self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(row) - top)
            self.fit()
            self.reveal(row)
            return
        for _ in range(2):  # the first scroll goes by estimated heights
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtCenter)
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if len(self.rows.laid_out) > _MOST_LAID_OUT:
            self.forget()
        with QPainter(self.viewport()) as painter:
            for row in self.rows_in_view():
                if self.state_of(self.rows.items[row]) == "doubtful":
                    top, width = self.rowViewportPosition(row), self.viewport().width()
                    painter.fillRect(
                        0, top, width, self.rowHeight(row), colour("caution_soft", 0.6)
                    )
        super().paintEvent(event)
        if self.marks_side and self.currentIndex().isValid():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("accent"))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))


class _Gutter(QHeaderView):
    def __init__(self, table: ParallelTable[Any]) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table = table
        self.setFixedWidth(_GUTTER)
        self.setSectionResizeMode(self.ResizeMode.Fixed)

    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        if mark := _MARKS.get(self._table.state_of(self._table.rows.items[row])):
            paint_icon(painter, QRect(rect.left() + 6, rect.top() + 9, 18, 18), *mark)

"""A table whose rows are as tall as their text, and which measures only those in view."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

_ROWS_AHEAD = 4  # measured above the view, so that scrolling up does not jump


class LazyTable(QTableView):
    fitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._is_fitting = False
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and so every height.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(56)
        bar = self.verticalScrollBar()
        bar.setSingleStep(20)
        bar.valueChanged.connect(self.fit)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))

    def height_of(self, row: int) -> int:
        raise NotImplementedError

    def forget(self) -> None:
        """Drops whatever was laid out in the old theme's colours."""
        raise NotImplementedError

    def rows_in_view(self) -> range:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        return range(max(first, 0), last + 1 if last >= 0 else self.model().rowCount())

    def fit(self) -> None:
        """Sizes the rows in view, while the current one, or else the top one, stays put."""
        if self._is_fitting or not self.isVisible() or not self.model().rowCount():
            return
        self._is_fitting = True
        try:
            self._fit()
        finally:
            self._is_fitting = False
        self.fitted.emit()

    def reveal(self, row: int) -> None:
        for _ in range(2):  # the first scroll goes by estimated heights
            self.scrollTo(self.model().index(row, 0))
            self.fit()

    def _fit(self) -> None:
        bar, count = self.verticalScrollBar(), self.model().rowCount()
        was_at_top, was_at_end = bar.value() == 0, 0 < bar.maximum() == bar.value()
        in_view, current = self.rows_in_view(), self.currentIndex().row()
        anchor = current if current in in_view and not was_at_top else in_view.start
        top, height = self.rowViewportPosition(anchor), self.viewport().height()
        if anchor == current and 0 <= top <= height - self.rowHeight(anchor):
            top = max(0, min(top, height - self._size(anchor)))  # it grows upwards if it must

        row, room = anchor, height - top
        while row < count and room > 0:
            room -= self._size(row)
            row += 1
        row, room = anchor, top + max(room, 0)
        while row > 0 and room > 0:
            row -= 1
            room -= self._size(row)
        for above in range(max(row - _ROWS_AHEAD, 0), row):
            self._size(above)

        self.updateGeometries()
        wanted = self.verticalHeader().sectionPosition(anchor) - top
        bar.setValue(bar.maximum() if was_at_end and anchor != current else wanted)

    def _size(self, row: int) -> int:
        height = self.height_of(row)
        if height != self.rowHeight(row):
            self.setRowHeight(row, height)
        return height

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A note or a pane that takes room does not push the current row out of view."""
        super().resizeEvent(event)
        row, before = self.currentIndex().row(), event.oldSize().height()
        was_in_view = row >= 0 and 0 <= self.rowViewportPosition(row) < before
        self.fit()
        if was_in_view and event.size().height() < before:
            top, bar = self.rowViewportPosition(row), self.verticalScrollBar()
            hidden = top + self.rowHeight(row) - self.viewport().height()
            bar.setValue(bar.value() + max(0, min(hidden, top)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange and self.model():
            self.forget()

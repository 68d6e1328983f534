"""A list of changed texts, each with a few words on what it is. Only those in view are made."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from assistant_ui.text.passage import Passage
from assistant_ui.theme.fonts import small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.translate.painting import PADDING
from assistant_ui.widgets.entries import Index, paint_backing, write
from assistant_ui.widgets.lazy_table import LazyTable

_ROOT = QModelIndex()
_GLYPH = 26  # with its gap


class Line(NamedTuple):
    glyph: str
    tone: str
    heading: str
    detail: str
    passage: Passage
    spoken: str  # the new text, for screen readers


class ChangeList(LazyTable):
    toggled = Signal(int)  # by Space, or a click on a row's glyph

    def __init__(self, name: str, side_width: int) -> None:
        super().__init__()
        self.side_width = side_width
        self.lines = _Lines(self)
        self.setModel(self.lines)
        self.setItemDelegate(_Painter(self))
        self.setProperty("kind", "grid")
        self.setAccessibleName(name)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().sectionResized.connect(lambda *_: self.fit())

    def list(self, count: int, make: Callable[[int], Line]) -> None:
        self.lines.beginResetModel()
        self.lines.count, self.lines.at = count, lru_cache(200)(make)
        self.lines.endResetModel()
        self.selectRow(0)
        self.scrollToTop()
        self.fit()

    def height_of(self, row: int) -> int:
        line = self.lines.at(row)
        least = QFontMetrics(small_font()).height() * (1 + bool(line.detail))
        width = self.columnWidth(0) - self.side_width - PADDING.left() - PADDING.right()
        return max(line.passage.height(width), least) + PADDING.top() + PADDING.bottom()

    def forget(self) -> None:
        self.lines.at.cache_clear()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggled.emit(self.currentIndex().row())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # it is the dialog's
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.position().x() < PADDING.left() + _GLYPH:
            self.toggled.emit(index.row())


class _Lines(QAbstractListModel):
    def __init__(self, parent: ChangeList) -> None:
        super().__init__(parent)
        self.count = 0
        self.at = lru_cache(list[Line]().__getitem__)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        line = self.at(index.row())
        return ", ".join(filter(None, (line.heading, line.detail, line.spoken)))


class _Painter(QStyledItemDelegate):
    def __init__(self, changes: ChangeList) -> None:
        super().__init__(changes)
        self._list = changes

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, rect = self._list.lines.at(index.row()), option.rect - PADDING
        height, width = QFontMetrics(small_font()).height(), self._list.side_width
        painter.save()
        paint_backing(painter, option)
        paint_icon(painter, QRect(rect.left(), rect.top() + 1, 18, 18), line.glyph, line.tone)
        side = QRect(rect.left() + _GLYPH, rect.top() + 2, width - _GLYPH - 6, height)
        write(painter, side, line.heading, small_font(strong=True), "text")
        write(painter, side.translated(0, height), line.detail, small_font(), "muted")
        line.passage.paint(painter, rect.adjusted(width, 0, 0, 0))
        painter.restore()

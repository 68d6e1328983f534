"""A page of units or entries, with a column for each language in view."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.text import Text
from assistant.workflow.preferences import is_right_to_left
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.translate.painting import PADDING
from assistant_ui.widgets.entries import Index
from assistant_ui.widgets.lazy_table import LazyTable
from assistant_ui.wording import language_name

Item = TypeVar("Item")

_ROOT = QModelIndex()


class Cell(NamedTuple):
    text: Text
    highlights: Sequence[Highlight] = ()


class PageTable(LazyTable, Generic[Item]):
    opened = Signal()
    deleted = Signal()
    longest_shown = 1500  # characters; the editor has the rest

    def __init__(self, cell: Callable[[Item, str], Cell], last_heading: str = "") -> None:
        """With `last_heading`, a column follows whose language is empty."""
        super().__init__()
        self.rows = _Rows(self, cell, last_heading, self.longest_shown)
        self.setProperty("kind", "grid")
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.sectionResized.connect(self.fit)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> Item | None:
        row = self.currentIndex().row()
        return self.rows.items[row] if row >= 0 else None

    def list(self, items: Sequence[Item], languages: Sequence[str], row: int) -> None:
        """The cursor goes to that row, which stays where the current one stood."""
        current = self.currentIndex().row()
        top = self.rowViewportPosition(current) if row == current else 0
        self.rows.fill(items, languages)
        if items:
            row = min(row, len(items) - 1)
            self.setCurrentIndex(self.rows.index(row, 0))
            self.updateGeometries()
            self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(row) - top)
            self.reveal(row)

    def height_of(self, row: int) -> int:
        width = self.columnWidth(0) - PADDING.left() - PADDING.right()
        heights = (
            self.rows.passage(row, at).height(width) for at in range(self.rows.columnCount())
        )
        return max(heights) + PADDING.top() + PADDING.bottom() + 1

    def forget(self) -> None:
        self.rows.laid_out.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.deleted.emit()
        else:
            super().keyPressEvent(event)


class _Rows(QAbstractTableModel, Generic[Item]):
    def __init__(
        self, table: LazyTable, cell: Callable[[Item, str], Cell], last: str, longest: int
    ) -> None:
        super().__init__(table)
        self._cell, self._last_heading, self._longest = cell, last, longest
        self.items: Sequence[Item] = ()
        self.languages: Sequence[str] = ()
        self.laid_out: dict[tuple[int, int], Passage] = {}

    def fill(self, items: Sequence[Item], languages: Sequence[str]) -> None:
        self.beginResetModel()
        self.items, self.laid_out = items, {}
        self.languages = [*languages, ""] if self._last_heading else languages
        self.endResetModel()

    def passage(self, row: int, column: int) -> Passage:
        if (row, column) not in self.laid_out:
            text, highlights = self._cell(self.items[row], self.languages[column])
            if len(text.plain) > self._longest:
                text = Text(f"{text.plain[: self._longest]} …")
                highlights = [each for each in highlights if each.span.end <= self._longest]
            self.laid_out[row, column] = Passage(text, self.languages[column], highlights)
        return self.laid_out[row, column]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.languages)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole and is_right_to_left(self.languages[section]):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return language_name(tag) if (tag := self.languages[section]) else self._last_heading

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers, and for copying."""
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self._cell(self.items[index.row()], self.languages[index.column()]).text.plain


class _Painter(QStyledItemDelegate):
    def __init__(self, table: PageTable[Any]) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, is_current = option.rect, index.row() == self._table.currentIndex().row()
        if is_current:
            painter.fillRect(rect, colour("current"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        if index.column():
            painter.fillRect(rect.left(), rect.top(), 1, rect.height(), colour("line"))
        elif is_current:
            tone = "accent" if self._table.hasFocus() else "outline"
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour(tone))
        self._table.rows.passage(index.row(), index.column()).paint(painter, rect - PADDING)

"""A page of units, with a column for each language in view."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.memory import StoredUnit
from assistant.model.text import Text
from assistant.workflow.preferences import is_right_to_left, language_name
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.translate.painting import PADDING
from assistant_ui.widgets.entries import Index
from assistant_ui.widgets.lazy_table import LazyTable

_ROOT = QModelIndex()
_LONGEST_SHOWN = 1500  # characters; the editor has the rest


class UnitTable(LazyTable):
    opened = Signal()
    deleted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows = _Rows(self)
        self.setProperty("kind", "grid")
        self.setAccessibleName(self.tr("Units"))
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.sectionResized.connect(self.fit)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> StoredUnit | None:
        row = self.currentIndex().row()
        return self.rows.units[row] if row >= 0 else None

    def list(self, units: Sequence[StoredUnit], languages: Sequence[str], row: int) -> None:
        """The cursor goes to that row, which stays where the current one stood."""
        current = self.currentIndex().row()
        top = self.rowViewportPosition(current) if row == current else 0
        self.rows.fill(units, languages)
        if units:
            row = min(row, len(units) - 1)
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


class _Rows(QAbstractTableModel):
    def __init__(self, table: UnitTable) -> None:
        super().__init__(table)
        self.units: Sequence[StoredUnit] = ()
        self.languages: Sequence[str] = ()
        self.laid_out: dict[tuple[int, int], Passage] = {}

    def fill(self, units: Sequence[StoredUnit], languages: Sequence[str]) -> None:
        self.beginResetModel()
        self.units, self.languages, self.laid_out = units, languages, {}
        self.endResetModel()

    def passage(self, row: int, column: int) -> Passage:
        if (row, column) not in self.laid_out:
            text = self._text(row, column)
            if len(text.plain) > _LONGEST_SHOWN:
                text = Text(f"{text.plain[:_LONGEST_SHOWN]} …")
            self.laid_out[row, column] = Passage(text, self.languages[column])
        return self.laid_out[row, column]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.units)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.languages)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole and is_right_to_left(self.languages[section]):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        is_name = role == Qt.ItemDataRole.DisplayRole
        return language_name(self.languages[section]) if is_name else None

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers, and for copying."""
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._text(index.row(), index.column()).plain if is_text else None

    def _text(self, row: int, column: int) -> Text:
        variants = self.units[row].unit.variants
        return next((v.text for v in variants if v.language == self.languages[column]), Text(""))


class _Painter(QStyledItemDelegate):
    def __init__(self, table: UnitTable) -> None:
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

"""Units side by side in two or three languages, with the phrase and its translation marked."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMargins, QModelIndex, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.concordance import Hit, Query
from assistant.model.text import Text
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font, small_font
from assistant_ui.widgets.entries import Index, write
from assistant_ui.widgets.lazy_table import LazyTable
from assistant_ui.widgets.parts import tooltip
from assistant_ui.wording import language_name

_PADDING = QMargins(10, 4, 10, 5)
_ORIGIN_WIDTH = 124
_EXCERPT_LINES = 1.7  # of text, which wraps into two
_MOST_LAID_OUT = 600
_ROOT = QModelIndex()


class HitTable(LazyTable):
    opened = Signal(Hit)

    def __init__(self, name: str, *, shortens: bool) -> None:
        """`shortens`: a long text is cut to two lines around the phrase."""
        super().__init__()
        self.hits: Sequence[Hit] = ()
        self.columns: list[tuple[int, str]] = []  # the line that each shows, and its language
        self._shortens = shortens
        self._laid_out: dict[tuple[int, int], Passage] = {}
        self._model = _Model(self)
        self.setProperty("kind", "grid")
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.sectionResized.connect(self._refit)
        self.doubleClicked.connect(self.open_current)

    @property
    def current(self) -> Hit | None:
        return self.hits[max(self.currentIndex().row(), 0)] if self.hits else None

    def list(self, hits: Sequence[Hit], query: Query, in_target: bool) -> None:
        """The source stays on the left, whichever language was searched."""
        self._model.beginResetModel()
        self.hits, self.columns, self._laid_out = hits, [*enumerate(query.columns)], {}
        if in_target:
            self.columns[:2] = self.columns[1::-1]
        self._model.endResetModel()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(len(self.columns), QHeaderView.ResizeMode.Fixed)
        header.resizeSection(len(self.columns), _ORIGIN_WIDTH)
        self.scrollToTop()
        self.fit()

    def extend(self, hits: Sequence[Hit]) -> None:
        """They begin with those that are listed."""
        if len(hits) > len(self.hits):
            self._model.beginInsertRows(_ROOT, len(self.hits), len(hits) - 1)
            self.hits = hits
            self._model.endInsertRows()
            self.fit()

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row, 0))
        self.reveal(row)

    def open_current(self) -> None:
        if self.current:
            self.opened.emit(self.current)

    def passage(self, row: int, column: int) -> Passage:
        if (row, column) not in self._laid_out:
            if len(self._laid_out) > _MOST_LAID_OUT:
                self.forget()
            self._laid_out[row, column] = self._lay_out(self.hits[row], column)
        return self._laid_out[row, column]

    def height_of(self, row: int) -> int:
        heights = (self.passage(row, c).height(self._room(c)) for c in range(len(self.columns)))
        return max(heights) + _PADDING.top() + _PADDING.bottom()

    def forget(self) -> None:
        self._laid_out = {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def _lay_out(self, hit: Hit, column: int) -> Passage:
        at, language = self.columns[column]
        text, span = hit.lines[at]
        look = highlights.answered() if at else highlights.asked()
        passage = Passage(Text(text), language, [Highlight(span, look)] if span else [])
        if not self._shortens or not text:
            return passage
        start, end = hit.position(at)
        width = max(QFontMetrics(reading_font()).horizontalAdvance(text[:80]), 1) / len(text[:80])
        length = max(int(_EXCERPT_LINES * self._room(column) / width), 2 * (end - start))
        return passage.excerpt(start, length) if len(text) > length else passage

    def _room(self, column: int) -> int:
        return max(self.columnWidth(column) - _PADDING.left() - _PADDING.right(), 20)

    def _refit(self) -> None:
        self.forget()
        self.fit()


def _origin(hit: Hit) -> list[str]:
    return [
        part for part in (hit.document, hit.date[:10], hit.author, hit.memory, hit.server) if part
    ]


class _Model(QAbstractTableModel):
    def __init__(self, table: HitTable) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.hits)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.columns) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or orientation is not Qt.Orientation.Horizontal:
            return None
        columns = self._table.columns
        return language_name(columns[section][1]) if section < len(columns) else self.tr("From")

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        hit, columns = self._table.hits[index.row()], self._table.columns
        is_text = index.column() < len(columns)
        text = hit.lines[columns[index.column()][0]].text if is_text else "\n".join(_origin(hit))
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Painter(QStyledItemDelegate):
    def __init__(self, table: HitTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, rect, inside = self._table, option.rect, option.rect - _PADDING
        painter.save()
        painter.setClipRect(rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("current"))
            if index.column() == 0:
                bar = colour("accent" if table.hasFocus() else "outline")
                painter.fillRect(rect.left(), rect.top(), 3, rect.height(), bar)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        if index.column() < len(table.columns):
            table.passage(index.row(), index.column()).paint(painter, inside)
        else:
            step = QFontMetrics(small_font()).height() + 3
            for line in _origin(table.hits[index.row()])[: max(inside.height() // step, 1)][:2]:
                inside.setHeight(step + 2)
                write(painter, inside, line, small_font(), "muted")
                inside.translate(0, step)
        painter.restore()

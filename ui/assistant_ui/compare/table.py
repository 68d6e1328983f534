"""A row for each segment of two versions, with what changed marked."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMargins, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.comparison import Comparison, Kind, Pairing
from assistant.model.report import Run
from assistant.workflow.comparing import comparing
from assistant_ui.text.comparison import marked
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.entries import Index, write
from assistant_ui.widgets.lazy_table import LazyTable

TONES = {Kind.EDITED: "caution", Kind.ADDED: "accent", Kind.DELETED: "bad", Kind.MOVED: "good"}

_PADDING = QMargins(10, 7, 10, 7)
_NUMBER_WIDTH = 44
_REMEMBERED = 400  # rows that stay laid out
_ROOT = QModelIndex()


class ComparisonTable(LazyTable):
    chosen = Signal(int)  # a segment of the new version

    def __init__(self, comparison: Comparison) -> None:
        super().__init__()
        self.comparison, self.is_inline = comparison, False
        self.pairings: Sequence[Pairing] = ()
        self._laid_out: dict[int, list[Passage]] = {}
        self._rows = _Rows(self)
        self.setProperty("kind", "grid")
        self.setAccessibleName(self.tr("The changes"))
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self))
        header = self.horizontalHeader()
        header.setFont(small_font(strong=True))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.sectionResized.connect(lambda *_: self.fit())
        self.doubleClicked.connect(lambda _: self._follow())

    @property
    def current(self) -> Pairing | None:
        return self.pairings[row] if (row := self.currentIndex().row()) >= 0 else None

    def arrange(self, *, is_inline: bool, changes_only: bool) -> None:
        """The current row stays so, if it is still shown."""
        current, every = self.current, self.comparison.pairings
        self._rows.beginResetModel()
        self.pairings = [p for p in every if p.kind is not Kind.SAME] if changes_only else every
        self.is_inline, self._laid_out = is_inline, {}
        self._rows.endResetModel()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, 184)
        self._go_to(self.pairings.index(current) if current in self.pairings else 0)

    def step(self, way: int) -> None:
        """To the next change, or with -1 the previous one. From the end it goes round."""
        count, at = len(self.pairings), self.currentIndex().row()
        rows = ((at + way * distance) % count for distance in range(1, count + 1))
        self._go_to(next((row for row in rows if self.pairings[row].kind is not Kind.SAME), at))

    def headings(self) -> list[str]:
        old, new = self.comparison.old.name, self.comparison.new.name
        texts = [self.tr("From {} to {}").format(old, new)] if self.is_inline else [old, new]
        translation = [self.tr("Earlier translation")] * bool(self.comparison.translations)
        return [self.tr("Segment"), *texts, *translation]

    def change_name(self, pairing: Pairing) -> str:
        if pairing.is_departure:
            return self.tr("Moved to {}").format(pairing.new.start + 1)
        return {
            Kind.SAME: "",
            Kind.EDITED: self.tr("Edited, moved") if pairing.move else self.tr("Edited"),
            Kind.ADDED: self.tr("Added"),
            Kind.DELETED: self.tr("Deleted"),
            Kind.MOVED: self.tr("Moved here"),
        }[pairing.kind]

    def passages(self, row: int) -> list[Passage]:
        if row not in self._laid_out:
            comparison, pairing = self.comparison, self.pairings[row]
            sides = (
                [comparing.inline(comparison, pairing)]
                if self.is_inline
                else comparing.side_by_side(comparison, pairing)
            )
            made = [marked(runs, comparison.new.language) for runs in sides]
            if comparison.translations:
                translation = [Run(comparison.translation(pairing))]
                made.append(marked(translation, comparison.old.target_language))
            if len(self._laid_out) > _REMEMBERED:
                self.forget()
            self._laid_out[row] = made
        return self._laid_out[row]

    def height_of(self, row: int) -> int:
        width = max(self.columnWidth(1) - _PADDING.left() - _PADDING.right(), 20)
        return max(passage.height(width) for passage in self.passages(row)) + 2 * _PADDING.top()

    def forget(self) -> None:
        self._laid_out = {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._follow()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """It would lay out every row."""

    def _follow(self) -> None:
        if (pairing := self.current) and pairing.move:
            other_end = pairing._replace(is_departure=not pairing.is_departure)
            self._go_to(self.pairings.index(other_end))
        elif pairing and pairing.new:
            self.chosen.emit(pairing.new.start + 1)

    def _go_to(self, row: int) -> None:
        if self.pairings:
            self.setCurrentIndex(self._rows.index(row, 0))
            self.reveal(row)


class _Rows(QAbstractTableModel):
    def __init__(self, table: ComparisonTable) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.pairings)

    def columnCount(self, parent: Index = _ROOT) -> int:
        table = self._table
        return 0 if parent.isValid() else 3 - table.is_inline + bool(table.comparison.translations)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_asked = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._table.headings()[section] if is_asked else None

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers."""
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if index.column():
            return self._table.passages(index.row())[index.column() - 1].text.plain
        pairing = self._table.pairings[index.row()]
        return f"{_number(pairing)} {self._table.change_name(pairing)}".strip()


class _Painter(QStyledItemDelegate):
    def __init__(self, table: ComparisonTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, rect = self._table, option.rect
        pairing, inside = table.pairings[index.row()], rect - _PADDING
        painter.save()
        if index.row() == table.currentIndex().row():
            painter.fillRect(rect, colour("current"))
            if not index.column() and table.hasFocus():
                painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        if index.column():
            table.passages(index.row())[index.column() - 1].paint(painter, inside)
        else:
            line = QRect(inside.left(), inside.top(), inside.width(), 20)
            tone = TONES.get(Kind.MOVED if pairing.is_departure else pairing.kind, "muted")
            write(painter, line, _number(pairing), small_font(), "muted")
            line.setLeft(line.left() + _NUMBER_WIDTH)
            write(painter, line, table.change_name(pairing), small_font(strong=True), tone)
        painter.restore()


def _number(pairing: Pairing) -> str:
    return "" if pairing.is_gone else str(pairing.new.start + 1)

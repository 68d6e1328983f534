"""A list of two-line entries: questions, answers, recent projects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.widgets.parts import tooltip

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True, slots=True)
class Entry:
    value: Any
    text: str
    detail: str
    aside: str = ""
    glyph: str = ""
    tone: str = "text"
    tip: str = ""


class EntryList(QListWidget):
    moved = Signal(object)  # the user went to an entry
    chosen = Signal(object)  # and clicked it or pressed Enter

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.setAccessibleName(name)
        self.setProperty("kind", "rows")
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self))
        self.itemClicked.connect(self._choose)

    def list(self, entries: Sequence[Entry]) -> None:
        """Rows are reused, so that the list keeps its place."""
        self.entries = entries
        while self.count() > len(entries):
            self.takeItem(self.count() - 1)
        for number, entry in enumerate(entries):
            item = self.item(number) or QListWidgetItem(self)
            item.setText(f"{entry.text}, {entry.detail}")
            item.setToolTip(tooltip(entry.tip))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentRow()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and before >= 0:
            self._choose()
            return
        super().keyPressEvent(event)
        if self.currentRow() != before:
            self.moved.emit(self.entries[self.currentRow()].value)

    def _choose(self) -> None:
        self.chosen.emit(self.entries[self.currentRow()].value)


class _Painter(QStyledItemDelegate):
    def __init__(self, entries: EntryList) -> None:
        super().__init__(entries)
        self._list = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, 2 * option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._list.entries[index.row()]
        painter.save()
        paint_backing(painter, option)
        rect = option.rect.adjusted(10, 7, -10, -7)
        if entry.glyph:
            place = QRect(rect.left(), rect.center().y() - 9, 20, 20)
            paint_icon(painter, place, entry.glyph, "muted" if entry.tone == "text" else entry.tone)
            rect.setLeft(place.right() + 10)
        if entry.aside:
            write(painter, rect, entry.aside, small_font(), "muted", Qt.AlignmentFlag.AlignRight)
            rect.setRight(rect.right() - painter.fontMetrics().horizontalAdvance(entry.aside) - 10)
        rect.setHeight(rect.height() // 2)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        write(painter, rect, entry.text, font(strong=is_selected), entry.tone)
        write(painter, rect.translated(0, rect.height()), entry.detail, small_font(), "muted")
        painter.restore()


def paint_backing(painter: QPainter, option: QStyleOptionViewItem) -> None:
    """The rounded ground of a row that is selected, hovered or in focus."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    has_focus = option.state & QStyle.StateFlag.State_HasFocus
    painter.setPen(colour("accent", 1 if has_focus else 0))
    if option.state & QStyle.StateFlag.State_Selected:
        painter.setBrush(colour("accent_soft"))
    else:
        is_hovered = option.state & QStyle.StateFlag.State_MouseOver
        painter.setBrush(colour("hover", 0.7 if is_hovered else 0))
    painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 1.5, -0.5, -1.5), 6, 6)


def write(
    painter: QPainter,
    rect: QRect,
    text: str,
    face: QFont,
    tone: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    """One line, shortened to fit."""
    painter.setFont(face)
    painter.setPen(colour(tone))
    line = QFontMetrics(face).elidedText(
        " ".join(text.splitlines()), Qt.TextElideMode.ElideRight, rect.width()
    )
    alignment = side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
    # Isolated, so that a right-to-left line runs its own way and has its ellipsis at its end.
    painter.drawText(rect, int(alignment) | Qt.TextFlag.TextDontClip.value, f"\u2068{line}\u2069")

"""Paints the grid's cells, and says what is under the mouse."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QMargins, QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.finding import Finding, Severity
from assistant.model.segment import Origin, Status
from assistant_ui.options import options
from assistant_ui.review.findings.wording import said
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import font, reading_font, small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.translate.rows import Column, Row
from assistant_ui.translation import named, noted
from assistant_ui.widgets.entries import Index, write
from assistant_ui.wording import capitalised, origin_name, status_name

if TYPE_CHECKING:
    from assistant_ui.segments.table import SegmentTable

PADDING = QMargins(10, 8, 10, 8)
_TIP_LENGTH = 300  # of a note; the side pane has all of it
_LOOKS = {
    Status.NEW: ("new", "muted"),
    Status.DRAFT: ("engine", "muted"),
    Status.EDITED: ("edited", "accent"),
    Status.CONFIRMED: ("confirmed", "good"),
}
_ORIGINS = {
    Origin.FILE: "document",
    Origin.ENGINE: "engine",
    Origin.MEMORY: "match",
    Origin.REPAIRED: "match",
    Origin.QUOTATION: "match",
    Origin.TRANSLATOR: "person",
    Origin.REVISER: "review",
}
_SIGN, _MOST_SIGNS = 17, 3  # the tooltip has them all


class CellPainter(QStyledItemDelegate):
    def __init__(self, grid: "SegmentTable") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, bands = self._grid.rows.numbers[index.row()], self._grid.bands
        bands.paint(painter, number, option.rect, self._grid.viewport().width())
        row, rect = self._grid.rows.shown(number), bands.below(number, option.rect)
        is_current = row.segment.number == self._grid.number
        painter.save()
        if is_current:
            painter.fillRect(rect, colour("current"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        column = Column(index.column())
        if column is Column.NUMBER:
            self._paint_number(painter, rect, row, is_current)
        elif column is Column.STATUS:
            self._paint_status(painter, rect, row)
        elif is_current:
            self._paint_frame(painter, rect, column)
        elif column is Column.SOURCE:
            row.source.paint(painter, rect - PADDING, shows_spaces=options().shows_spaces)
        else:
            painter.fillRect(rect.left(), rect.top(), 1, rect.height(), colour("line"))
            is_dim = row.is_outdated or row.segment.locked
            tone = "muted" if is_dim else "text"
            row.target.paint(painter, rect - PADDING, tone, shows_spaces=options().shows_spaces)
        painter.restore()

    def tip_at(self, row: Row, column: Column, point: QPoint) -> str:
        """The point is counted from the cell's corner."""
        if column is Column.NUMBER:
            return capitalised(named(row.segment.context))
        if column is Column.STATUS:
            lines = [status_name(row.segment), origin_name(row.segment.origin)]
            lines += map(said, self._grid.flags.of(row.segment.number))
            if row.segment.is_exempt:
                lines.append(self.tr("An exception among its repetitions"))
            elif row.is_repeated:
                lines.append(self.tr("Its source is repeated"))
            lines += [
                ": ".join(filter(None, noted(note)[::-1]))[:_TIP_LENGTH]
                for note in row.segment.notes
            ]
            return "\n".join(filter(None, lines))
        passage = row.source if column is Column.SOURCE else row.target
        return passage.tip_at(point - QPoint(PADDING.left(), PADDING.top()))

    def _paint_number(self, painter: QPainter, rect: QRect, row: Row, is_current: bool) -> None:
        if is_current:
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        line = _first_line(rect).adjusted(0, 0, PADDING.right(), 0)
        number, face = str(row.segment.number), small_font(strong=is_current)
        write(painter, line, number, face, "accent" if is_current else "muted")
        if row.segment.context:
            line.setLeft(line.left() + QFontMetrics(face).horizontalAdvance(number) + 6)
            write(
                painter,
                line,
                named(row.segment.context),
                font(0.78),
                "muted",
                Qt.AlignmentFlag.AlignRight,
            )

    def _paint_status(self, painter: QPainter, rect: QRect, row: Row) -> None:
        is_blank = row.target.text.is_empty
        glyph, tone = _LOOKS[Status.NEW if is_blank else row.segment.status]
        if row.segment.locked:
            glyph, tone = "lock", "muted"
        elif row.segment.score is not None and row.segment.status is not Status.CONFIRMED:
            glyph, tone = "match", "chip"
        line = _first_line(rect).adjusted(-4, 0, 4, 0)
        place = QRect(line.left(), line.center().y() - 7, 16, 16)
        paint_icon(painter, place, glyph, tone)
        name = self.tr("Outdated") if row.is_outdated else status_name(row.segment)
        signs = _signs(row, self._grid.flags.of(row.segment.number))
        write(painter, line.adjusted(21, 0, -_SIGN * len(signs), 0), name, small_font(), tone)
        for count, sign in enumerate(signs):
            place.moveRight(line.right() - _SIGN * count)
            paint_icon(painter, place, *sign)

    def _paint_frame(self, painter: QPainter, rect: QRect, column: Column) -> None:
        is_editor = column is Column.TARGET
        has_focus = (self._grid.editor if is_editor else self._grid.source).hasFocus()
        if is_editor or has_focus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("accent"), 1.5) if has_focus else QPen(colour("outline")))
            painter.setBrush(
                colour("surface", float(is_editor and not self._grid.editor.isReadOnly()))
            )
            painter.drawRoundedRect(rect.toRectF().adjusted(2, 3, -2, -4), 6, 6)


def _signs(row: Row, findings: list[Finding]) -> list[tuple[str, str]]:
    """From the right. The origin is added where the status does not tell it."""
    segment, signs = row.segment, []
    is_told = not segment.locked and segment.status is not Status.CONFIRMED
    if segment.origin in _ORIGINS and (not is_told or segment.origin is Origin.REVISER):
        signs.append((_ORIGINS[segment.origin], "muted"))
    if segment.is_exempt:
        signs.append(("exception", "accent"))
    elif row.is_repeated:
        signs.append(("repeated", "accent" if segment.origin is Origin.REPETITION else "muted"))
    if segment.notes:
        signs.append(("note", "accent"))
    if findings:
        is_serious = any(finding.severity is Severity.SERIOUS for finding in findings)
        signs.append(("flag", "bad") if is_serious else ("warning", "caution"))
    return signs[-_MOST_SIGNS:]


def _first_line(cell: QRect) -> QRect:
    line = cell - PADDING
    line.setHeight(QFontMetrics(reading_font()).height() + 2)
    return line

"""Where a board's boxes and lines stand, and how they look."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen

from assistant.model.document import LanguagePair
from assistant.model.text import TagKind
from assistant.workflow.phrasing.board import Board, Box
from assistant_ui.text.documents import direction
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font, small_font

SOURCE, TARGET = 0, 1  # the rows
_MARGIN, _GAP, _PADDING, _RADIUS = 14, 6, 9, 6
_LONGEST_LINE = 110
_TICK = "✓"


class Place(NamedTuple):
    row: int
    at: int


class Chart:
    """Both rows run the way of the translation, or lines would cross the whole sentence."""

    def __init__(self, board: Board, languages: LanguagePair, height: int) -> None:
        self.board, self._directions = board, [direction(each) for each in languages]
        self.is_mirrored = self._directions[TARGET] is Qt.LayoutDirection.RightToLeft
        words, tags = QFontMetricsF(reading_font()), QFontMetricsF(small_font())
        sources = [Box(span.of(board.source)) for span in board.sources]
        self._boxes: tuple[Sequence[Box], Sequence[Box]] = sources, board.boxes
        widths = [
            [(tags if b.tag else words).horizontalAdvance(_wording(b)) + 2 * _PADDING for b in row]
            for row in self._boxes
        ]
        length = max(sum(row) + _GAP * (len(row) - 1) for row in widths)
        self.width, self._tall = int(length) + 2 * _MARGIN, words.height() + 10
        self.least_height = int(3.5 * self._tall) + 8
        self._tops = 4.0, 4 + self._tall + min(height - 2 * self._tall - 8, _LONGEST_LINE)
        self.rects = [list(self._row(*row, length)) for row in zip(widths, self._tops, strict=True)]

    def spread_over(self, width: int) -> None:
        """From the right, if the translation runs so."""
        for rect in (rect for row in self.rects for rect in row) if self.is_mirrored else ():
            rect.moveRight(max(width, self.width) - rect.left())

    def rect(self, place: Place) -> QRectF:
        return self.rects[place.row][place.at]

    def box_at(self, point: QPointF) -> Place | None:
        places = (Place(row, at) for row in (SOURCE, TARGET) for at in range(len(self.rects[row])))
        return next((place for place in places if self.rect(place).contains(point)), None)

    def link_at(self, point: QPointF) -> tuple[int, int] | None:
        stroker = QPainterPathStroker()
        stroker.setWidth(9)
        near = (k for k in self._links() if stroker.createStroke(self._line(*k)).contains(point))
        return next(near, None)

    def row_at(self, point: QPointF) -> int:
        return TARGET if 2 * point.y() > sum(self._tops) + self._tall else SOURCE

    def gap_at(self, point: QPointF) -> int:
        """How many of the translation's boxes come before it."""
        centres = (rect.center().x() for rect in self.rects[TARGET])
        return sum((centre < point.x()) != self.is_mirrored for centre in centres)

    def gap(self, at: int, width: int) -> QRectF:
        """The place before that box of the translation, in a view this wide."""
        rects, is_last = self.rects[TARGET], at == len(self.rects[TARGET])
        x = float(width - _MARGIN if self.is_mirrored else _MARGIN)
        if rects:
            beside, is_right = rects[at - is_last], is_last != self.is_mirrored
            x = beside.right() + _GAP / 2 if is_right else beside.left() - _GAP / 2
        return QRectF(x - 1, self._tops[TARGET], 2, self._tall)

    def paint(self, painter: QPainter, chosen: Sequence[int], active: int | None) -> None:
        """`chosen` has a box of each row, and `active` is the row that has the keyboard."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        links = list(self._links())
        for link in links:
            painter.strokePath(self._line(*link), _pen("muted", 0.6))
        for link in links:
            if active is not None and link[active] == chosen[active]:
                painter.strokePath(self._line(*link), _pen("accent", 2.2))
        pair = chosen[SOURCE], chosen[TARGET]
        if active == SOURCE and all(self.rects) and pair not in links:
            painter.strokePath(self._line(*pair), _pen("accent", 1, is_dashed=True))
        linked = [{link[row] for link in links} for row in (SOURCE, TARGET)]
        for row, boxes in enumerate(self._boxes):
            painter.setLayoutDirection(self._directions[row])
            for at, (box, rect) in enumerate(zip(boxes, self.rects[row], strict=True)):
                is_loose = at not in linked[row] and not box.tag
                if active is not None and at == chosen[row]:
                    edge = _pen("accent", 2.5 if row == active else 1.2, is_dashed=is_loose)
                else:
                    edge = _pen("chip_soft" if box.tag else "outline", 1, is_dashed=is_loose)
                _paint_box(painter, box, rect, edge, "window" if row == SOURCE else "surface")

    def paint_pull(self, painter: QPainter, start: Place, point: QPointF, width: int) -> None:
        """The link or the move that letting go would make."""
        if self.row_at(point) != start.row:
            rect = self.rect(start)
            edge = QPointF(rect.center().x(), rect.bottom() if start.row == SOURCE else rect.top())
            painter.setPen(_pen("accent", 2, is_dashed=True))
            painter.drawLine(edge, point)
        elif start.row == TARGET:
            painter.fillRect(self.gap(self.gap_at(point), width), colour("accent"))

    def _row(self, widths: Sequence[float], top: float, length: float) -> Iterator[QRectF]:
        """The shorter row is spread out, so that counterparts stay in view together."""
        left, gap = float(_MARGIN), min((length - sum(widths)) / max(len(widths) - 1, 1), 8 * _GAP)
        for width in widths:
            yield QRectF(left, top, width, self._tall)
            left += width + gap

    def _links(self) -> Iterator[tuple[int, int]]:
        return ((source, at) for at, box in enumerate(self.board.boxes) for source in box.sources)

    def _line(self, source: int, target: int) -> QPainterPath:
        upper, lower = self.rects[SOURCE][source], self.rects[TARGET][target]
        start, end = (upper.center().x(), upper.bottom()), (lower.center().x(), lower.top())
        middle, path = (start[1] + end[1]) / 2, QPainterPath(QPointF(*start))
        path.cubicTo(start[0], middle, end[0], middle, *end)
        return path


def _paint_box(painter: QPainter, box: Box, rect: QRectF, edge: QPen, ground: str) -> None:
    painter.setPen(edge)
    painter.setBrush(colour("chip_soft" if box.tag else "good_soft" if box.is_done else ground))
    painter.drawRoundedRect(rect, _RADIUS, _RADIUS)
    painter.setPen(colour("chip" if box.tag else "text"))
    painter.setFont(small_font() if box.tag else reading_font())
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, _wording(box))


def _wording(box: Box) -> str:
    if not (tag := box.tag):
        return " ".join([*box.text.split(), *_TICK * box.is_done])
    if tag.kind is TagKind.CLOSE:
        return f"‹ {tag.id}"
    return f"{tag.id} {tag.label[:18]}" + " ›" * (tag.kind is TagKind.OPEN)


def _pen(tone: str, width: float, *, is_dashed: bool = False) -> QPen:
    return QPen(colour(tone), width, Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine)

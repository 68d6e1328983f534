"""Signs painted over white space. Each kind has a shape of its own."""

import re

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QPolygonF, QTextDocument, QTextLine

from assistant_ui.theme.colours import colour

_UNSEEN = re.compile(r"[\s\u00ad\u200b\u2060]")
# Strokes, in tenths of the font's height from the middle of the space.
_RING = ((-1.1, -1.6), (-0.8, -2.4), (0, -2.7), (0.8, -2.4), (1.1, -1.6))
_STROKES = {
    "\u00a0": (*_RING, (0.8, -0.8), (0, -0.5), (-0.8, -0.8), _RING[0]),
    "\u202f": ((-1.1, 3.8), (0, 2.2), (1.1, 3.8)),  # a caret under the line, where there is room
    "\t": ((-2.5, 0), (2.5, 0), (1.2, -1.2), (2.5, 0), (1.2, 1.2)),
    "\u2028": ((2, -2), (2, 0.5), (-2, 0.5), (-0.8, -0.7), (-2, 0.5), (-0.8, 1.7)),
}
_OTHER = ((0, -2.5), (0, 2.5))  # thin and wide spaces, and those of no width


class Spaces:
    """Those of a document as it is now laid out."""

    def __init__(self, document: QTextDocument) -> None:
        self._unit = unit = QFontMetricsF(document.defaultFont()).height() / 10
        self._dots, self._strokes = QPolygonF(), list[QPolygonF]()
        way = (
            -1
            if document.defaultTextOption().textDirection() is Qt.LayoutDirection.RightToLeft
            else 1
        )
        document.size()  # lays it out
        block = document.firstBlock()
        while block.isValid():
            layout, text = block.layout(), block.text()
            if composing := layout.preeditAreaText():
                units = text.encode("utf-16-le", "surrogatepass")
                head = units[: 2 * layout.preeditAreaPosition()].decode(
                    "utf-16-le", "surrogatepass"
                )
                text = head + composing + text[len(head) :]
            wide = re.sub("[\U00010000-\U0010ffff]", "__", text)  # as Qt counts
            for space in _UNSEEN.finditer(wide):
                line = layout.lineForTextPosition(space.start())
                if not line.isValid():
                    continue
                middle = layout.position() + _middle(line, space.start(), unit)
                if space[0] == " ":
                    self._dots.append(middle)
                    continue
                middle += QPointF(3 * unit * way * (space[0] == "\u2028"), 0)
                stroke = _STROKES.get(space[0], _OTHER)
                self._strokes.append(
                    QPolygonF([middle + QPointF(x * way, y) * unit for x, y in stroke])
                )
            block = block.next()

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("muted", 0.8), 1.2 * self._unit, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(self._dots)
        painter.setPen(QPen(colour("accent"), 0.55 * self._unit))
        for stroke in self._strokes:
            painter.drawPolyline(stroke)


def _middle(line: QTextLine, position: int, unit: float) -> QPointF:
    sides = (line.cursorToX(position, edge)[0] for edge in QTextLine.Edge)  # type: ignore[index]
    return QPointF(sum(sides) / 2, line.y() + line.ascent() - 2.3 * unit)

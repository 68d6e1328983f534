"""Signs painted over white space. Each kind has a shape of its own."""

import re
from math import cos, sin, tau

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QPolygonF, QTextDocument, QTextLine

from assistant_ui.theme.colours import colour

_UNSEEN = re.compile(r"[\s\u00ad\u200b\u2060]")
# Strokes, in tenths of the font's height from the middle of the space.
_STROKES = {
    "\u00a0": tuple((0.85 * cos(n * tau / 8), 0.85 * sin(n * tau / 8) - 2) for n in range(9)),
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
                x = _middle(line, space.start(), space[0] == "\t")
                middle = layout.position() + QPointF(x, line.y() + line.ascent() - 2.3 * unit)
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


def _middle(line: QTextLine, position: int, is_tab: bool) -> float:
    """In mixed directions the next character may be far away, but a tab has no trailing edge."""
    far = (position + 1, QTextLine.Edge.Leading) if is_tab else (position, QTextLine.Edge.Trailing)
    return float(line.cursorToX(position)[0] + line.cursorToX(*far)[0]) / 2  # type: ignore[index]

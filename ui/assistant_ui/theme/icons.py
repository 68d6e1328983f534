"""Line icons, drawn at the screen's resolution in the theme's colours."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from assistant_resources import ROOT
from assistant_ui.theme.colours import colour

FOLDER = ROOT / "icons"


@cache
def icon(name: str, tone: str = "muted") -> QIcon:
    return QIcon(_Engine(name, tone))


def paint_icon(painter: QPainter, rect: QRect, name: str, tone: str) -> None:
    _renderer(name, colour(tone).name()).render(painter, QRectF(rect))


@cache
def _renderer(name: str, stroke: str) -> QSvgRenderer:
    drawing = (FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(drawing.replace("currentColor", stroke).encode())


class _Engine(QIconEngine):
    def __init__(self, name: str, tone: str) -> None:
        super().__init__()
        self._name, self._tone = name, tone

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._tone)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        tone = "accent" if state is QIcon.State.On else self._tone
        square = QRect(rect.topLeft(), QSize(rect.height(), rect.height()))
        paint_icon(painter, square, self._name, "outline" if mode is QIcon.Mode.Disabled else tone)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

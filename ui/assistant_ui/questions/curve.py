"""Edits saved against questions answered. Where it flattens, it is time to stop."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.parts import column, label
from assistant_ui.wording import counted, figure

_WORTH_ASKING = 1.0  # edits; under this, answering costs about what it saves


class Gains(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.saved = label(face=font(strong=True), wrap=True)
        self.left = label(tone="muted", face=small_font(), wrap=True)
        self._curve = _Curve()
        self._curve.setAccessibleName(self.tr("Curve of expected edits saved"))
        self.setLayout(column(self.saved, self._curve, self.left, gap=4, margins=(12, 9, 12, 9)))

    def plot(self, answered: Sequence[float], to_come: Sequence[float]) -> None:
        """Each number is the word edits that one question is expected to save."""
        self._curve.plot(answered, to_come)
        self._curve.setVisible(bool(answered or to_come))
        if saved := round(sum(answered)):
            one, many = self.tr("About {} edit saved"), self.tr("About {} edits saved")
            self.saved.setText(counted(saved, one, many))
        else:
            self.saved.setText(self.tr("No edits saved yet"))
        if not to_come:
            left = (
                self.tr("Nothing is left to gain.")
                if answered
                else self.tr("A curve will show what answers save.")
            )
        elif max(to_come) < _WORTH_ASKING:
            left = self.tr("Little is left to gain: a good time to stop.")
        else:
            left = self.tr("About {} left to gain, {} from the next.")
            left = left.format(figure(round(sum(to_come))), figure(round(to_come[0])))
        self.left.setText(left)


class _Curve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(58)
        self.plot((), ())

    def plot(self, answered: Sequence[float], to_come: Sequence[float]) -> None:
        self._totals = list(accumulate([*answered, *to_come], initial=0.0))
        self._here = len(answered)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(5, 5, -5, -5)
        across, up = (
            area.width() / max(len(self._totals) - 1, 1),
            area.height() / (max(self._totals) or 1),
        )
        points = [
            area.bottomLeft() + QPointF(index * across, -total * up)
            for index, total in enumerate(self._totals)
        ]
        past, future = points[: self._here + 1], points[self._here :]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part, tone, ground, style in (
                (future, "muted", 0.08, Qt.PenStyle.DotLine),
                (past, "accent", 0.25, Qt.PenStyle.SolidLine),
            ):
                feet = [QPointF(point.x(), area.bottom()) for point in (part[-1], part[0])]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(tone, ground))
                painter.drawPolygon(QPolygonF(part + feet))
                painter.setPen(QPen(colour(tone), 1.8, style, Qt.PenCapStyle.RoundCap))
                painter.drawPolyline(QPolygonF(part))
            painter.setBrush(colour("surface"))
            painter.drawEllipse(past[-1], 3.5, 3.5)

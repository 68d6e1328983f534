"""Edits saved against questions answered. Where it flattens, it is time to stop."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from assistant.model.question import Question
from assistant.workflow.background import Background
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.parts import column, label
from assistant_ui.wording import counted, figure


class Gains(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.saved = label(face=font(strong=True), wrap=True)
        self.left = label(tone="muted", face=small_font(), wrap=True)
        self.is_enough = False  # no question that is left pays
        self._curve = _Curve()
        self._curve.setAccessibleName(self.tr("Curve of expected edits saved"))
        self.setLayout(column(self.saved, self._curve, self.left, gap=4, margins=(12, 9, 12, 9)))

    def plot(self, background: Background, to_come: Sequence[Question]) -> None:
        answered = [question.worth for question in background.answered]
        self._curve.plot(answered, [question.worth for question in to_come])
        self._curve.setVisible(bool(answered or to_come))
        if saved := round(sum(answered)):
            one, many = self.tr("About {} edit saved"), self.tr("About {} edits saved")
            self.saved.setText(counted(saved, one, many))
        else:
            self.saved.setText(self.tr("No edits saved yet"))

        # The plan is one answer behind until the worker has made it anew.
        plan, names = background.plan, {question.name for question in to_come}
        closed = [q.worth for q in plan.questions if q.pays and q.name not in names]
        paying, worth = plan.paying - len(closed), max(round(plan.left - sum(closed)), 1)
        self.is_enough = background.is_planned and paying <= 0
        if paying > 0:
            one = self.tr("{} more question pays, and saves about {}.")
            many = self.tr("{} more questions pay, and save about {}.")
            self.left.setText(counted(paying, one, many, figure(worth)))
        elif not self.is_enough:
            self.left.setText(self.tr("A curve shows what answers save."))
        elif to_come:
            self.left.setText(
                self.tr("Time to stop: the rest is quicker to correct in the drafts.")
            )
        else:
            self.left.setText(self.tr("Nothing is left to gain."))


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

"""Replays the project's translations, to show what questions and learning would have saved."""

from pathlib import Path

from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QWidget

from assistant.model.simulation import Point, Strategy
from assistant.workflow.errands import Errand
from assistant.workflow.simulation import replay_project
from assistant_ui.library.activity import Activity
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.parts import label
from assistant_ui.wording import figure

_WIDTH = 804


class ReplayDialog(Dialog):
    def __init__(self, parent: QWidget, project: Path) -> None:
        super().__init__(parent, parent.tr("What would questions have saved?"), _WIDTH)
        method = self.tr(
            "A translator is replayed who says what this project’s translations say, and every "
            "key is counted. The lower a curve, the fewer edits are left. The project stays "
            "as it is."
        )
        self.activity, self.plot = Activity(), QSvgWidget()
        self.plot.setAccessibleName(self.tr("Edit rate against keystrokes"))
        self.plot.hide()
        self._learning = label("", wrap=True)
        self.add_cancel(self.tr("Close"), default=True)
        self.lay_out(label(method, "muted", wrap=True), self.activity, self.plot, self._learning)
        self.finished.connect(self.activity.cancel)
        self.activity.run(
            self.tr("Replaying. It takes much longer than drafting."),
            lambda: Errand(replay_project, project),
            lambda result: self._show(*result),
            self.tr("Stopped."),
        )

    def _show(self, points: list[Point], picture: bytes) -> None:
        self.plot.load(picture)
        self.plot.setFixedSize(self.plot.sizeHint())
        self.plot.show()
        self._learning.setText(self._of_learning(points))
        self.activity.tell(self._of_questions(points), "info")

    def _of_questions(self, points: list[Point]) -> str:
        asked = (p for p in points if p.strategy is Strategy.PLANNER)
        gains = {point.keystrokes: point.gain for point in asked if point.gain is not None}
        if not gains:
            return self.tr("The project is too short for a single question.")
        keys = min(gains, key=lambda keys: abs(keys - 1))
        text = self.tr(
            "With {} keys a segment, questions save {} times as many edits for a key "
            "as an ideal post-editor."
        )
        return text.format(figure(keys, 1), figure(gains[keys], 1))

    def _of_learning(self, points: list[Point]) -> str:
        last = {point.strategy: figure(point.ter, 1) for point in points}
        text = self.tr(
            "Edits for 100 words: {} in the first drafts, {} as the engine learns from "
            "corrections, {} with questions too."
        )
        strategies = Strategy.BASELINE, Strategy.ADAPTIVE, Strategy.ADAPTIVE_PLANNER
        return text.format(*(last[strategy] for strategy in strategies))

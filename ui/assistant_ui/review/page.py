"""The Review step. Each of its tabs is a step of its own, made when it is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QTabBar

from assistant_ui.commands import Commands
from assistant_ui.effort.tab import EffortTab
from assistant_ui.live_job import LiveJob
from assistant_ui.review.changes.tab import ChangesTab
from assistant_ui.review.findings.tab import FindingsTab
from assistant_ui.review.scores.tab import ScoresTab
from assistant_ui.step import Step
from assistant_ui.widgets.parts import STRETCH, column, cycle_by_keys, row


class ReviewPage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self._kinds: dict[str, Callable[[LiveJob, Commands], Step]] = {
            self.tr("Findings"): FindingsTab,
            self.tr("Changes"): ChangesTab,
            self.tr("Scores"): ScoresTab,
            self.tr("Effort"): EffortTab,
        }
        self._made: dict[int, Step] = {}
        self._shown = 0
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(self.tr("Review"))
        for name in self._kinds:
            self.tabs.addTab(name)
        self._pages = QStackedWidget()
        self.setLayout(column(row(self.tabs, STRETCH, margins=(14, 6, 14, 0)), self._pages, gap=0))
        self.tabs.currentChanged.connect(self._turn)
        cycle_by_keys(self.tabs, self)

    @property
    def tab(self) -> Step:
        if self._shown not in self._made:
            made = list(self._kinds.values())[self._shown](self.live, self.commands)
            made.jumped.connect(self.jumped)
            self._pages.addWidget(made)
            self._made[self._shown] = made
        return self._made[self._shown]

    def enter(self) -> None:
        super().enter()
        self._pages.setCurrentWidget(self.tab)
        self.tab.enter()

    def flush(self) -> bool:
        return self.tab.flush()

    def leave(self) -> None:
        super().leave()
        self.tab.leave()

    def close_down(self) -> None:
        for made in self._made.values():
            made.close_down()

    def _turn(self, index: int) -> None:
        if index != self._shown and self.flush():
            self.leave()
            self._shown = index
            self.enter()
        self.tabs.setCurrentIndex(self._shown)

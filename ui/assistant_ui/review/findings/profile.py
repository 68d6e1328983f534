"""How much each check matters: in every project, or in one and the profiles saved from it."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QListWidget, QWidget

from assistant.model.finding import Severity
from assistant.workflow.checking import choices as choices
from assistant.workflow.checking.checking import checker
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings.wording import severity_name, translated
from assistant_ui.review.findings.work import repaint
from assistant_ui.widgets.parts import STRETCH, button, caption, column, label, row, scrolling

_LEVELS = (Severity.SERIOUS, Severity.MINOR, Severity.OFF)


class _Box(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down the list must not change its levels


class _Levels(QWidget):
    def __init__(
        self, levels: dict[str, Severity], usual: dict[str, Severity], remark: str
    ) -> None:
        super().__init__()
        self.boxes: dict[str, QComboBox] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 12, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for at, (name, title) in enumerate(choices.titles().items()):
            box = self.boxes[name] = _Box()
            box.addItems(list(map(severity_name, _LEVELS)))
            box.setAccessibleName(translated(title))
            grid.addWidget(label(translated(title), wrap=True), at, 0)
            grid.addWidget(box, at, 1)
        self.choose(levels)
        serious = {
            n: level if level is Severity.SERIOUS else Severity.OFF for n, level in usual.items()
        }
        presets = [
            button(self.tr("The usual"), lambda: self.choose(usual), "link"),
            button(self.tr("Only the serious"), lambda: self.choose(serious), "link"),
        ]
        for preset in presets:
            preset.setAutoDefault(False)
        self.page = column(
            label(remark, "muted", wrap=True), row(*presets, STRETCH), scrolling(grid)
        )
        self.page.setStretch(2, 1)
        self.setLayout(self.page)
        self.setFocusProxy(next(iter(self.boxes.values())))

    def choose(self, levels: dict[str, Severity]) -> None:
        for name, box in self.boxes.items():
            box.setCurrentIndex(_LEVELS.index(levels[name]))

    def chosen(self) -> dict[str, Severity]:
        return {name: _LEVELS[box.currentIndex()] for name, box in self.boxes.items()}


class ProjectChecks(_Levels):
    def __init__(self, live: LiveJob) -> None:
        remark = QCoreApplication.translate(
            "ProjectChecks",
            "Deliver warns of serious findings. Profiles saved from here keep these levels.",
        )
        super().__init__(checker(live.job).levels, choices.levels(), remark)
        self._live, self._before = live, self.chosen()

    def apply(self) -> None:
        if (chosen := self.chosen()) != self._before:
            self._live.do(lambda: checker(self._live.job).choose(chosen))


class CheckSettings(_Levels):
    def __init__(self, live: LiveJob | None = None) -> None:
        remark = QCoreApplication.translate(
            "CheckSettings",
            "These levels hold wherever a project or its profile has none of its own.",
        )
        super().__init__(choices.levels(), choices.usual_levels(), remark)
        self._live, self._before = live, self.chosen()
        self._rules = sorted(choices.always_ignored())
        self._forgotten: set[choices.Rule] = set()
        self.ignored = QListWidget()
        self.ignored.setProperty("kind", "field")
        self.ignored.setAccessibleName(heading := self.tr("Always ignored"))
        self.ignored.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.ignored.addItems(list(map(_described, self._rules)))
        self.ignored.setCurrentRow(0)
        if self._rules:
            forget = button(self.tr("Stop ignoring"), self._forget, "link")
            forget.setAutoDefault(False)
            self.page.addLayout(column(row(caption(heading), STRETCH, forget), self.ignored, gap=2))

    def apply(self) -> None:
        if self.chosen() == self._before and not self._forgotten:
            return
        choices.save_levels(self.chosen())
        choices.save_always_ignored(choices.always_ignored() - self._forgotten)
        if self._live:
            repaint(self._live)

    def _forget(self) -> None:
        if (at := self.ignored.currentRow()) >= 0:
            self._forgotten.add(self._rules.pop(at))
            self.ignored.takeItem(at)


def _described(rule: choices.Rule) -> str:
    language, _, source, template, *arguments = rule
    words = translated(template).format(*arguments)
    return f"{language} · {words} · {source}" if source else f"{language} · {words}"

"""Chooses which findings are listed, and counts them."""

from collections import defaultdict

from PySide6.QtWidgets import QComboBox

from assistant.model.finding import Finding, Severity
from assistant.workflow.checking.choices import titles
from assistant_ui.review.findings.wording import translated
from assistant_ui.wording import figure

_ALL, _SERIOUS, _IGNORED = "*all", "*serious", "*ignored"


class Kinds(QComboBox):
    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName(self.tr("Which findings"))

    @property
    def is_on_ignored(self) -> bool:
        return bool(self.currentData() == _IGNORED)

    def pick_from(self, findings: list[Finding], ignored: list[Finding]) -> list[Finding]:
        chosen, by_check = self.currentData() or _ALL, defaultdict(list)
        for finding in findings:
            by_check[finding.check].append(finding)
        kinds = {
            _ALL: (self.tr("All findings"), findings),
            _SERIOUS: (self.tr("Serious"), [f for f in findings if f.severity is Severity.SERIOUS]),
            **{
                name: (translated(title), by_check[name])
                for name, title in titles().items()
                if name in by_check or name == chosen
            },
            _IGNORED: (self.tr("Ignored"), ignored),
        }
        self.clear()
        for kind, (heading, its) in kinds.items():
            self.addItem(self.tr("{} ({})").format(heading, figure(len(its))), kind)
        self.setCurrentIndex(self.findData(chosen))
        return kinds[chosen][1]

"""The word-count statement, as a small table."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from assistant.model.analysis import Band
from assistant.model.package import Count, weighted
from assistant_ui.widgets.parts import caption, label
from assistant_ui.wording import figure, percent


class Statement(QFrame):
    def __init__(self, counts: Sequence[Count]) -> None:
        super().__init__()
        tr, grid = self.tr, QGridLayout(self)
        self.setAccessibleName(tr("Word-count statement"))
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(2)
        names = {Band.REPETITION: tr("Repetitions"), Band.NEW: tr("New")}
        assigned, confirmed = sum(c.assigned for c in counts), sum(c.confirmed for c in counts)
        columns = [
            (tr("Words"), tr("Assigned"), tr("Confirmed"), tr("Weight")),
            *(
                (names.get(band, f"{band}%"), figure(given), figure(done), percent(weight / 100))
                for band, weight, given, done in counts
            ),
            (tr("All"), figure(assigned), figure(confirmed), ""),
            (tr("Weighted"), "", figure(weighted(counts)), ""),
        ]
        for at, texts in enumerate(columns):
            side = Qt.AlignmentFlag.AlignRight if at else Qt.AlignmentFlag.AlignLeft
            for line, text in enumerate(texts):
                grid.addWidget((label if at and line else caption)(text), line, at, side)
        grid.setColumnStretch(len(columns), 1)

"""An evaluation's chart, its figures for reading aloud, and how they were made."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QWidget

from assistant.model.evaluation import Evaluation, Metric
from assistant.workflow.evaluating.export import Inks, bar_chart
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.notes import Cautions
from assistant_ui.widgets.parts import STRETCH, column, label, refill
from assistant_ui.wording import figure

_MOST_ZOOM = 1.2
_TWO_COLUMNS = 780  # pixels


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.evaluation: Evaluation | None = None
        self.chart, self._notes = QSvgWidget(), column()
        self.chart.setAccessibleName(self.tr("The figures of each system"))
        self._key = label(tone="muted", wrap=True)
        self._signatures = label(tone="muted", face=small_font(), wrap=True)
        self._signatures.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(
            column(self.chart, self._key, self._notes, self._signatures, STRETCH, gap=10)
        )

    def present(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        key = self.tr(
            "Segments: {}. Terms: {}. ± and the lines give the 95% interval. A star marks a "
            "BLEU, chrF or TER that differs from the first system’s by more than chance (p < 0.05)."
        )
        self._key.setText(key.format(figure(evaluation.segments), figure(evaluation.terms)))
        self._signatures.setText("\n".join(dict.fromkeys(evaluation.signatures.values())))
        refill(self._notes, *[Cautions(evaluation.notes)] * bool(evaluation.notes))
        titles = self._titles()
        self.chart.setAccessibleDescription(
            "; ".join(
                f"{name}, {titles[metric]}: {found}"
                for name, own in evaluation.figures.items()
                for metric, found in own.items()
            )
        )
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._draw()

    def _titles(self) -> dict[Metric, str]:
        lower = self.tr("{} (lower is better)")
        return {m: lower.format(m.label) if m.is_better_lower else m.label for m in Metric} | {
            Metric.TERMS: self.tr("Term accuracy, %"),
            Metric.REUSABLE: self.tr("Reusable sentences, %"),
        }

    def _draw(self) -> None:
        if self.evaluation:
            inks = Inks(
                *(colour(name).name() for name in ("surface", "text", "hover", "selection"))
            )
            columns = 1 + (self.width() >= _TWO_COLUMNS)
            point = self.locale().decimalPoint()
            self.chart.load(bar_chart(self.evaluation, self._titles(), inks, columns, point))
            size = self.chart.sizeHint()
            size *= min(self.width() / size.width(), _MOST_ZOOM)
            self.chart.setMaximumWidth(size.width())
            self.chart.setMinimumWidth(1)
            self.chart.setFixedHeight(size.height())

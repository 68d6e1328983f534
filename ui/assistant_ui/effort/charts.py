"""The report's charts, drawn at the width that there is."""

from PySide6.QtCore import QDateTime, QEvent, QLocale
from PySide6.QtGui import QResizeEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QSizePolicy

from assistant.model.effort import EffortReport, Start, Sum
from assistant.model.segment import Origin
from assistant.workflow.effort.export import Inks, Legend, effort_chart
from assistant_ui.theme.colours import colour
from assistant_ui.wording import figure

_NARROWEST = 980  # pixels; below it the picture is scaled down


def measured(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else figure(value, decimals)


class Charts(QSvgWidget):
    def __init__(self) -> None:
        super().__init__()
        self._report: EffortReport | None = None
        self.setAccessibleName(self.tr("Effort by origin and over time"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, report: EffortReport) -> None:
        self._report = report
        names = self._legend(report).starts
        sums = [(names[start], own) for start, own in report.by_start.items()]
        sums += ((_moment(run.until), run) for run in report.over_time)
        self.setAccessibleDescription(" ".join(self._read_aloud(*named) for named in sums))
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._draw()

    def _read_aloud(self, name: str, own: Sum) -> str:
        figures = measured(own.words_an_hour), measured(own.keys_a_word, 1), measured(own.hter, 1)
        return self.tr("{}: {} words an hour, {} keys a word, HTER {}.").format(name, *figures)

    def _legend(self, report: EffortReport) -> Legend:
        tr = self.tr
        names = {
            Start(Origin.ENGINE, True): tr("Engine, learning on ({})"),
            Start(Origin.ENGINE): tr("Engine, learning off ({})"),
            Start(Origin.REPAIRED): tr("Repaired match ({})"),
            Start(Origin.MEMORY): tr("Exact match ({})"),
            Start(Origin.FILE): tr("From the file ({})"),
            Start(Origin.NONE): tr("No draft ({})"),
            Start(Origin.TRANSLATOR): tr("Earlier translation ({})"),
        }
        return Legend(
            (tr("Words an hour"), tr("Keys a word"), tr("HTER (lower is better)")),
            tr("By origin (segments)"),
            {s: names[s].format(figure(own.segments)) for s, own in report.by_start.items()},
            tr("Over time"),
            tr("Segments for each point: {}").format(figure(report.over_time[0].segments)),
            figure,
            _moment,
        )

    def _draw(self) -> None:
        if report := self._report:
            tones = ("surface", "text", "line", "selection", "accent")
            inks, width = Inks(*(colour(t).name() for t in tones)), max(self.width(), _NARROWEST)
            self.load(effort_chart(report, self._legend(report), inks, width))
            self.setFixedHeight(self.sizeHint().height() * self.width() // width)


def _moment(seconds: float) -> str:
    locale, moment = QLocale(), QDateTime.fromSecsSinceEpoch(int(seconds))
    time = locale.toString(moment.time(), QLocale.FormatType.ShortFormat)
    return f"{locale.toString(moment.date(), 'd MMM')} {time}"

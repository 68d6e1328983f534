"""The chart of words by band, with each band's weight beside its bar."""

from PySide6.QtCore import QLocale, QRectF, QRegularExpression, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLineEdit, QWidget

from assistant.model.analysis import Analysis, Band, Weights
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.parts import STRETCH, caption, label, row
from assistant_ui.wording import figure, percent

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_BAR_HEIGHT = 12
_SHADES = {
    Band.CONTEXT: ("good", 1.0),
    Band.EXACT: ("good", 0.75),
    Band.REPETITION: ("good", 0.5),
    Band.FROM_95: ("accent", 1.0),
    Band.FROM_85: ("accent", 0.85),
    Band.FROM_75: ("accent", 0.7),
    Band.FROM_50: ("accent", 0.55),
    Band.NEW: ("muted", 0.7),
}


def share(part: float, whole: int) -> str:
    """As a percentage, which is 0 only for nothing."""
    exact = part / max(whole, 1)
    return f"<{percent(0.01)}" if 0 < exact < 0.01 else percent(exact)


class Bar(QWidget):
    def __init__(self, band: Band) -> None:
        super().__init__()
        self._shade, self._length = _SHADES[band], 0.0
        self.setMinimumSize(60, _BAR_HEIGHT)

    def fill(self, length: float) -> None:
        self._length = length
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(0, (self.height() - _BAR_HEIGHT) / 2, self.width(), _BAR_HEIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("hover", 0.5))
            painter.drawRoundedRect(track, 3, 3)
            if self._length:
                track.setWidth(max(3, self._length * track.width()))
                painter.setBrush(colour(*self._shade))
                painter.drawRoundedRect(track, 3, 3)


class Figures:
    """The numbers of one line of the chart."""

    def __init__(self, face: QFont | None = None) -> None:
        self.words, self.weighted = _number("", face), _number("", face)
        self.share, self.segments = _number("muted"), _number("muted")

    def show(self, analysis: Analysis | None, weights: Weights, *bands: Band) -> None:
        texts = ["–"] * 4
        if analysis:
            words = sum(analysis.words[band] for band in bands)
            texts = [
                figure(words),
                share(words, analysis.words.total()),
                figure(sum(analysis.segments[band] for band in bands)),
                figure(round(analysis.weighted(weights, bands))),
            ]
        shown = (self.words, self.share, self.segments, self.weighted)
        for number, text in zip(shown, texts, strict=True):
            number.setText(text)


class Bands(QWidget):
    weighed = Signal()  # the user has changed a weight

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        names = (
            *(tr("Same context, 101%"), tr("Exact, 100%"), tr("Repetitions")),
            *(tr("95–99%"), tr("85–94%"), tr("75–84%"), tr("50–74%"), tr("New")),
        )
        self._weights: dict[Band, int] = {}
        self._bars = {band: Bar(band) for band in Band}
        self.figures = {band: Figures() for band in Band}
        self.total = Figures(font(strong=True))
        self.fields: dict[Band, QLineEdit] = {}

        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(7)
        grid.setColumnStretch(1, 1)
        grid.addWidget(caption(tr("Best match")), 0, 0)
        headings = (tr("Words"), tr("Share"), tr("Segments"), tr("Weight"), tr("Weighted"))
        for place, heading in enumerate(headings, 2):
            grid.addWidget(caption(heading), 0, place, _RIGHT)
            grid.setColumnMinimumWidth(place, self.fontMetrics().horizontalAdvance("000,000"))
        for line, (band, name) in enumerate(zip(Band, names, strict=True), 1):
            self.fields[band] = field = self._field(band, name)
            self._add(line, label(name), self.figures[band])
            grid.addWidget(self._bars[band], line, 1)
            grid.addLayout(row(STRETCH, field, label(QLocale().percent(), "muted"), gap=4), line, 5)
        rule = QFrame()
        rule.setProperty("kind", "foot")
        rule.setFixedHeight(4)
        grid.addWidget(rule, len(Band) + 1, 0, 1, -1)
        self._add(len(Band) + 2, label(tr("Total"), face=font(strong=True)), self.total)

    @property
    def weights(self) -> Weights:
        return dict(self._weights)

    def weigh(self, weights: Weights) -> None:
        self._weights = dict(weights)
        for band, field in self.fields.items():
            field.setText(str(weights[band]))

    def describe(self, analysis: Analysis | None) -> None:
        for band, figures in self.figures.items():
            figures.show(analysis, self._weights, band)
            words = analysis.words if analysis else None
            self._bars[band].fill(words[band] / max(words.total(), 1) if words else 0)
        self.total.show(analysis, self._weights, *Band)

    def _add(self, line: int, name: QLabel, figures: Figures) -> None:
        cells = {0: name, 2: figures.words, 3: figures.share, 4: figures.segments}
        for place, cell in (cells | {6: figures.weighted}).items():
            self._grid.addWidget(cell, line, place)

    def _field(self, band: Band, name: str) -> QLineEdit:
        field = QLineEdit(alignment=_RIGHT)
        field.setAcceptDrops(False)
        field.setAccessibleName(self.tr("Weight in per cent: {}").format(name))
        field.setValidator(QRegularExpressionValidator(QRegularExpression("100|[0-9]{0,2}"), field))
        metrics = field.fontMetrics()
        field.setFixedSize(metrics.horizontalAdvance("100") + 28, metrics.height() + 10)
        field.setStyleSheet("padding-top: 0; padding-bottom: 0;")
        field.textEdited.connect(lambda text: self._take(band, text))
        field.editingFinished.connect(lambda: field.setText(str(self._weights[band])))
        return field

    def _take(self, band: Band, text: str) -> None:
        if text:
            self._weights[band] = int(text)
            self.weighed.emit()


def _number(tone: str, face: QFont | None = None) -> QLabel:
    number = label("", tone, face)
    number.setAlignment(_RIGHT)
    return number

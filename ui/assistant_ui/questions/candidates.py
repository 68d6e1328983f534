"""The numbered candidates under the answer field."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.question import Candidate
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font, small_font
from assistant_ui.widgets.entries import Index, paint_backing, write
from assistant_ui.widgets.parts import tooltip
from assistant_ui.wording import provenance_name


class CandidateList(QListWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.candidates: Sequence[Candidate] = ()
        self.setAccessibleName(self.tr("Candidates"))
        self.setProperty("kind", "rows")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the answer field has its keys
        self.setMouseTracking(True)
        self.setMinimumHeight(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self))
        self.clicked.connect(lambda index: self.picked.emit(self.candidates[index.row()].text))

    def list(self, candidates: Sequence[Candidate]) -> None:
        self.clear()
        self.candidates = candidates
        for number, candidate in enumerate(candidates, 1):
            self.addItem(f"{number}: {candidate.text}, {provenance_name(candidate)}")
            self.item(number - 1).setToolTip(tooltip(candidate.text))
        self.setMaximumHeight(max(len(candidates) * self.sizeHintForRow(0), 1))

    def mark(self, text: str) -> None:
        self.setCurrentRow(next((n for n, c in enumerate(self.candidates) if c.text == text), -1))


class _Painter(QStyledItemDelegate):
    def __init__(self, candidates: CandidateList) -> None:
        super().__init__(candidates)
        self._list = candidates

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, option.fontMetrics.height() + 15)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        candidate, rect = self._list.candidates[index.row()], option.rect.adjusted(7, 0, -9, 0)
        painter.save()
        paint_backing(painter, option)
        key = QRect(rect.left(), rect.center().y() - 9, 20, 20)
        painter.setPen(colour("outline"))
        painter.setBrush(colour("surface"))
        painter.drawRoundedRect(key.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        write(
            painter,
            key,
            str(index.row() + 1),
            small_font(strong=True),
            "text",
            Qt.AlignmentFlag.AlignHCenter,
        )
        provenance = provenance_name(candidate)
        write(painter, rect, provenance, small_font(), "muted", Qt.AlignmentFlag.AlignRight)
        rect.adjust(30, 0, -painter.fontMetrics().horizontalAdvance(provenance) - 8, 0)
        write(painter, rect, candidate.text, reading_font(), "text")
        painter.restore()

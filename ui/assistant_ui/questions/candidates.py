"""The numbered candidates under the answer field."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.question import Candidate
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import reading_font, small_font
from assistant_ui.widgets.entries import Index, paint_backing, write
from assistant_ui.wording import provenance_name

_TEXT_LEFT = 37
_TEXT_TOP = 3
_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignAbsolute.value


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
        self._fit()

    def mark(self, text: str) -> None:
        self.setCurrentRow(next((n for n, c in enumerate(self.candidates) if c.text == text), -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        self.doItemsLayout()
        self.setMaximumHeight(max(sum(map(self.sizeHintForRow, range(self.count()))), 1))


class _Painter(QStyledItemDelegate):
    def __init__(self, candidates: CandidateList) -> None:
        super().__init__(candidates)
        self._list = candidates

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Candidates wrap, since long ones often differ only at the end."""
        candidate = self._list.candidates[index.row()]
        room = _text_room(QRect(0, 0, self._list.viewport().width(), 0), candidate)
        text = QFontMetrics(reading_font()).boundingRect(room, _WRAPPED, candidate.text)
        return QSize(1, text.height() + 2 * _TEXT_TOP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        candidate, rect = self._list.candidates[index.row()], option.rect.adjusted(7, 0, -9, 0)
        rect.setHeight(QFontMetrics(reading_font()).height() + 2 * _TEXT_TOP)  # the first line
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
        painter.setFont(reading_font())
        painter.setPen(colour("text"))
        painter.drawText(_text_room(option.rect, candidate), _WRAPPED, candidate.text)
        painter.restore()


def _text_room(row: QRect, candidate: Candidate) -> QRect:
    aside = QFontMetrics(small_font()).horizontalAdvance(provenance_name(candidate))
    return row.adjusted(_TEXT_LEFT, _TEXT_TOP, -aside - 17, 0)

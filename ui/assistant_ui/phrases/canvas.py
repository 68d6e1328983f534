"""The boxes on screen: which are chosen, and what the mouse and the arrows ask for."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.workflow.phrasing.board import Board
from assistant.workflow.phrasing.cutting import phrased
from assistant_ui.phrases.chart import SOURCE, TARGET, Chart, Place
from assistant_ui.theme.colours import colour
from assistant_ui.wording import quoted

_Key = Qt.Key


class Canvas(QWidget):
    """Each row has a chosen box. Moving in the translation takes the source's choice along."""

    looked_at = Signal(QRectF)
    chose = Signal()
    linked = Signal(int, int)  # or unlinked: a source phrase and a box
    dropped = Signal(int, int)  # a box, and its new place
    opened = Signal()  # the chosen box is to be edited
    added = Signal(int)  # one is wanted there

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages = languages
        self.chosen, self.row = [0, 0], TARGET
        self._pressed: QPointF | None = None
        self._pulled: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("The phrases of the segment"))
        self.present(Board.of("", phrased("", Draft("")), (), languages.target))

    @property
    def board(self) -> Board:
        return self.chart.board

    def present(self, board: Board) -> None:
        self.chart = Chart(board, self._languages, self.height())
        self.chart.spread_over(self.width())
        self.setMinimumSize(self.chart.width, self.chart.least_height)
        rows = zip(self.chosen, self.chart.rects, strict=True)
        self.chosen = [max(min(at, len(rects) - 1), 0) for at, rects in rows]
        self.update()

    def choose(self, row: int, at: int, *, takes_along: bool = True) -> None:
        if not (rects := self.chart.rects[row]):
            return
        self.row, self.chosen[row] = row, max(min(at, len(rects) - 1), 0)
        if (
            row == TARGET
            and takes_along
            and (sources := self.board.boxes[self.chosen[row]].sources)
        ):
            self.chosen[SOURCE] = min(sources)
        self.setAccessibleDescription(said := self.spoken())
        if self.hasFocus() and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, said))
        self.looked_at.emit(rects[self.chosen[row]])
        self.chose.emit()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("surface"))
            self.chart.paint(painter, self.chosen, self.row if self.hasFocus() else None)
            if self._pulled is not None:
                start = Place(self.row, self.chosen[self.row])
                self.chart.paint_pull(painter, start, self._pulled, self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.board)

    def focusInEvent(self, event: QEvent) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at, way = self.chosen[self.row], -1 if self.chart.is_mirrored else 1
        places: dict[int, Place] = {
            _Key.Key_Left: Place(self.row, at - way),
            _Key.Key_Right: Place(self.row, at + way),
            _Key.Key_Home: Place(self.row, 0),
            _Key.Key_End: Place(self.row, len(self.chart.rects[self.row])),
            _Key.Key_Up: Place(SOURCE, self.chosen[SOURCE]),
            _Key.Key_Down: Place(TARGET, self.chosen[TARGET]),
        }
        if place := places.get(event.key()):
            self.choose(*place, takes_along=place.row == self.row)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if place := self.chart.box_at(event.position()):
            self.choose(*place)
            self._pressed = event.position()
        elif link := self.chart.link_at(event.position()):
            self.chosen[SOURCE] = link[SOURCE]
            self.choose(TARGET, link[TARGET], takes_along=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and event.buttons() & Qt.MouseButton.LeftButton:
            distance = (event.position() - self._pressed).manhattanLength()
            if self._pulled is not None or distance >= QApplication.startDragDistance():
                self._pulled = event.position()
                self.looked_at.emit(QRectF(self._pulled, self._pulled))
                self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, self._pressed, self._pulled = self._pulled, None, None
        self.update()
        if point is None:
            return
        at, end = self.chosen[self.row], self.chart.box_at(point)
        if end and end.row != self.row:
            self.chosen[end.row] = end.at
            self.linked.emit(*self.chosen)
        elif self.row == self.chart.row_at(point) == TARGET:
            gap = self.chart.gap_at(point)
            self.dropped.emit(at, gap - (gap > at))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if place := self.chart.box_at(point):
            self.choose(*place)
            self.opened.emit()
        elif link := self.chart.link_at(point):
            self.linked.emit(*link)
        elif self.chart.row_at(point) == TARGET:
            self.added.emit(self.chart.gap_at(point))

    def spoken(self) -> str:
        """The chosen phrase and its links."""
        board, at = self.board, self.chosen[self.row]
        if not self.chart.rects[self.row]:
            return ""
        sources = [span.of(board.source) for span in board.sources]
        if self.row == SOURCE:
            words, others = sources[at], [box.text for box in board.boxes if at in box.sources]
        elif tag := board.boxes[at].tag:
            return self.tr("Tag {}, {}").format(tag.id, tag.label)
        else:
            words, others = board.boxes[at].text, [sources[n] for n in board.boxes[at].sources]
        said = self.tr("“{}” is linked with {}") if others else self.tr("“{}” is not linked")
        said = said.format(words, quoted(*others))
        is_done = self.row == TARGET and board.boxes[at].is_done
        return self.tr("{}, and done").format(said) if is_done else said

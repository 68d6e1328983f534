"""A phrase in its sentences, each with its draft, which changes as answers come in."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMargins, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.question import Occurrence
from assistant.model.text import Text
from assistant.workflow import marks
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.soon import Soon
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.widgets.entries import Index, write
from assistant_ui.widgets.lazy_table import LazyTable

_PADDING = QMargins(46, 9, 8, 9)
_BETWEEN = 3
_ROOT = QModelIndex()


class Contexts(LazyTable):
    chosen_changed = Signal()
    finished = Signal()  # choosing occurrences
    jumped = Signal(int)

    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live, self._job = live, live.job
        self.occurrences: Sequence[Occurrence] = ()
        self.chosen: set[Occurrence] | None = None  # None while the answer is for everywhere
        self._laid_out: dict[Occurrence, tuple[Passage, Passage]] = {}
        self._model, self._refit = _Model(self), Soon(self, self._repaint)
        self.setProperty("kind", "rows")
        self.setAccessibleName(self.tr("Occurrences"))
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().sectionResized.connect(lambda *_: self.fit())
        self.clicked.connect(self._toggle)
        self.doubleClicked.connect(self._activate)
        self.fitted.connect(self._want)
        live.changed.connect(self._refresh)

    def list(self, occurrences: Sequence[Occurrence]) -> None:
        self._model.beginResetModel()
        self.occurrences, self._laid_out = occurrences, {}
        self._model.endResetModel()
        self.scrollToTop()
        self.fit()

    def choose(self, chosen: set[Occurrence] | None) -> None:
        self.chosen = chosen
        self.viewport().update()
        self.chosen_changed.emit()

    def passages(self, row: int) -> tuple[Passage, Passage]:
        occurrence = self.occurrences[row]
        if occurrence not in self._laid_out:
            self._laid_out[occurrence] = context_passages(self._live, occurrence)
        return self._laid_out[occurrence]

    def height_of(self, row: int) -> int:
        width = self.columnWidth(0) - _PADDING.left() - _PADDING.right()
        heights = (passage.height(max(width, 20)) for passage in self.passages(row))
        return sum(heights) + _BETWEEN + _PADDING.top() + _PADDING.bottom()

    def forget(self) -> None:
        self._laid_out = {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.chosen is None:
            self._activate(self.currentIndex())
        else:
            self.finished.emit()

    def _toggle(self, index: QModelIndex) -> None:
        if self.chosen is not None and index.isValid():
            self.choose(self.chosen ^ {self.occurrences[index.row()]})

    def _activate(self, index: QModelIndex) -> None:
        if self.chosen is None and index.isValid():
            self.jumped.emit(self.occurrences[index.row()].segment)

    def _want(self) -> None:
        self._live.background.want([self.occurrences[row].segment for row in self.rows_in_view()])
        self._live.wake()

    def _refresh(self, change: Change) -> None:
        kept = {o: laid for o, laid in self._laid_out.items() if o.segment not in change.segments}
        if len(kept) < len(self._laid_out):
            self._laid_out = kept
            self._refit.ask()

    def _repaint(self) -> None:
        self.fit()
        self.viewport().update()


def context_passages(live: LiveJob, occurrence: Occurrence) -> tuple[Passage, Passage]:
    """The sentence and its translation, without tags, with the phrase marked in both."""
    job, (number, span) = live.job, occurrence
    segment, found = job.segment(number), marks.verdict(job, number)
    in_target = [Highlight(placed.target, highlights.answered()) for placed in found.obeyed]
    look = highlights.asked()
    if any(c.span.overlaps(span) for c in found.broken):
        look = highlights.flagged()
    elif job.rulebook.is_decided(Occurrence(number, span)):
        look = highlights.answered()
    elif rendered := marks.rendered_at(job, number, span):
        in_target.insert(0, Highlight(rendered, look))
    target = segment.target.plain if segment.target else "…"
    return (
        Passage(Text(segment.source.plain), job.languages.source, [Highlight(span, look)]),
        Passage(Text(target), job.languages.target, in_target),
    )


class _Model(QAbstractListModel):
    def __init__(self, contexts: Contexts) -> None:
        super().__init__(contexts)
        self._contexts = contexts

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._contexts.occurrences)

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers."""
        chosen = self._contexts.chosen
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return "\n".join(passage.text.plain for passage in self._contexts.passages(index.row()))
        if role == Qt.ItemDataRole.CheckStateRole and chosen is not None:
            is_chosen = self._contexts.occurrences[index.row()] in chosen
            return Qt.CheckState.Checked if is_chosen else Qt.CheckState.Unchecked
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, contexts: Contexts) -> None:
        super().__init__(contexts)
        self._contexts = contexts

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        contexts, rect = self._contexts, option.rect
        occurrence, (source, target) = (
            contexts.occurrences[index.row()],
            contexts.passages(index.row()),
        )
        painter.save()
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(rect, colour("current"))
            painter.fillRect(rect.left(), rect.top(), 2, rect.height(), colour("accent"))
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
        text = rect - _PADDING
        gutter = QRect(rect.left() + 6, text.top(), _PADDING.left() - 8, 23)
        write(painter, gutter, str(occurrence.segment), small_font(), "muted")
        source.paint(painter, text)
        text.setTop(text.top() + source.height(text.width()) + _BETWEEN)
        target.paint(painter, text, "muted")
        if contexts.chosen is not None:
            _paint_box(
                painter,
                QRect(gutter.left(), gutter.bottom() + 6, 17, 17),
                occurrence in contexts.chosen,
            )
        painter.restore()


def _paint_box(painter: QPainter, box: QRect, is_ticked: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour("primary" if is_ticked else "muted"))
    painter.setBrush(colour("primary" if is_ticked else "surface"))
    painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    if is_ticked:
        paint_icon(painter, box, "tick", "text")

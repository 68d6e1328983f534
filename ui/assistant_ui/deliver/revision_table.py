"""A row for each segment that the reviser touched: what differs, and whether to take it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMargins, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from assistant.model.document import LanguagePair
from assistant.model.revision import Amendment, Caution, Outcome
from assistant.model.text import Text
from assistant.workflow.revision.returning import differences
from assistant_ui.text.comparison import comparison
from assistant_ui.text.passage import Passage
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.widgets.entries import Index, write
from assistant_ui.widgets.lazy_table import LazyTable
from assistant_ui.wording import language_name

_NUMBER, _SOURCE, _TARGET, _OUTCOME = range(4)
_PADDING = QMargins(10, 8, 10, 8)
_GAP = 4
_USUAL_ROW = 84
_ROOT = QModelIndex()

Lines = list[tuple[Passage, str]]  # each with its tone


class RevisionTable(LazyTable):
    toggled = Signal()

    def __init__(self, amendments: Sequence[Amendment], languages: LanguagePair) -> None:
        super().__init__()
        self.amendments, self._languages = amendments, languages
        self.taken = {a.segment.number for a in amendments if a.is_taken_by_default}
        self._laid_out: dict[int, dict[int, Lines]] = {}
        self.setProperty("kind", "grid")
        self.setAccessibleName(self.tr("The reviser’s changes"))
        self.setModel(_Rows(self, (self.tr("Take"), *map(language_name, languages), "")))
        self.setItemDelegate(_Painter(self))
        header = self.horizontalHeader()
        header.setFont(small_font(strong=True))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        for column in (_SOURCE, _TARGET):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_NUMBER, 84)
        header.resizeSection(_OUTCOME, 130)
        header.sectionResized.connect(lambda *_: self.fit())
        self.clicked.connect(lambda index: self._toggle() if index.column() == _NUMBER else None)
        self.setCurrentIndex(self.model().index(0, _NUMBER))

    def wanted_height(self) -> int:
        return _USUAL_ROW * (len(self.amendments) + 1)

    def take_all(self, takes: bool) -> None:
        self.taken = {a.segment.number for a in self.amendments if takes and a.can_be_taken}
        self._show_choice()

    def outcome_name(self, amendment: Amendment) -> str:
        return {
            Outcome.CHANGED: self.tr("Changed"),
            Outcome.CONFLICT: self.tr("Conflict"),
            Outcome.LOCKED: self.tr("Locked"),
            Outcome.CONFIRMED: self.tr("Confirmed"),
            Outcome.COMMENTED: self.tr("Comment"),
        }[amendment.outcome]

    def lines(self, row: int, column: int) -> Lines:
        if row not in self._laid_out:
            amendment = self.amendments[row]
            source = Passage(amendment.segment.source, self._languages.source)
            self._laid_out[row] = {_SOURCE: [(source, "text")], _TARGET: self._change(amendment)}
        return self._laid_out[row][column]

    def remarks(self, amendment: Amendment) -> list[str]:
        remarks = []
        if amendment.outcome is Outcome.CONFLICT:
            remarks.append(self.tr("You changed it too, after it was sent."))
        if amendment.has_damaged_tags:
            remarks.append(self.tr("Tags were damaged: check them afterwards."))
        if amendment.caution:
            remarks.append(self._caution_name(amendment.caution))
        return remarks + [": ".join(filter(None, (c.author, c.text))) for c in amendment.comments]

    def height_of(self, row: int) -> int:
        def height(column: int) -> int:
            width = max(self.columnWidth(column) - _PADDING.left() - _PADDING.right(), 20)
            return sum(passage.height(width) + _GAP for passage, _ in self.lines(row, column))

        outcome = 2 * self.fontMetrics().height() if self.amendments[row].author else 0
        return max(height(_SOURCE), height(_TARGET), outcome) + _PADDING.top() + _PADDING.bottom()

    def forget(self) -> None:
        self._laid_out = {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # for the dialog
        else:
            super().keyPressEvent(event)

    def _caution_name(self, caution: Caution) -> str:
        return {
            Caution.JOINED: self.tr("Joined to the sentence beside it: confirm it again."),
            Caution.EXTENDED: self.tr("A sentence was added: confirm it again."),
            Caution.REWRITTEN: self.tr("Rewritten entirely: confirm it again."),
        }[caution]

    def _toggle(self) -> None:
        if (amendment := self.amendments[self.currentIndex().row()]).can_be_taken:
            self.taken ^= {amendment.segment.number}
            self._show_choice()

    def _show_choice(self) -> None:
        self.viewport().update()
        self.toggled.emit()

    def _change(self, amendment: Amendment) -> Lines:
        ours, theirs = amendment.segment.target or Text(""), amendment.target
        language = self._languages.target
        if theirs is None or theirs == ours:
            lines = [(Passage(ours, language), "text")]
        elif differing := differences(ours.plain, theirs.plain, language):
            lines = [(comparison(ours.plain, theirs.plain, differing, language), "text")]
        else:
            remark = Passage(Text(self.tr("Only tags or spaces differ.")), "en")
            lines = [(Passage(theirs, language), "text"), (remark, "muted")]
        return lines + [(Passage(Text(text), "en"), "muted") for text in self.remarks(amendment)]


class _Rows(QAbstractTableModel):
    def __init__(self, table: RevisionTable, headings: Sequence[str]) -> None:
        super().__init__(table)
        self._table, self._headings = table, headings

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.amendments)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_asked = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._headings[section] if is_asked else None

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers."""
        table, amendment = self._table, self._table.amendments[index.row()]
        segment = amendment.segment
        if role == Qt.ItemDataRole.CheckStateRole and amendment.can_be_taken:
            return (
                Qt.CheckState.Checked if segment.number in table.taken else Qt.CheckState.Unchecked
            )
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        target = (amendment.target or segment.target or Text("")).plain
        outcome = " ".join([table.outcome_name(amendment), *table.remarks(amendment)])
        return (segment.number, segment.source.plain, target, outcome)[index.column()]


class _Painter(QStyledItemDelegate):
    def __init__(self, table: RevisionTable) -> None:
        super().__init__(table)
        self._table = table

    def editorEvent(self, *_: object) -> bool:
        return False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, rect = self._table, option.rect
        amendment, inside = table.amendments[index.row()], rect - _PADDING
        line = QRect(inside.left(), inside.top(), inside.width(), 22)
        painter.save()
        if index.row() == table.currentIndex().row():
            painter.fillRect(rect, colour("current"))
            if index.column() == _NUMBER and table.hasFocus():
                painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        if index.column() == _NUMBER:
            number = amendment.segment.number
            write(painter, line.adjusted(24, 0, 10, 0), str(number), small_font(), "muted")
            if amendment.can_be_taken:
                _paint_tick(
                    painter, QRect(line.left(), line.top() + 3, 16, 16), number in table.taken
                )
        elif index.column() == _OUTCOME:
            is_disputed = amendment.outcome in (Outcome.CONFLICT, Outcome.LOCKED)
            face, tone = small_font(strong=is_disputed), "bad" if is_disputed else "muted"
            write(painter, line, table.outcome_name(amendment), face, tone)
            write(painter, line.translated(0, 16), amendment.author, small_font(), "muted")
        else:
            for passage, tone in table.lines(index.row(), index.column()):
                passage.paint(painter, inside, tone)
                inside.translate(0, passage.height(inside.width()) + _GAP)
        painter.restore()


def _paint_tick(painter: QPainter, box: QRect, is_ticked: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour("accent" if is_ticked else "muted")))
    painter.setBrush(colour("accent" if is_ticked else "surface"))
    painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    if is_ticked:
        paint_icon(painter, box.adjusted(1, 1, -1, -1), "check", "surface")

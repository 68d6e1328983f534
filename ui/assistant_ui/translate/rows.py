"""The grid's rows: a model over the job, laid out when they come into view."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, QTimer, Signal

from assistant.model.errors import InputError
from assistant.model.filter import Side
from assistant.model.finding import Finding
from assistant.model.segment import Segment
from assistant.model.text import Text
from assistant.workflow.checking.checking import checker
from assistant.workflow.job import Job
from assistant.workflow.marks import Marks, marks
from assistant.workflow.preferences import is_right_to_left
from assistant.workflow.searching import Search
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage
from assistant_ui.widgets.entries import Index
from assistant_ui.wording import counted, language_name, origin_name, status_name

_PATIENCE = 0.002  # seconds that a pattern may take to be highlighted
_KEPT_ROWS = 120
_MARKING = 0.008  # seconds of it between two events
_GAP_MS = 10
_UNMARKED = Marks((), (), (), (), (), (), (), None, ())
_ROOT = QModelIndex()


class Column(IntEnum):
    NUMBER = 0
    SOURCE = 1
    TARGET = 2
    STATUS = 3


@dataclass(frozen=True)
class Row:
    segment: Segment
    marks: Marks
    source: Passage
    target: Passage
    is_outdated: bool  # a draft that is being redone
    is_repeated: bool
    check: Callable[[], list[Finding]]

    @cached_property
    def findings(self) -> list[Finding]:
        """Too slow for a screenful at once: the painter goes through `Flags`."""
        return [] if self.segment.locked else self.check()


class Rows(QAbstractTableModel):
    sketched = Signal()  # some that were shown without their marks should be asked for again

    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self._job = job
        self.numbers: Sequence[int] = range(1, len(job.segments) + 1)  # of the segments shown
        self.search, self.side = Search(), Side.BOTH  # what is highlighted
        self._laid_out: dict[int, Row] = {}
        self._sketches: dict[int, Row] = {}
        self._spent, self._has_sketched = 0.0, False
        self._turn = QTimer(self, singleShot=True, interval=_GAP_MS)
        self._turn.timeout.connect(self._begin_turn)
        self._headings = ("#", *map(language_name, job.languages), self.tr("Status"))
        sides = zip((Column.SOURCE, Column.TARGET), job.languages, strict=True)
        self._right_to_left = {column for column, language in sides if is_right_to_left(language)}

    @property
    def is_narrow(self) -> bool:
        return not isinstance(self.numbers, range)

    def index_of(self, number: int) -> int:
        """Its row, or that of the next one shown."""
        return bisect_left(self.numbers, number)

    def narrow(self, numbers: Sequence[int] | None) -> None:
        self.beginResetModel()
        self.numbers = range(1, len(self._job.segments) + 1) if numbers is None else list(numbers)
        self.endResetModel()

    def admit(self, number: int) -> None:
        index = self.index_of(number)
        if number not in self.numbers[index : index + 1]:
            self.beginInsertRows(_ROOT, index, index)
            self.numbers = [*self.numbers[:index], number, *self.numbers[index:]]
            self.endInsertRows()

    def row(self, number: int) -> Row:
        row = self._laid_out.pop(number, None) or self._lay_out(number)
        self._laid_out[number] = row
        if len(self._laid_out) > _KEPT_ROWS:
            del self._laid_out[next(iter(self._laid_out))]
        return row

    def shown(self, number: int) -> Row:
        """Without its marks if time is short: a new screenful takes too long to search at once."""
        if number in self._laid_out:
            return self.row(number)
        if not self._turn.isActive():
            self._turn.start()
        if self._spent < _MARKING:
            start, row = time.perf_counter(), self.row(number)
            self._spent += time.perf_counter() - start
            return row
        self._has_sketched = True
        if number not in self._sketches:
            self._sketches[number] = self._lay_out(number, is_sketch=True)
        return self._sketches[number]

    def close(self) -> None:
        self._turn.stop()

    def forget(self, numbers: frozenset[int] | None = None) -> None:
        self._sketches.clear()
        self._laid_out = {
            n: row for n, row in self._laid_out.items() if numbers is not None and n not in numbers
        }

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._headings[section]
        if role == Qt.ItemDataRole.TextAlignmentRole and section in self._right_to_left:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers: the cells are painted from `row`."""
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleDescriptionRole):
            return None
        segment = self._job.segment(self.numbers[index.row()])
        if role != Qt.ItemDataRole.DisplayRole:
            return origin_name(segment.origin) if index.column() == Column.STATUS else None
        target = segment.target.plain if segment.target else ""
        status = status_name(segment)
        if segment.notes:
            notes = counted(len(segment.notes), self.tr("{} note"), self.tr("{} notes"))
            status = f"{status}, {notes}"
        return (segment.number, segment.source.plain, target, status)[index.column()]

    def _begin_turn(self) -> None:
        has_sketched, self._spent, self._has_sketched = self._has_sketched, 0.0, False
        if has_sketched:
            self.sketched.emit()
        else:
            self._sketches.clear()

    def _lay_out(self, number: int, *, is_sketch: bool = False) -> Row:
        job = self._job
        segment, found = job.segment(number), _UNMARKED if is_sketch else marks(job, number)
        source, target = segment.source, segment.target or Text("")
        in_source, in_target = highlights.in_source(found), highlights.in_target(found)
        if not is_sketch:
            in_source += self._sought(source, Side.SOURCE)
            in_target += self._sought(target, Side.TARGET)
        return Row(
            segment,
            found,
            Passage(source, job.languages.source, in_source),
            Passage(target, job.languages.target, in_target),
            not is_sketch and job.is_outdated(number),
            job.is_repeated(number),
            partial(checker(job).findings, number),
        )

    def _sought(self, text: Text, side: Side) -> list[Highlight]:
        with suppress(InputError):
            if self.search.text and self.side in (side, Side.BOTH):
                spans = self.search.spans(text.plain, _PATIENCE)
                return [Highlight(span, highlights.asked()) for span in spans]
        return []

"""The grid's rows: a model over the job, laid out when they come into view."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from assistant.model.draft import ConstraintKind
from assistant.model.segment import Segment
from assistant.model.text import Text
from assistant.workflow.job import Job
from assistant.workflow.marks import Marks, marks
from assistant.workflow.preferences import is_right_to_left, language_name
from assistant_ui.text import highlights
from assistant_ui.text.passage import Passage
from assistant_ui.widgets.entries import Index
from assistant_ui.wording import counted, status_name

_KEPT_ROWS = 300
_ROOT = QModelIndex()


class Column(IntEnum):
    NUMBER = 0
    SOURCE = 1
    TARGET = 2
    STATUS = 3


@dataclass(frozen=True, slots=True)
class Row:
    segment: Segment
    marks: Marks
    source: Passage
    target: Passage
    flags: list[str]
    is_outdated: bool  # a draft that is being redone


class Rows(QAbstractTableModel):
    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self._job = job
        self._laid_out: dict[int, Row] = {}
        self._headings = ("#", *map(language_name, job.languages), self.tr("Status"))
        sides = zip((Column.SOURCE, Column.TARGET), job.languages, strict=True)
        self._right_to_left = {column for column, language in sides if is_right_to_left(language)}

    def row(self, number: int) -> Row:
        row = self._laid_out.pop(number, None) or self._lay_out(number)
        self._laid_out[number] = row
        if len(self._laid_out) > _KEPT_ROWS:
            del self._laid_out[next(iter(self._laid_out))]
        return row

    def forget(self, numbers: frozenset[int] | None = None) -> None:
        self._laid_out = {
            n: row for n, row in self._laid_out.items() if numbers is not None and n not in numbers
        }

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._job.segments)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._headings[section]
        if role == Qt.ItemDataRole.TextAlignmentRole and section in self._right_to_left:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        """For screen readers: the cells are painted from `row`."""
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        segment = self._job.segments[index.row()]
        target = segment.target.plain if segment.target else ""
        status = status_name(segment)
        if segment.notes:
            notes = counted(len(segment.notes), self.tr("{} note"), self.tr("{} notes"))
            status = f"{status}, {notes}"
        return (segment.number, segment.source.plain, target, status)[index.column()]

    def _lay_out(self, number: int) -> Row:
        segment, found = self._job.segment(number), marks(self._job, number)
        source, target = self._job.languages
        return Row(
            segment,
            found,
            Passage(segment.source, source, highlights.in_source(found)),
            Passage(segment.target or Text(""), target, highlights.in_target(found)),
            self._flags(segment, found),
            self._job.is_outdated(number),
        )

    def _flags(self, segment: Segment, found: Marks) -> list[str]:
        source = segment.source.plain
        wordings = {
            ConstraintKind.ANSWER: self.tr("Does not follow your answer “{}” for “{}”."),
            ConstraintKind.TERM: self.tr("Lacks the term “{}” for “{}”."),
        }
        flags = [wordings[c.kind].format(c.targets[0], c.span.of(source)) for c in found.broken]
        flags += [
            self.tr("“{}” is a forbidden term.").format(span.of(segment.target.plain))
            for span in found.forbidden
            if segment.target
        ]
        if found.omitted:
            words = " … ".join(span.of(source) for span in found.omitted)
            flags.append(self.tr("The draft may leave out “{}”.").format(words))
        reuse = self._job.reuse(segment.number)
        if reuse and reuse.conflicts and not segment.is_protected:
            flags.append(self.tr("The memories translate this source in more than one way."))
        if found.missing_tags:
            one, many = self.tr("{} tag is missing."), self.tr("{} tags are missing.")
            flags.append(counted(len(found.missing_tags), one, many))
        return flags

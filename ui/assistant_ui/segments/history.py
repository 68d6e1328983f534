"""A segment's earlier translations, any of which can be brought back."""

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from assistant.model.edit import EditKind, Version
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from assistant.workflow.versions import milestones, redline, restore
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.changes import ChangeList, Line
from assistant_ui.text.comparison import marked
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import column, frame


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, live: LiveJob, number: int) -> None:
        super().__init__(parent, self.tr("History of segment {}").format(number), 760)
        self._live, self._number, job = live, number, live.job
        self.versions = milestones(job, number)[::-1]
        self.changes = ChangeList(self.tr("Versions, the latest first"), 190)
        self.changes.setFixedHeight(300)
        self._fault = Note("bad")
        self._restore = self.add_accept(self.tr("Restore"))
        self.add_cancel(self.tr("Close"))
        source = Passage(job.segment(number).source, job.languages.source).excerpt(0, 240)
        listing = frame("card", column(self.changes, margins=4))
        self.lay_out(PassageLabel(source), self._fault, listing)
        self.changes.selectionModel().currentRowChanged.connect(self._offer)
        self.changes.doubleClicked.connect(self.accept)
        self.changes.list(len(self.versions), self._line)
        self.changes.setFocus()

    def accept(self) -> None:
        job, version = self._live.job, self.versions[self.changes.currentIndex().row()]
        if self._live.do(lambda: restore(job, self._number, version), self._fault.say):
            super().accept()

    def _offer(self) -> None:
        segment = self._live.job.segment(self._number)
        made = self.versions[self.changes.currentIndex().row()].translation
        is_other = made.target != segment.target if made else segment.is_protected
        self._restore.setEnabled(is_other and not segment.locked)

    def _line(self, index: int) -> Line:
        version, language = self.versions[index], self._live.job.languages.target
        new = version.translation.target if version.translation else Text("")
        earlier = (v.translation.target for v in self.versions[index + 1 :] if v.translation)
        old = next(earlier, Text("")).plain
        passage = Passage(new, language)
        if old and new.plain and old != new.plain:
            passage = marked(redline(old, new.plain), language)
        moment = QDateTime.fromSecsSinceEpoch(int(version.time))
        time = QLocale().toString(moment, QLocale.FormatType.ShortFormat) * bool(version.time)
        return Line(*self._look(version), self._name(version), time, passage, new.plain)

    def _look(self, version: Version) -> tuple[str, str]:
        if not version.translation or version.translation.status is Status.DRAFT:
            return "engine", "muted"
        is_confirmed = version.translation.status is Status.CONFIRMED
        return ("confirmed", "good") if is_confirmed else ("edited", "accent")

    def _name(self, version: Version) -> str:
        if not version.translation:
            return self.tr("Left to the machine")
        if version.kind is EditKind.CONFIRM and version.translation.origin is Origin.REPETITION:
            return self.tr("From a repetition")
        return {
            EditKind.IMPORT: self.tr("From the file"),
            EditKind.CARRY: self.tr("From the earlier version"),
            EditKind.RELEASE: self.tr("Draft"),
            EditKind.TYPE: self.tr("Typed"),
            EditKind.CONFIRM: self.tr("Confirmed"),
            EditKind.REVISE: self.tr("Revised"),
            EditKind.SPLIT: self.tr("Split"),
            EditKind.MERGE: self.tr("Merged"),
            EditKind.UNDO: self.tr("Undone"),
            EditKind.REDO: self.tr("Redone"),
        }.get(version.kind, self.tr("Changed"))

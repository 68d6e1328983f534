"""The reviser's changes, to look through before any is applied."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from assistant.model.document import LanguagePair
from assistant.model.revision import Outcome, Revision
from assistant_ui.deliver.revision_table import RevisionTable
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Cautions
from assistant_ui.widgets.parts import STRETCH, button, column, frame, label, row
from assistant_ui.wording import counted

_WIDTH = 1040
_AROUND_TABLE = 270  # the dialog's other parts, and the window's edges
_LEAST_TABLE = 150


class RevisionDialog(Dialog):
    def __init__(self, parent: QWidget, revision: Revision, languages: LanguagePair) -> None:
        room, tr = parent.window().size(), self.tr
        width = min(_WIDTH, room.width() - 40) if revision.amendments else 560
        super().__init__(parent, revision.name, width)
        self.table = RevisionTable(revision.amendments, languages)
        self.cautions = Cautions(revision.warnings)
        if not revision.amendments:
            self.add_accept(tr("Close"))
            self.lay_out(label(tr("It has no change that the project lacks.")), self.cautions)
            return

        counts = Counter(amendment.outcome for amendment in revision.amendments)
        comments = sum(len(amendment.comments) for amendment in revision.amendments)
        facts = (
            (counts[Outcome.CHANGED], tr("{} change"), tr("{} changes")),
            (counts[Outcome.CONFLICT], tr("{} conflict"), tr("{} conflicts")),
            (counts[Outcome.LOCKED], tr("{} locked segment"), tr("{} locked segments")),
            (counts[Outcome.CONFIRMED], tr("{} confirmation"), tr("{} confirmations")),
            (comments, tr("{} comment"), tr("{} comments")),
        )
        summary = label(" · ".join(counted(*fact) for fact in facts if fact[0]), "muted")
        every = button(tr("Take all"), lambda: self.table.take_all(True), "link")
        none = button(tr("Take none"), lambda: self.table.take_all(False), "link")
        advice = tr("Space takes or leaves a change. Comments become notes on their segments.")
        if counts[Outcome.CONFLICT] or counts[Outcome.LOCKED]:
            advice += " " + tr("So does the version that loses a conflict.")
        self._apply = self.add_accept("")
        self.add_cancel()
        cautions = self.cautions
        taken = cautions.heightForWidth(width) if cautions.hasHeightForWidth() else None
        spare = room.height() - _AROUND_TABLE - (taken or cautions.sizeHint().height())
        self.table.setFixedHeight(max(_LEAST_TABLE, min(spare, self.table.wanted_height())))
        self.lay_out(
            row(summary, STRETCH, every, none, gap=2),
            frame("card", column(self.table, margins=4)),
            label(advice, "muted", wrap=True),
            self.cautions,
        )
        self.table.toggled.connect(self._count)
        self._count()
        self.table.setFocus()

    def _count(self) -> None:
        one, many = self.tr("Apply {} change"), self.tr("Apply {} changes")
        count = len(self.table.taken)
        self._apply.setText(counted(count, one, many) if count else self.tr("Keep the notes only"))

"""A return package's changes, to look through before any is applied."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLayout, QTabWidget, QTreeWidget, QTreeWidgetItem, QWidget

from assistant.model.revision import Outcome
from assistant.workflow.packages import listing
from assistant.workflow.packages.importing import Intake
from assistant_ui.deliver.revision_table import RevisionTable
from assistant_ui.packages.statement import Statement
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Cautions, Note
from assistant_ui.widgets.parts import STRETCH, button, column, frame, label, row, tooltip
from assistant_ui.wording import counted, figure

_Value = TypeVar("_Value")
_AROUND_TABS = 230  # the dialog's other parts, and the window's edges
_LONGEST_MESSAGE = 400


class Ticks(QTreeWidget):
    """Pairs of words, each ticked until it is turned down."""

    def __init__(self, name: str, pairs: Sequence[tuple[str, str]]) -> None:
        super().__init__(columnCount=2)
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setProperty("kind", "ticked")
        self.setAccessibleName(name)
        self.setColumnWidth(0, 380)
        self.rows = [QTreeWidgetItem(self, list(pair)) for pair in pairs]
        for own in self.rows:
            own.setCheckState(0, Qt.CheckState.Checked)
            own.setToolTip(1, tooltip(own.text(1)))

    def ticked(self, values: Sequence[_Value]) -> list[_Value]:
        pairs = zip(values, self.rows, strict=True)
        return [value for value, own in pairs if own.checkState(0) is Qt.CheckState.Checked]


class IntakeDialog(Dialog):
    def __init__(self, parent: QWidget, intake: Intake, termbases: Sequence[str]) -> None:
        room, tr = parent.window().size(), self.tr
        returned, revision = intake.returned, intake.revision
        super().__init__(parent, revision.name, min(1040, room.width() - 40))
        self.table = RevisionTable(revision.amendments, returned.languages)
        self.table.setAccessibleName(tr("The returned translations"))
        self.answers = Ticks(tr("Answers"), [(a.source, a.target) for a in intake.answers])
        self.terms = Ticks(tr("Proposed terms"), [listing.of_entry(e)[1:3] for e in intake.terms])
        self.termbase = QComboBox()
        self.termbase.setAccessibleName(tr("Termbase"))
        self.termbase.addItem(tr("Do not add them"), None)
        for name in termbases:
            self.termbase.addItem(tr("Add the ticked terms to “{}”").format(name), name)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.setAccessibleName(tr("What came back"))
        terms = column(self.terms, row(self.termbase, STRETCH), margins=(0, 8, 0, 0))
        for name, count, page in (
            (tr("Segments ({})"), len(revision.amendments), self._segments(intake)),
            (tr("Answers ({})"), len(intake.answers), column(self.answers, margins=(0, 8, 0, 0))),
            (tr("Proposed terms ({})"), len(intake.terms), terms),
            (tr("Word count"), 1, column(Statement(returned.statement), STRETCH, margins=12)),
        ):
            at = self.tabs.addTab(frame("plain", page), name.format(figure(count)))
            self.tabs.setTabVisible(at, bool(count))
        said = returned.message[:_LONGEST_MESSAGE] + "…" * (
            len(returned.message) > _LONGEST_MESSAGE
        )
        message = Note("info", said and tr("{} writes: {}").format(returned.author, said))
        message.setToolTip(tooltip(returned.message))
        comments = (tr("On “{}”: {}").format(c.source, c.text) for c in intake.comments)
        cautions = Cautions([*revision.warnings, *comments])
        taken = sum(p.sizeHint().height() + 12 for p in (message, cautions) if not p.isHidden())
        self.tabs.setFixedHeight(max(200, min(460, room.height() - _AROUND_TABS - taken)))
        self.add_accept(tr("Close") if intake.is_empty else tr("Import"))
        if not intake.is_empty:
            self.add_cancel()
        nothing = label(tr("It has no change that the project lacks."))
        self.lay_out(*[nothing] * intake.is_empty, message, self.tabs, cautions)
        (self.table if revision.amendments else self.tabs).setFocus()

    def _segments(self, intake: Intake) -> QLayout:
        counts, tr = Counter(a.outcome for a in intake.revision.amendments), self.tr
        translations = counts[Outcome.CHANGED] + counts[Outcome.CONFIRMED]
        facts = (
            (translations, tr("{} translation"), tr("{} translations")),
            (counts[Outcome.CONFLICT], tr("{} conflict"), tr("{} conflicts")),
            (counts[Outcome.LOCKED], tr("{} locked segment"), tr("{} locked segments")),
        )
        summary = " · ".join(counted(*fact) for fact in facts if fact[0])
        advice = tr("Space takes or leaves one. The version that loses a conflict becomes a note.")
        every = button(tr("Take all"), lambda: self.table.take_all(True), "link")
        none = button(tr("Take none"), lambda: self.table.take_all(False), "link")
        top = row(label(summary), 8, label(advice, "muted"), STRETCH, every, none, gap=2)
        return column(top, frame("card", column(self.table, margins=4)), margins=(0, 4, 0, 0))

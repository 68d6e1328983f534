"""The doctor's results, and the report for support."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from assistant.model.diagnosis import Result, Verdict
from assistant.model.errors import ForewordError
from assistant.workflow.support.doctor import doctor
from assistant_ui.support.probe import try_qt
from assistant_ui.support.working import Working
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Dialog, choose_new_path, documents_folder
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Glyph, column, label, scrolling
from assistant_ui.wording import counted

_LOOKS = {
    Verdict.FAULT: ("warning", "bad"),
    Verdict.NOTE: ("info", "caution"),
    Verdict.OK: ("confirmed", "good"),
}
_HEIGHT = 380


class DoctorDialog(Dialog):
    def __init__(self, parent: QWidget, results: Sequence[Result]) -> None:
        tr = parent.tr
        super().__init__(parent, tr("Check of the installation"), 780)
        self._results = results
        if faults := sum(result.verdict is Verdict.FAULT for result in results):
            one, many = tr("{} fault was found."), tr("{} faults were found.")
            self.summary = Note("bad", counted(faults, one, many))
        else:
            self.summary = Note("good", tr("No fault was found."))
        listed = scrolling(column(self._grid(), STRETCH, margins=(0, 0, 10, 0)))
        listed.setFixedHeight(_HEIGHT)
        listed.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        listed.setAccessibleName(tr("Results"))
        about = tr(
            "The report has these results and the end of the log. "
            "It holds no document text, document names or secrets."
        )
        self.add_aside(tr("Save the report…"), self._choose)
        self.add_aside(tr("Copy the report"), self._copy)
        close = self.add_accept(tr("Close"))
        self.lay_out(self.summary, listed, label(about, "muted", wrap=True))
        close.setFocus()

    @classmethod
    def examine(cls, parent: QWidget) -> None:
        heading, work = parent.tr("Checking the installation"), partial(doctor.examine, try_qt)
        patience = parent.tr("A large library takes a few minutes.")
        Working(parent, heading, patience, work, lambda results: cls(parent, results).open())

    def _grid(self) -> QGridLayout:
        """Faults come first."""
        names = {Verdict.FAULT: self.tr("Fault"), Verdict.NOTE: self.tr("Note")}
        grid, top = QGridLayout(), Qt.AlignmentFlag.AlignTop
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(8)
        grid.setColumnStretch(2, 1)
        ranked = sorted(self._results, key=lambda result: list(_LOOKS).index(result.verdict))
        for at, (area, verdict, text) in enumerate(ranked):
            glyph = Glyph(*_LOOKS[verdict])
            glyph.setAccessibleName(names.get(verdict, self.tr("In order")))
            grid.addWidget(glyph, at, 0, top)
            if not at or ranked[at - 1][:2] != (area, verdict):
                grid.addWidget(label(said(area), "muted"), at, 1, top)
            grid.addWidget(label(said(text), wrap=True), at, 2)
        return grid

    def _copy(self) -> None:
        QApplication.clipboard().setText(doctor.report_of(self._results))
        self.summary.say(self.tr("The report is copied. Paste it into a message."), "info")

    def _choose(self) -> None:
        start, kinds = documents_folder() / "foreword-doctor.txt", self.tr("Text (*.txt)")
        choose_new_path(self, self.tr("Save the report"), self._save, start, kinds)

    def _save(self, path: Path) -> None:
        try:
            doctor.write_report(self._results, path)
            self.summary.say(self.tr("The report is in {}.").format(path), "info")
        except ForewordError as error:
            self.summary.say(str(error), "bad")

"""What an import asks, and what it reports."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from assistant.model.document import LanguagePair
from assistant_ui.library.fields import language_picker, picker, titled
from assistant_ui.library.words import Words
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import Line, column, frame, label, row
from assistant_ui.wording import counted

_LONGEST_REPORT = 7  # entries in view


class DestinationDialog(Dialog):
    """An import cannot be undone, so a drop does not start one unasked."""

    def __init__(
        self, parent: QWidget, words: Words, paths: Sequence[Path], names: Sequence[str], first: str
    ) -> None:
        """The last of the names is a new one."""
        super().__init__(
            parent, counted(len(paths), self.tr("Import a file"), self.tr("Import {} files"))
        )
        self.destination = picker(words.destination)
        for name in names[:-1]:
            self.destination.addItem(name, name)
        self.destination.addItem(words.new_destination.format(names[-1]), names[-1])
        self.destination.setCurrentIndex(self.destination.findData(first))
        self.add_accept(self.tr("Import"))
        self.add_cancel()
        self.lay_out(
            Line(", ".join(path.name for path in paths), "muted"), titled(self.destination)
        )
        self.destination.setFocus()


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, text: str = "") -> None:
        super().__init__(parent, self.tr("Which languages are these?"), 520)
        self.source = language_picker(self.tr("Source"))
        self.target = language_picker(self.tr("Target"))
        self._import = self.add_accept(self.tr("Import"))
        self.add_cancel()
        for side in (self.source, self.target):
            side.currentIndexChanged.connect(self._check)
        text = text or self.tr("{} heads its columns “source” and “target”.").format(path.name)
        pickers = row(titled(self.source), titled(self.target), gap=12)
        self.lay_out(label(text, "muted", wrap=True), pickers)
        self._check()
        self.source.setFocus()

    def languages(self) -> LanguagePair:
        return LanguagePair(self.source.currentData(), self.target.currentData())

    def _check(self) -> None:
        source, target = self.languages()
        self._import.setEnabled(bool(source and target and source != target))


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, summary: str, entries: Sequence[Entry]) -> None:
        super().__init__(parent, self.tr("Problems in the import"), 760)
        self.problems = EntryList(self.tr("Problems"))
        self.problems.list(entries)
        rows = min(len(entries), _LONGEST_REPORT)
        self.problems.setFixedHeight(rows * self.problems.sizeHintForRow(0) + 2)
        self.add_accept(self.tr("Close"))
        self.lay_out(label(summary, wrap=True), frame("card", column(self.problems, margins=6)))

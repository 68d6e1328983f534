"""What an import asks, and what it reports."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from assistant.model.document import LanguagePair
from assistant.workflow import preferences
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import Line, caption, column, frame, label, row
from assistant_ui.wording import counted

_LONGEST_REPORT = 7  # entries in view


class DestinationDialog(Dialog):
    """An import cannot be undone, so a drop does not start one unasked."""

    def __init__(
        self, parent: QWidget, paths: Sequence[Path], names: Sequence[str], first: str, new: str
    ) -> None:
        super().__init__(
            parent, counted(len(paths), self.tr("Import a file"), self.tr("Import {} files"))
        )
        self.memory = _picker(self.tr("Into the memory"))
        for name in names:
            self.memory.addItem(name, name)
        self.memory.addItem(self.tr("A new memory, “{}”").format(new), new)
        self.memory.setCurrentIndex(self.memory.findData(first))
        self.add_accept(self.tr("Import"))
        self.add_cancel()
        self.lay_out(Line(", ".join(path.name for path in paths), "muted"), _titled(self.memory))
        self.memory.setFocus()


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent, self.tr("Which languages are these?"), 520)
        self.source, self.target = _picker(self.tr("Source")), _picker(self.tr("Target"))
        self._import = self.add_accept(self.tr("Import"))
        self.add_cancel()
        for picker in (self.source, self.target):
            picker.setPlaceholderText(self.tr("Choose…"))
            for tag in preferences.common_languages():
                picker.addItem(preferences.language_name(tag), tag)
            picker.currentIndexChanged.connect(self._check)
        text = self.tr("{} heads its columns “source” and “target”.").format(path.name)
        pickers = row(_titled(self.source), _titled(self.target), gap=12)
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


def _picker(name: str) -> QComboBox:
    picker = QComboBox(maxVisibleItems=14)
    picker.setAccessibleName(name)
    picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return picker


def _titled(picker: QComboBox) -> QWidget:
    return frame("", column(caption(picker.accessibleName()), picker, gap=4))

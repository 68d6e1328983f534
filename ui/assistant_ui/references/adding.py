"""Choosing what to add to the archive, and telling how it went."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.workflow.archive import archive
from assistant.workflow.transfers import with_progress
from assistant_ui.library.activity import Activity
from assistant_ui.library.fields import language_picker
from assistant_ui.library.import_dialogs import ReportDialog
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Dialog, choose_path, dress
from assistant_ui.widgets.entries import Entry
from assistant_ui.widgets.parts import Line, button, label, row
from assistant_ui.wording import counted

if TYPE_CHECKING:
    from assistant.workflow.archive.adding import Added

_MOST_LISTED = 1000


class Adding(QObject):
    paired = Signal(int)  # the document that two chosen files became

    def __init__(self, page: QWidget, activity: Activity) -> None:
        super().__init__(page)
        self._page, self._activity = page, activity

    def pick_folder(self) -> None:
        choose_path(self._page, self.tr("Add a folder of documents"), lambda path: self.add([path]))

    def pick_files(self) -> None:
        dialog = QFileDialog(self._page, self.tr("Add documents or tables"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dress(dialog)
        dialog.accepted.connect(lambda: self.add([*map(Path, dialog.selectedFiles())]))
        dialog.open()

    def pick_pair(self) -> None:
        dialog = PairDialog(self._page)
        dialog.accepted.connect(lambda: self.add([], [dialog.versions()]))
        dialog.open()

    def add(self, paths: Sequence[Path], documents: Sequence[Mapping[str, Path]] = ()) -> None:
        def take(added: "Added") -> None:
            self._report(added)
            if documents:
                self.paired.emit(next(iter(added.documents)))

        self._activity.run(
            self.tr("Reading, pairing and aligning the documents…"),
            lambda: with_progress(archive.add, paths, documents),
            take,
            self.tr("Adding was stopped. What came in stays; adding again does the rest."),
        )

    def _report(self, added: "Added") -> None:
        tr = self.tr
        left_out = sum(trouble.is_left_out for trouble in added.troubles)
        counts = (
            (added.count("added"), tr("{} document was added."), tr("{} documents were added.")),
            (added.count("updated"), tr("{} was updated."), tr("{} were updated.")),
            (added.count("unchanged"), tr("{} was there already."), tr("{} were there already.")),
            (added.lone, tr("{} is in one language only."), tr("{} are in one language only.")),
            (added.doubts, tr("{} row is doubtful."), tr("{} rows are doubtful.")),
            (left_out, tr("{} file was left out."), tr("{} files were left out.")),
            (len(added.troubles) - left_out, tr("There is {} note."), tr("There are {} notes.")),
        )
        summary = " ".join(counted(*count) for count in counts if count[0] or count is counts[0])
        troubles = ((path, said(message)) for path, message, _ in added.troubles[:_MOST_LISTED])
        entries = [
            Entry(None, path.name, why, tr("Left out"), "warning", tip=f"{path}\n{why}")
            if path
            else Entry(None, tr("Note"), why, glyph="info", tip=why)
            for path, why in troubles
        ]
        if entries:
            self._activity.tell(
                summary, "caution", lambda: ReportDialog(self._page, summary, entries).open()
            )
        else:
            self._activity.tell(summary, "good")


class PairDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Align two files"), 600)
        self._align = self.add_accept(self.tr("Align"))
        self.add_cancel()
        self.sides = (
            _Side(
                self.tr("Choose the original…"), self.tr("Language of the original"), self._check
            ),
            _Side(
                self.tr("Choose the translation…"),
                self.tr("Language of the translation"),
                self._check,
            ),
        )
        widest = max(side.chooser.sizeHint().width() for side in self.sides)
        for side in self.sides:
            side.chooser.setMinimumWidth(widest)
        text = self.tr("They become a reference document, which you can then review and export.")
        self.lay_out(label(text, "muted", wrap=True), *self.sides)
        self._check()
        self.sides[0].chooser.setFocus()

    def versions(self) -> dict[str, Path]:
        chosen = ((side.language.currentData(), side.path) for side in self.sides)
        return {language: path for language, path in chosen if language and path}

    def _check(self) -> None:
        self._align.setEnabled(len(self.versions()) == 2)


class _Side(QWidget):
    def __init__(self, prompt: str, name: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self.path: Path | None = None
        self._changed, self._name = changed, Line(self.tr("No file yet"), "muted")
        self.language = language_picker(name)
        self.language.setPlaceholderText(self.tr("Language…"))
        self.language.setFixedWidth(170)
        self.language.currentIndexChanged.connect(lambda _: changed())
        kinds = self.tr("All files (*)")
        self.chooser = button(prompt, lambda: choose_path(self, prompt, self.take, kinds=kinds))
        layout = row(self.chooser, self._name, self.language)
        layout.setStretchFactor(self._name, 1)
        self.setLayout(layout)

    def take(self, path: Path) -> None:
        self.path = path
        self._name.setText(path.name)
        self._changed()

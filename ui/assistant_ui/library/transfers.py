"""Importing files one after another, and exporting a memory."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.workflow.errands import Errand
from assistant.workflow.exchange import IMPORTABLE, Imported
from assistant_ui.library.activity import Activity
from assistant_ui.library.import_dialogs import ColumnsDialog, ReportDialog
from assistant_ui.widgets.dialogs import dress
from assistant_ui.widgets.entries import Entry
from assistant_ui.wording import counted, figure


class Transfers(QObject):
    picked = Signal(object)  # the paths of files to import
    filled = Signal(str)  # a memory

    def __init__(self, page: QWidget, activity: Activity) -> None:
        super().__init__(page)
        self._page, self._activity = page, activity
        self._memory = ""
        self._waiting: list[Path] = []
        self._results: list[Imported] = []
        self._refusals: dict[Path, str] = {}

    def pick_files(self) -> None:
        kinds = self.tr("Memories ({})").format(" ".join(f"*{ending}" for ending in IMPORTABLE))
        dialog = self._dialog(self.tr("Import into a memory"), "", kinds)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.accepted.connect(lambda: self.picked.emit([*map(Path, dialog.selectedFiles())]))
        dialog.open()

    def pick_output(self, memory: str) -> None:
        endings = {
            self.tr("TMX, with tags and all details (*.tmx)"): "tmx",
            self.tr("Excel workbook (*.xlsx)"): "xlsx",
            self.tr("Comma-separated table (*.csv)"): "csv",
            self.tr("Tab-separated table (*.tsv)"): "tsv",
        }
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = Path(folder, re.sub(r'[\\/:*?"<>|.]', "-", memory))
        dialog = self._dialog(self.tr("Export the memory"), str(start), ";;".join(endings))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setFileMode(QFileDialog.FileMode.AnyFile)
        dialog.setDefaultSuffix("tmx")
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
        dialog.accepted.connect(lambda: self.export(memory, Path(dialog.selectedFiles()[0])))
        dialog.open()

    def export(self, memory: str, path: Path) -> None:
        def tell(written: int) -> None:
            one, many = self.tr("{} unit exported to {}."), self.tr("{} units exported to {}.")
            self._activity.tell(counted(written, one, many, str(path)), "good")

        self._activity.run(
            self.tr("Exporting “{}”…").format(memory),
            lambda: Errand.exporting(memory, path),
            tell,
            self.tr("The export was stopped, and no file was written."),
        )

    def import_files(self, paths: Sequence[Path], memory: str) -> None:
        self._memory, self._waiting, self._results, self._refusals = memory, list(paths), [], {}
        self._go_on()

    def _dialog(self, heading: str, start: str, kinds: str) -> QFileDialog:
        dialog = QFileDialog(self._page, heading, start, kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dress(dialog)
        return dialog

    def _go_on(self) -> None:
        if self._waiting:
            self._import(self._waiting.pop(0))
        else:
            self._report()

    def _import(self, path: Path, source: str | None = None, target: str | None = None) -> None:
        def take(result: Imported | None) -> None:
            if result:
                self._results.append(result)
                self.filled.emit(self._memory)
                self._go_on()
                return
            self._activity.say("")
            dialog = ColumnsDialog(self._page, path)
            dialog.accepted.connect(lambda: self._import(path, *dialog.languages()))
            left_out = self.tr("{} was left out, for want of its languages.").format(path.name)
            dialog.rejected.connect(lambda: refuse(left_out))
            dialog.open()

        def refuse(message: str) -> None:
            self._refusals[path] = message
            self._go_on()

        self._activity.run(
            self.tr("Importing {} into “{}”…").format(path.name, self._memory),
            lambda: Errand.importing(path, self._memory, source, target),
            take,
            self.tr("The import was stopped. What came in stays; importing again adds the rest."),
            refuse,
        )

    def _report(self) -> None:
        if not self._results and len(self._refusals) == 1:
            self._activity.fail(*self._refusals.values())
            return
        summary = self._summary()
        entries = [self._entry(path.name, why, True) for path, why in self._refusals.items()]
        for result in self._results:
            for place, message, is_skipped in result.problems:
                entries.append(self._entry(f"{result.path.name}, {place}", message, is_skipped))
            if result.unlisted:
                more = self.tr("{} more are not listed.").format(figure(result.unlisted))
                entries.append(Entry(None, result.path.name, more, glyph="info"))
        if entries:
            self._activity.tell(
                summary, "caution", lambda: ReportDialog(self._page, summary, entries).open()
            )
        else:
            self._activity.tell(summary, "good")

    def _summary(self) -> str:
        tr, results = self.tr, self._results
        one, many = tr("{} unit imported into “{}”."), tr("{} units imported into “{}”.")
        sentences = [counted(sum(r.imported for r in results), one, many, self._memory)]
        others = (
            (
                sum(r.known for r in results),
                tr("{} was there already."),
                tr("{} were there already."),
            ),
            (sum(r.broken for r in results), tr("{} was skipped."), tr("{} were skipped.")),
            (sum(r.notes for r in results), tr("There is {} note."), tr("There are {} notes.")),
            (len(self._refusals), tr("{} file was refused."), tr("{} files were refused.")),
        )
        return " ".join(sentences + [counted(*other) for other in others if other[0]])

    def _entry(self, place: str, message: str, is_skipped: bool) -> Entry:
        aside, glyph = (self.tr("Skipped"), "warning") if is_skipped else (self.tr("Note"), "info")
        return Entry(None, place, message, aside, glyph, tip=message)

"""Importing files one after another, and exporting a memory or a termbase."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.workflow.errands import Errand
from assistant.workflow.exchange import Imported
from assistant.workflow.transfers import Export, Transfer
from assistant_ui.library.activity import Activity
from assistant_ui.library.import_dialogs import ReportDialog
from assistant_ui.library.words import Words
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import dress
from assistant_ui.widgets.entries import Entry
from assistant_ui.wording import counted, figure


class Transfers(QObject):
    picked = Signal(object)  # the paths of files to import
    filled = Signal(str)  # the name of what they went into

    def __init__(self, words: Words, export: Transfer) -> None:
        self.activity = Activity()
        super().__init__(self.activity)
        self._words, self._export = words, export
        self._name = ""
        self._waiting: list[Path] = []
        self._results: list[Imported] = []
        self._refusals: dict[Path, str] = {}

    def pick_files(self) -> None:
        dialog = self._dialog(self._words.import_heading, "", self._words.import_kinds)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.accepted.connect(lambda: self.picked.emit([*map(Path, dialog.selectedFiles())]))
        dialog.open()

    def pick_output(self, name: str) -> None:
        own, own_ending = self._words.own_format
        endings = {
            own: own_ending,
            self.tr("Excel workbook (*.xlsx)"): "xlsx",
            self.tr("Comma-separated table (*.csv)"): "csv",
            self.tr("Tab-separated table (*.tsv)"): "tsv",
        }
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = Path(folder, re.sub(r'[\\/:*?"<>|.]', "-", name))
        dialog = self._dialog(self._words.export_heading, str(start), ";;".join(endings))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setFileMode(QFileDialog.FileMode.AnyFile)
        dialog.setDefaultSuffix(own_ending)
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
        dialog.accepted.connect(lambda: self.export(name, Path(dialog.selectedFiles()[0])))
        dialog.open()

    def export(self, name: str, path: Path) -> None:
        def tell(written: int) -> None:
            self.activity.tell(counted(written, *self._words.exported, str(path)), "good")

        self.activity.run(
            self.tr("Exporting “{}”…").format(name),
            lambda: Export(self._export, name, path),
            tell,
            self.tr("The export was stopped, and no file was written."),
        )

    def import_files(self, paths: Sequence[Path], name: str) -> None:
        self._name, self._waiting, self._results, self._refusals = name, list(paths), [], {}
        self._go_on()

    @property
    def _page(self) -> QWidget:
        return self.activity.parentWidget() or self.activity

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

    def _import(self, path: Path) -> None:
        """It ends in `_take` or `_refuse`, after any question."""
        raise NotImplementedError

    def _run_import(
        self, path: Path, start: Callable[[], Errand], done: Callable[[Any], object]
    ) -> None:
        self.activity.run(
            self.tr("Importing {} into “{}”…").format(path.name, self._name),
            start,
            done,
            self.tr("The import was stopped. What came in stays; importing again adds the rest."),
            lambda message: self._refuse(path, message),
        )

    def _take(self, result: Imported) -> None:
        self._results.append(result)
        self.filled.emit(self._name)
        self._go_on()

    def _refuse(self, path: Path, message: str) -> None:
        self._refusals[path] = message
        self._go_on()

    def _report(self) -> None:
        if not self._results and len(self._refusals) == 1:
            self.activity.fail(*self._refusals.values())
            return
        summary = self._summary()
        entries = [self._entry(path.name, said(why), True) for path, why in self._refusals.items()]
        for result in self._results:
            for place, message, is_skipped, _ in result.problems:
                entries.append(
                    self._entry(f"{result.path.name}, {said(place)}", said(message), is_skipped)
                )
            if result.unlisted:
                more = self.tr("{} more are not listed.").format(figure(result.unlisted))
                entries.append(Entry(None, result.path.name, more, glyph="info"))
        if entries:
            self.activity.tell(
                summary, "caution", lambda: ReportDialog(self._page, summary, entries).open()
            )
        else:
            self.activity.tell(summary, "good")

    def _summary(self) -> str:
        tr, results = self.tr, self._results
        sentences = [counted(sum(r.imported for r in results), *self._words.imported, self._name)]
        others = (
            (
                sum(r.known for r in results),
                tr("{} was there already."),
                tr("{} were there already."),
            ),
            (sum(r.broken for r in results), tr("{} was skipped."), tr("{} were skipped.")),
            (
                sum(r.unfinished for r in results),
                tr("{} draft or untranslated segment was left out."),
                tr("{} drafts or untranslated segments were left out."),
            ),
            (sum(r.notes for r in results), tr("There is {} note."), tr("There are {} notes.")),
            (len(self._refusals), tr("{} file was refused."), tr("{} files were refused.")),
        )
        return " ".join(sentences + [counted(*other) for other in others if other[0]])

    def _entry(self, place: str, message: str, is_skipped: bool) -> Entry:
        aside, glyph = (self.tr("Skipped"), "warning") if is_skipped else (self.tr("Note"), "info")
        return Entry(None, place, message, aside, glyph, tip=message)

"""What is done to a reference document besides reading it: export, separate, remove."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from assistant.model.reference import Reference, Version
from assistant.workflow.archive import archive
from assistant.workflow.archive.archive import Wanted
from assistant.workflow.errands import Errand
from assistant.workflow.transfers import Export
from assistant_ui.library.activity import Activity
from assistant_ui.widgets.dialogs import Message, dress
from assistant_ui.widgets.parts import literal
from assistant_ui.wording import counted, language_name


class Upkeep(QObject):
    def __init__(self, page: QWidget, activity: Activity) -> None:
        super().__init__(page)
        self._page, self._activity = page, activity

    def fill(
        self,
        menu: QMenu,
        reference: Reference,
        listed: Wanted,
        review: Callable[[Reference, str], object],
    ) -> None:
        def offer(into: QMenu, text: str, then: Callable[..., object], *arguments: object) -> None:
            into.addAction(literal(text)).triggered.connect(lambda: then(*arguments))

        tr, versions = self.tr, reference.versions
        if len(versions) > 2:
            reviewing = menu.addMenu(tr("Review one language"))
            for version in versions[1:]:
                offer(
                    reviewing, language_name(version.language), review, reference, version.language
                )
        if len(versions) > 1:
            offer(menu, tr("Export as TMX…"), self._pick_output, reference.id, reference.name)
        offer(
            menu,
            tr("Export all that are listed as TMX…"),
            self._pick_output,
            listed,
            tr("References"),
        )
        menu.addSeparator()
        if len(versions) > 1:
            separating = menu.addMenu(tr("Separate a wrong version"))
            for version in versions:
                text = f"{language_name(version.language)} · {version.name}"
                offer(separating, text, self._ask_to_separate, reference, version)
        offer(menu, tr("Remove the document…"), self._ask_to_remove, reference)

    def settle(self) -> None:
        self._run(self.tr("Updating the memory…"), archive.settle)

    def export(self, chosen: int | Wanted, path: Path) -> None:
        def tell(written: int) -> None:
            one, many = self.tr("{} unit exported to {}."), self.tr("{} units exported to {}.")
            self._activity.tell(counted(written, one, many, str(path)), "good")

        self._activity.run(
            self.tr("Exporting…"),
            lambda: Export(archive.export, chosen, path),
            tell,
            self.tr("The export was stopped, and no file was written."),
        )

    def _pick_output(self, chosen: int | Wanted, name: str) -> None:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = Path(folder, re.sub(r'[\\/:*?"<>|.]', "-", name))
        dialog = QFileDialog(
            self._page, self.tr("Export as TMX"), str(start), self.tr("TMX (*.tmx)")
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("tmx")
        dress(dialog)
        dialog.accepted.connect(lambda: self.export(chosen, Path(dialog.selectedFiles()[0])))
        dialog.open()

    def _ask_to_separate(self, reference: Reference, version: Version) -> None:
        def separate() -> None:
            self._run(self.tr("Separating…"), archive.separate, reference, version)

        text = self.tr(
            "{} becomes a document of its own. Its alignment, and any review of it, is lost."
        )
        choice = self.tr("Separate"), separate
        heading = self.tr("Separate this version?")
        Message(self._page, heading, text.format(version.name), choice, is_risky=True).open()

    def _ask_to_remove(self, reference: Reference) -> None:
        def remove() -> None:
            self._run(self.tr("Removing…"), archive.remove, [reference])

        text = self.tr(
            "{} leaves the library in all its languages, with its units and any review. "
            "Its files stay where they are."
        )
        choice = self.tr("Remove the document"), remove
        heading = self.tr("Remove this document?")
        Message(self._page, heading, text.format(reference.name), choice, is_risky=True).open()

    def _run(self, doing: str, work: Callable[..., object], *arguments: object) -> None:
        self._activity.run(
            doing,
            lambda: Errand.calling(work, *arguments),
            lambda _: self._activity.say(""),
            self.tr("The memory will be brought up to date the next time."),
        )

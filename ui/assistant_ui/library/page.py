"""The Library's page of memories."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, Signal

from assistant.model.errors import ForewordError
from assistant.model.memory import DEFAULT_MEMORY, Memory
from assistant.model.sharing import Sort
from assistant.workflow import exchange, library
from assistant.workflow.errands import Errand
from assistant.workflow.library import Holding
from assistant.workflow.sharing import standing
from assistant_ui.library.actions import action
from assistant_ui.library.browser import Contents
from assistant_ui.library.import_dialogs import ColumnsDialog
from assistant_ui.library.memory_dialog import MemoryDialog
from assistant_ui.library.shelf import Shelf, Shelved
from assistant_ui.library.transfers import Transfers
from assistant_ui.library.units import UnitBrowser
from assistant_ui.library.upkeep import Upkeep
from assistant_ui.library.words import Words


class LibraryPage(Shelf[Holding]):
    added_terms = Signal()

    def __init__(self) -> None:
        words = _words()
        super().__init__(UnitBrowser(words), _MemoryTransfers(words, exchange.export_memory))
        self._upkeep = upkeep = Upkeep(self, self.activity, words)
        self._clean = action(
            self, self.tr("Remove duplicates…"), lambda: upkeep.find_duplicates(self.chosen)
        )
        self._extract = action(self, self.tr("Extract terms…"), self._extract_terms)
        self._corpus = action(self, self.tr("Prepare for training an engine…"), self._prepare)
        self.more.insertActions(self._delete, [self._clean, self._extract, self._corpus])

    def _prepare(self) -> None:
        from assistant_ui.library.corpus import CorpusDialog

        if self.held:
            CorpusDialog(self, self.held, self.activity).open()

    def _extract_terms(self) -> None:
        from assistant_ui.extraction.dialog import ExtractionDialog

        try:
            dialog = ExtractionDialog.for_memory(self.chosen, self)
        except ForewordError as error:
            self.activity.fail(str(error))
        else:
            dialog.changed.connect(self.added_terms)
            dialog.open()

    def _read(self) -> list[Shelved[Holding]]:
        return [*map(self._shelve, library.holdings())]

    def _shelve(self, held: Holding) -> Shelved[Holding]:
        memory, tr = held.memory, self.tr
        is_shared = memory.name in standing.replica_names(Sort.MEMORY)
        settings = (
            is_shared and tr("Shared"),
            memory.confidential and tr("Confidential"),
            memory.priority and tr("Priority {}").format(memory.priority),
            memory.penalty and tr("Penalty {}").format(memory.penalty),
        )
        contents = Contents(memory.name, held.units, held.languages, memory.read_only, is_shared)
        return Shelved(held, contents, settings)

    def _enable(self) -> None:
        super()._enable()
        is_writable = bool(self.held and not self.held.memory.read_only)
        self._clean.setEnabled(is_writable and self._export.isEnabled())
        self._corpus.setEnabled(self._export.isEnabled())

    def _create(self) -> None:
        def create(memory: Memory) -> None:
            library.create_memory(memory)
            self.note_change(memory.name)

        MemoryDialog(self, Memory(""), create).open()

    def _change(self) -> None:
        def change(memory: Memory) -> None:
            library.change_memory(name, memory)
            self.note_change(memory.name)

        if self.held:
            name = self.chosen
            MemoryDialog(self, self.held.memory, change).open()

    def _ask_to_delete(self) -> None:
        if self.held:
            self._upkeep.delete(self.chosen, self.held.units, library.delete_memory)


class _MemoryTransfers(Transfers):
    def _import(self, path: Path, source: str | None = None, target: str | None = None) -> None:
        def take(result: exchange.Imported | None) -> None:
            if result:
                self._take(result)
                return
            self.activity.say("")
            dialog = ColumnsDialog(self._page, path)
            dialog.accepted.connect(lambda: self._import(path, *dialog.languages()))
            left_out = self.tr("{} was left out, for want of its languages.").format(path.name)
            dialog.rejected.connect(lambda: self._refuse(path, left_out))
            dialog.open()

        self._run_import(path, lambda: Errand.importing(path, self._name, source, target), take)


def _words() -> Words:
    def tr(text: str) -> str:
        return QCoreApplication.translate("LibraryPage", text)

    return Words(
        glyph="memory",
        title=tr("Memories"),
        default_name=DEFAULT_MEMORY,
        size=(tr("{} unit"), tr("{} units")),
        none_yet=(
            tr("The library has no memory yet"),
            tr(
                "Drop a TMX file, a table or a Trados memory here. "
                "The segments that you confirm are kept here too."
            ),
        ),
        empty=(
            tr("This memory is empty"),
            tr("Drop a TMX file, a table, a bilingual file or a Trados memory here to fill it."),
        ),
        no_match=(tr("No unit passes the filter"), tr("Try fewer words, or clear the filter.")),
        import_heading=tr("Import into a memory"),
        import_kinds=tr("Memories ({})").format(" ".join(f"*{e}" for e in exchange.IMPORTABLE)),
        destination=tr("Into the memory"),
        new_destination=tr("A new memory, “{}”"),
        imported=(tr("{} unit imported into “{}”."), tr("{} units imported into “{}”.")),
        export_heading=tr("Export the memory"),
        own_format=(tr("TMX, with tags and all details (*.tmx)"), "tmx"),
        exported=(tr("{} unit exported to {}."), tr("{} units exported to {}.")),
        delete=tr("Delete the memory"),
        goes_with_it=(
            tr("Its {} unit goes with it, for good. Export it first to keep a copy."),
            tr("Its {} units go with it, for good. Export it first to keep a copy."),
        ),
        delete_stopped=tr("Deleting was stopped. The units that are left stay in the memory."),
        delete_one=(
            tr("Delete this unit?"),
            tr("“{}” goes from the memory in all its languages. This cannot be undone."),
            tr("Delete the unit"),
        ),
    )

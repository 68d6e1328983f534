"""The Library's page of termbases."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from assistant.model.sharing import Sort
from assistant.model.term import Termbase
from assistant.model.term_table import Preview
from assistant.workflow import term_exchange, termbases
from assistant.workflow.errands import Errand
from assistant.workflow.sharing import standing
from assistant.workflow.termbases import Holding
from assistant.workflow.transfers import with_progress
from assistant_ui.library.actions import action
from assistant_ui.library.browser import Contents
from assistant_ui.library.settings_dialog import SettingsDialog, field
from assistant_ui.library.shelf import Shelf, Shelved
from assistant_ui.library.transfers import Transfers
from assistant_ui.library.upkeep import Upkeep
from assistant_ui.termbases.columns_dialog import ColumnsDialog
from assistant_ui.termbases.entries import EntryBrowser
from assistant_ui.termbases.wording import page_words


class TermbasesPage(Shelf[Holding]):
    def __init__(self) -> None:
        words = page_words()
        entries = EntryBrowser(words)
        super().__init__(entries, _TermTransfers(words, term_exchange.export_termbase))
        self._upkeep = Upkeep(self, self.activity, words)
        self._add = action(self, self.tr("Add an entry…"), entries.add, "Ins")
        self._offer(self._add)

    def _read(self) -> list[Shelved[Holding]]:
        return [*map(self._shelve, termbases.holdings())]

    def _shelve(self, held: Holding) -> Shelved[Holding]:
        termbase = held.termbase
        priority = termbase.priority and self.tr("Priority {}").format(termbase.priority)
        name, languages = termbase.name, held.languages
        is_shared = name in standing.replica_names(Sort.TERMBASE)
        contents = Contents(name, held.entries, languages, termbase.read_only, is_shared)
        return Shelved(held, contents, [is_shared and self.tr("Shared"), priority])

    def _enable(self) -> None:
        super()._enable()
        is_writable = bool(self.held and not self.held.termbase.read_only)
        self._add.setEnabled(is_writable and not self.activity.is_busy)

    def _create(self) -> None:
        self._ask_for_settings(Termbase(""), termbases.create_termbase)

    def _change(self) -> None:
        if self.held:
            old = self.held.termbase
            self._ask_for_settings(old, lambda new: termbases.change_termbase(old.name, new))

    def _ask_for_settings(self, termbase: Termbase, store: Callable[[Termbase], None]) -> None:
        def store_and_show(changed: Termbase) -> None:
            store(changed)
            self.note_change(changed.name)

        _TermbaseDialog(self, termbase, store_and_show).open()

    def _ask_to_delete(self) -> None:
        if self.held:
            self._upkeep.delete(self.chosen, self.held.entries, termbases.delete_termbase)


class _TermbaseDialog(SettingsDialog):
    def __init__(self, parent: QWidget, old: Termbase, store: Callable[[Termbase], None]) -> None:
        heading = self.tr("Termbase settings") if old.name else self.tr("New termbase")
        super().__init__(parent, heading, old)
        self._store = store
        hint = self.tr("Where two termbases have a term, the higher one’s translations hold.")
        self._lay_out_with(field(self.priority, hint))

    def _store_settings(self) -> None:
        name = self.name.text().strip()
        self._store(Termbase(name, self.priority.value, self.read_only.isChecked()))


class _TermTransfers(Transfers):
    def _import(self, path: Path) -> None:
        if term_exchange.is_table(path):
            self._run_import(
                path,
                lambda: Errand.calling(term_exchange.preview, path),
                lambda p: self._ask(path, p),
            )
        else:
            self._import_with(path)

    def _ask(self, path: Path, preview: Preview) -> None:
        if not preview.layout.columns:  # a glossary that is still empty
            self._import_with(path)
            return
        self.activity.say("")
        dialog = ColumnsDialog(self._page, path, preview)
        dialog.accepted.connect(lambda: self._import_with(path, *dialog.sides(), dialog.chosen()))
        left_out = self.tr("{} was left out.").format(path.name)
        dialog.rejected.connect(lambda: self._refuse(path, left_out))
        dialog.open()

    def _import_with(self, path: Path, *choices: object) -> None:
        def start() -> Errand:
            return with_progress(term_exchange.import_file, path, self._name, *choices)

        self._run_import(path, start, self._take)

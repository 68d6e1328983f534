"""One memory's units."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Qt

from assistant.model.memory import StoredUnit
from assistant.model.text import Text
from assistant.workflow import library
from assistant.workflow.listing import Listing, unit_ids
from assistant_ui.library.actions import action
from assistant_ui.library.browser import Browser
from assistant_ui.library.table import Cell, PageTable
from assistant_ui.library.unit_dialog import UnitDialog
from assistant_ui.library.words import Words


class UnitBrowser(Browser[StoredUnit]):
    def __init__(self, words: Words) -> None:
        super().__init__(words, PageTable(_cell))
        tr = self.tr
        self.table.setAccessibleName(tr("Units"))
        self._document = action(self, tr("Only this document"), lambda: self._narrow("document"))
        self._author = action(self, tr("Only this author"), lambda: self._narrow("author"))
        self.table.addActions([self._document, self._author])

    def _find(self, name: str) -> Listing:
        return Listing(partial(unit_ids, name, self.filters.wanted))

    def _read(self, ids: Sequence[int]) -> Sequence[StoredUnit]:
        return library.read_units(ids)

    def _facts(self, stored: StoredUnit) -> Iterable[str]:
        unit = stored.unit
        day = QDateTime.fromString(unit.date, Qt.DateFormat.ISODate).toLocalTime().date()
        yield from (unit.document, unit.author, QLocale().toString(day, "d MMM yyyy"))
        yield from (f"{name}: {value}" for name, value in unit.fields)

    def _editor(self, stored: StoredUnit) -> UnitDialog:
        return UnitDialog(self, stored, self.filters.languages)

    def _quote(self, stored: StoredUnit) -> str:
        return stored.unit.variants[0].text.plain

    def _remove(self, stored: StoredUnit) -> None:
        library.delete_unit(stored)

    def _describe(self) -> None:
        super()._describe()
        stored = self.table.current
        self._document.setEnabled(bool(stored and stored.unit.document))
        self._author.setEnabled(bool(stored and stored.unit.author))

    def _narrow(self, kind: str) -> None:
        if stored := self.table.current:
            self.filters.keep_only(kind, getattr(stored.unit, kind))


def _cell(stored: StoredUnit, language: str) -> Cell:
    return Cell(next((v.text for v in stored.unit.variants if v.language == language), Text("")))

"""Adding, changing and reading the entries of the library's termbases."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from assistant.language.term_keys import key_scheme
from assistant.model.errors import InputError
from assistant.model.term import Entry, StoredEntry
from assistant.store.termbases import rows
from assistant.store.termbases.catalogue import Catalogue
from assistant.store.termbases.rows import AMONG

BATCH = 10_000  # entries in a transaction: few enough that adding a term hardly waits for it
_PAGE = 1000
_HOLDING = f"id IN (SELECT termbase FROM entries WHERE id {AMONG})"


class Termbases(Catalogue):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        try:
            self.select("PRAGMA cache_size = -32000")  # kB: room for the keys of 200,000 entries
            if self.select("SELECT 1 FROM entries LIMIT 1") and self._has_stale_keys():
                with self._writing():
                    self._renew_keys()
        except BaseException:
            self.close()
            raise

    def add(
        self,
        termbase: str,
        entries: Iterable[Entry],
        progress: Callable[[int], None] = lambda done: None,
    ) -> tuple[int, int]:
        """How many were added, and how many were there already.

        An import that stops keeps the batches it has committed, and importing again adds the rest.
        """
        self._refuse_read_only("name = ?", termbase)
        added = done = 0
        entries = iter(entries)
        while batch := list(islice(entries, BATCH)):
            added += self._add_batch(termbase, batch)
            done += len(batch)
            progress(done)
        if self._find(termbase) is None:
            with self._writing():
                self._made(termbase)
        return added, done - added

    def replace(self, id: int, entry: Entry) -> None:
        """It keeps its place, and importing its file again does not bring the old one back."""
        row, keys = rows.to_row(entry), rows.keys_of(entry)
        with self._writing() as database:
            self._refuse_read_only(_HOLDING, json.dumps([id]))
            old = self.select("SELECT termbase, imported FROM entries WHERE id = ?", id)
            if not old:
                raise InputError("That entry is no longer in the library.")
            termbase, imported = old[0]
            self._renew_keys()
            rows.remove(database, [id])
            rows.insert(database, termbase, {id: row})
            rows.insert_keys(database, [(id, keys)])
            database.execute("UPDATE entries SET imported = ? WHERE id = ?", (imported, id))

    def delete(self, ids: Iterable[int]) -> None:
        ids = list(ids)
        with self._writing() as database:
            self._refuse_read_only(_HOLDING, json.dumps(ids))
            rows.remove(database, ids)

    def delete_termbase(self, name: str) -> None:
        """With all its entries, also if it is read-only."""
        with self._writing() as database:
            termbase = self._existing(name)
            self._stop_sharing(name)
            rows.remove(database, list(self.ids(name)))
            database.execute("DELETE FROM kinds WHERE termbase = ?", (termbase,))
            database.execute("DELETE FROM termbases WHERE id = ?", (termbase,))

    def ids(self, termbase: str | None = None, *, containing: str | None = None) -> Iterator[int]:
        """Oldest first, read a page at a time, so that the termbase may change meanwhile.

        `containing` is any part of a term, whatever its case, accents, spaces and hyphens.
        """
        filters = {
            "termbase = (SELECT id FROM termbases WHERE name = ?)": termbase,
            "instr(words, ?)": rows.searchable(containing or "") or None,
        }
        given = {condition: value for condition, value in filters.items() if value is not None}
        query = (
            f"SELECT id FROM entries WHERE {' AND '.join(['id > ?', *given])} ORDER BY id LIMIT ?"
        )
        after = 0
        while page := self.select(query, after, *given.values(), _PAGE):
            yield from (id for (id,) in page)
            after = page[-1][0]

    def read(self, ids: Sequence[int]) -> list[StoredEntry]:
        """Those that exist, in id order."""
        found = self.select(
            "SELECT e.id, name, body FROM entries e JOIN bodies ON entry = e.id"
            f" JOIN termbases t ON t.id = termbase WHERE e.id {AMONG} ORDER BY e.id",
            json.dumps(list(ids)),
        )
        with self.layout.explaining(self.folder):
            return [StoredEntry(id, name, rows.to_entry(body)) for id, name, body in found]

    def entries(self, termbase: str | None = None) -> Iterator[StoredEntry]:
        ids = self.ids(termbase)
        while page := list(islice(ids, _PAGE)):
            yield from self.read(page)

    def _add_batch(self, termbase: str, entries: list[Entry]) -> int:
        """The slow work is done before the file is locked, and only for what is new."""
        given = {rows.to_row(entry): entry for entry in entries}
        keys = {row: rows.keys_of(given[row]) for row in self._new(termbase, list(given))}
        if not keys:
            return 0
        with self._writing() as database:
            self._refuse_read_only("name = ?", termbase)
            self._renew_keys()
            new = dict(enumerate(self._new(termbase, list(keys)), rows.next_id(database)))
            rows.insert(database, self._made(termbase), new)
            rows.insert_keys(database, ((id, keys[row]) for id, row in new.items()))
        return len(new)

    def _new(self, termbase: str, given: list[rows.Row]) -> list[rows.Row]:
        digests, id = json.dumps([row.digest for row in given]), self._find(termbase)
        found = self.select(
            f"SELECT imported FROM entries WHERE +termbase = ? AND imported {AMONG} UNION ALL"
            f" SELECT digest FROM entries WHERE +termbase = ? AND digest {AMONG}"
            " AND digest != imported",
            *(id, digests) * 2,
        )
        known = {digest for (digest,) in found}
        return [row for row in given if row.digest not in known]

    def _has_stale_keys(self) -> bool:
        return not self.select("SELECT 1 FROM key_scheme WHERE name = ?", key_scheme())

    def _renew_keys(self) -> None:
        if self._has_stale_keys():
            self.database.execute("DELETE FROM keys")
            for id, _, entry in self.entries():
                rows.insert_keys(self.database, [(id, rows.keys_of(entry))])
            self.database.execute("REPLACE INTO key_scheme VALUES (1, ?)", (key_scheme(),))

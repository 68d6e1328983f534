"""Adding, changing and reading the units of the library's memories."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from assistant.model.errors import InputError
from assistant.model.memory import StoredUnit, Unit
from assistant.store.library import importing, rows
from assistant.store.library.memories import Memories
from assistant.store.library.schema import VARIANTS, explaining, searchable

_PAGE = 1000
_PAUSE = 0.03  # seconds between the transactions of a long deletion, for other writers
_HOLDING = f"id IN (SELECT memory FROM units WHERE id {rows.AMONG})"


class Library(Memories):
    def add(
        self,
        memory: str,
        units: Iterable[Unit],
        progress: Callable[[int], None] = lambda done: None,
    ) -> tuple[int, int]:
        """How many were added, and how many were there already.

        Units are committed a few thousand at a time. An import that stops keeps those, and
        importing again adds the rest.
        """
        self._refuse_read_only("name = ?", memory)
        added = done = 0
        with explaining(self.folder):
            known = importing.Known(self.database, memory)
        for batch in importing.batches(units):
            if (new := known.new(batch)) or self._find(memory) is None:
                with self._writing() as database:
                    rows.insert(database, self._made(memory), new, rows.next_id(database))
            added, done = added + len(new), done + len(batch)
            progress(done)
        return added, done - added

    def keep(self, memory: str, key: str, unit: Unit) -> None:
        """Stores a confirmed segment, in place of any that was kept under its key."""
        row = rows.to_row(unit)
        with self._writing() as database:
            self._refuse_read_only("name = ?", memory)
            id, kept_in = rows.next_id(database), self._made(memory)
            if not self._spare_revised(key, kept_in, row, id):
                self._forget(key)
            rows.insert(database, kept_in, [row], id)
            database.execute("INSERT INTO confirmed VALUES (?, ?)", (key, id))

    def forget(self, key: str) -> None:
        """A memory that has since become read-only keeps the unit, unless it might yet send it."""
        query = "SELECT key FROM confirmed WHERE key BETWEEN ?1 AND ?1 || char(2)"
        if keys := self.select(query, key):  # with those of revised units that were spared
            with self._writing():
                for (own,) in keys:
                    self._forget(own)

    def replace(self, id: int, unit: Unit) -> None:
        """It keeps its place, and importing its file again does not bring the old text back."""
        with self._writing() as database:
            self._refuse_read_only(_HOLDING, json.dumps([id]))
            old = self.select(
                "SELECT memory, imported, language, context"
                f" FROM units u JOIN variants v ON {rows.OF_UNIT} WHERE u.id = ?",
                id,
            )
            if not old:
                raise InputError("That unit is no longer in the library.")
            row, contexts = rows.to_row(unit), dict(variant[2:] for variant in old)
            for position, variant in enumerate(unit.variants):
                if variant.neighbours is None:
                    row.contexts[position] = contexts.get(variant.language, 0)
            rows.remove(database, [id])
            rows.insert(database, old[0][0], [row], id)
            database.execute("UPDATE units SET imported = ? WHERE id = ?", (old[0][1], id))

    def delete(self, ids: Iterable[int]) -> None:
        ids = sorted(ids)
        self._refuse_read_only(_HOLDING, json.dumps(ids))
        self._remove(iter(ids))

    def delete_memory(self, name: str) -> None:
        """With all its units, also if it is read-only."""
        memory = self._existing(name)
        with self._writing():
            self._stop_sharing(name)
        self._remove(self.ids(name))
        with self._writing() as database:
            rows.remove(database, list(self.ids(name)))  # any confirmed meanwhile
            database.execute("DELETE FROM kinds WHERE memory = ?", (memory,))
            database.execute("DELETE FROM memories WHERE id = ?", (memory,))

    def unit(self, id: int) -> StoredUnit | None:
        return next(iter(self.read([id])), None)

    def read(self, ids: Sequence[int]) -> list[StoredUnit]:
        """Those that exist, in id order."""
        with explaining(self.folder):
            return list(rows.read(self.database, ids))

    def units(
        self, memory: str | None = None, *, after: int = 0, **filters: str | None
    ) -> Iterator[StoredUnit]:
        """In id order, which is document order. The filters are those of `ids`."""
        ids = self.ids(memory, after=after, **filters)
        while page := list(islice(ids, _PAGE)):
            yield from self.read(page)

    def ids(
        self,
        memory: str | None = None,
        *,
        after: int = 0,
        document: str | None = None,
        author: str | None = None,
        containing: str | None = None,
    ) -> Iterator[int]:
        """Read a page at a time, so that the library may change meanwhile.

        `containing` is a phrase in any language of the unit; its last word may be unfinished.
        """
        filters = {
            "memory = (SELECT id FROM memories WHERE name = ?)": memory,
            "document = ?": document,
            "author = ?": author,
        }
        query = "SELECT id FROM units WHERE id > ?{} ORDER BY id LIMIT ?"
        if containing and containing.strip():
            query = (
                f"SELECT id FROM search CROSS JOIN units ON id = search.rowid / {VARIANTS}"
                f" WHERE search.rowid >= (? + 1) * {VARIANTS}{{}} ORDER BY search.rowid LIMIT ?"
            )
            phrase = searchable(containing).replace('"', " ").replace("\0", " ")
            filters["search MATCH ?"] = f'words:"{phrase}"*'
        given = {condition: value for condition, value in filters.items() if value is not None}
        query = query.format("".join(f" AND {condition}" for condition in given))
        while page := self.select(query, after, *given.values(), _PAGE):
            yield from dict.fromkeys(id for (id,) in page)
            after = page[-1][0]

    def duplicates(self, memory: str) -> list[int]:
        """The units that a later one repeats in every language, tags and all.

        A project's confirmed segment is left, or undoing its twin would take the last copy.
        """
        found = self.select(
            "SELECT id FROM (SELECT id, max(id) OVER (PARTITION BY texts) last FROM units"
            " WHERE memory = ?) WHERE id < last"
            " AND id NOT IN (SELECT unit FROM confirmed) ORDER BY id",
            self._existing(memory),
        )
        return [id for (id,) in found]

    def _spare_revised(self, key: str, memory: int, new: rows.Row, id: int) -> bool:
        """In a replica, a colleague may have revised the unit, and the project knows nothing of it.
        That version then stays, in conflict with the new one."""
        revised = self.select(
            "SELECT u.id FROM confirmed JOIN units u ON u.id = unit"
            " JOIN subscriptions ON collection = memory WHERE key = ? AND memory = ?"
            " AND texts != ? AND imported != (texts | place) - (texts & place)",
            *(key, memory, new.texts),
        )
        for (old,) in revised:
            run = self.database.execute
            run("UPDATE confirmed SET key = key || char(1) || unit WHERE key = ?", (key,))
            run(
                "INSERT INTO conflicts (collection, mine, theirs) VALUES (?, ?, ?)",
                (memory, id, old),
            )
        return bool(revised)

    def _forget(self, key: str) -> None:
        kept = self.select(
            "SELECT u.id FROM confirmed JOIN units u ON u.id = unit"
            " JOIN memories m ON m.id = u.memory WHERE key = ?"
            " AND (NOT read_only OR m.id IN (SELECT collection FROM subscriptions))",
            key,
        )
        rows.remove(self.database, [id for (id,) in kept])
        self.database.execute("DELETE FROM confirmed WHERE key = ?", (key,))

    def _remove(self, ids: Iterator[int]) -> None:
        while page := list(islice(ids, _PAGE)):
            with self._writing() as database:
                rows.remove(database, page)
            if len(page) == _PAGE:
                time.sleep(_PAUSE)

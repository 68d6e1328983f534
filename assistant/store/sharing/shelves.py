"""The library's memories and its termbases, each as a `Shelf`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from assistant.model.sharing import Body, Sort
from assistant.store.library import Library
from assistant.store.library import rows as unit_rows
from assistant.store.sharing import bodies
from assistant.store.sharing.shelf import AMONG, Shelf, among
from assistant.store.termbases import Termbases
from assistant.store.termbases import rows as entry_rows

_PreparedEntry = tuple[entry_rows.Row, set[str]]  # with its keys


class UnitShelf(Library, Shelf):
    sort, table, item = Sort.MEMORY, "units", "unit"

    def bodies(self, ids: Iterable[int]) -> dict[int, Body]:
        """Straight from the rows: a first copy reads every unit."""
        found: dict[int, Body] = {}
        for id, language, plain, context, tags, neighbours, native, *details in self.select(
            "SELECT u.id, language, plain, context, tags, neighbours, v.native,"
            " document, author, date, u.native, fields"
            f" FROM units u JOIN variants v ON {unit_rows.OF_UNIT} WHERE u.id {AMONG}"
            " ORDER BY u.id, v.id",
            among(ids),
        ):
            variant = {"language": language, "text": plain, "context": context}
            if tags:
                variant["tags"] = json.loads(tags)
            if neighbours:
                variant["neighbours"] = json.loads(neighbours)
            if native:
                variant["native"] = native
            if id in found:
                found[id]["variants"].append(variant)
                continue
            named = zip(("document", "author", "date", "native", "fields"), details, strict=True)
            found[id] = body = {"variants": [variant], **{k: v for k, v in named if v}}
            if "fields" in body:
                body["fields"] = json.loads(body["fields"])
        return found

    def prepare(self, body: Body) -> unit_rows.Row:
        unit, contexts = bodies.to_unit(body)
        row = unit_rows.to_row(unit)
        row.contexts[:] = [given or own for given, own in zip(contexts, row.contexts, strict=True)]
        return row

    def wording(self, body: Body) -> str:
        return "\n".join(
            f"{variant['language']}: {variant['text']}" for variant in body["variants"]
        )

    def says(self, body: Body) -> object:
        said = [(v["language"], v["text"], v.get("tags")) for v in body["variants"]]
        return said, body.get("fields")

    def insert(
        self, collection: int, prepared: Sequence[unit_rows.Row], first: int, *, own: bool
    ) -> None:
        unit_rows.insert(self.database, collection, prepared, first, own=own)

    def remove(self, ids: Sequence[int], *, own: bool) -> None:
        if ids:
            unit_rows.remove(self.database, ids, own=own)

    def is_confidential(self, collection: int) -> bool:
        return bool(self.select("SELECT 1 FROM memories WHERE id = ? AND confidential", collection))


class EntryShelf(Termbases, Shelf):
    sort, table, item = Sort.TERMBASE, "entries", "entry"

    def bodies(self, ids: Iterable[int]) -> dict[int, Body]:
        return {id: bodies.of_entry(entry) for id, _, entry in self.read(list(ids))}

    def prepare(self, body: Body) -> _PreparedEntry:
        entry = bodies.to_entry(body)
        return entry_rows.to_row(entry), entry_rows.keys_of(entry)

    def wording(self, body: Body) -> str:
        return "\n".join([*map(_described, body["terms"]), *_remarks(body)])

    def says(self, body: Body) -> object:
        return bodies.to_entry(body)

    def insert(
        self, collection: int, prepared: Sequence[_PreparedEntry], first: int, *, own: bool
    ) -> None:
        self._renew_keys()
        numbered = list(enumerate(prepared, first))
        rows = {id: row for id, (row, _) in numbered}
        entry_rows.insert(self.database, collection, rows, own=own)
        entry_rows.insert_keys(self.database, [(id, keys) for id, (_, keys) in numbered])

    def remove(self, ids: Sequence[int], *, own: bool) -> None:
        if ids:
            entry_rows.remove(self.database, ids, own=own)


SHELVES: dict[Sort, type[Shelf]] = {Sort.MEMORY: UnitShelf, Sort.TERMBASE: EntryShelf}


def open_shelf(sort: Sort, folder: Path | None = None) -> Shelf:
    return SHELVES[sort].open(folder)


def _described(term: Body) -> str:
    remarks = "; ".join(_remarks(term))
    return f"{term['language']}: {term['text']}" + (f" ({remarks})" if remarks else "")


def _remarks(body: Body) -> list[str]:
    """Two versions of an entry may differ in these alone."""
    named = {**body, **dict(body.get("fields", ()))}
    return [
        name.replace("_", " ") + ("" if value is True else f": {value}")
        for name, value in named.items()
        if name not in ("terms", "language", "text", "fields") and value != "preferred"
    ]

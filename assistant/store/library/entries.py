"""What an index reads from the library: one language's texts, and what has changed since."""

import json
from typing import NamedTuple

from assistant.language.languages import base_language
from assistant.store.library.library import Library
from assistant.store.library.rows import AMONG, OF_UNIT, next_id
from assistant.store.library.schema import explaining

# A variant's id, plain text, encoded tags and context, and its unit's kind and digest of texts.
Entry = tuple[int, str, str, int, int, int]


class Moment(NamedTuple):
    """A point in one library's history."""

    revision: int
    stamp: int


class Entries:
    def __init__(self, library: Library, language: str) -> None:
        self.library = library
        self.language = base_language(language)

    def now(self) -> Moment:
        query = "SELECT revision, stamp FROM changes ORDER BY revision DESC LIMIT 1"
        return Moment(*self.library.select(query)[0])

    def last_unit(self) -> int:
        """The highest id ever given."""
        with explaining(self.library.folder):
            return next_id(self.library.database) - 1

    def of_range(self, units: range) -> list[Entry]:
        return self._select("u.id >= ? AND u.id < ?", units.start, units.stop)

    def of_units(self, ids: list[int]) -> list[Entry]:
        return self._select(f"u.id {AMONG}", json.dumps(ids))

    def changed(self, units: range, since: Moment, limit: int) -> list[int] | None:
        """Those edited or deleted. None if too many are, or the moment is of another history."""
        select = self.library.select
        if not select("SELECT 1 FROM changes WHERE revision = ? AND stamp = ?", *since):
            return None
        blocks = json.dumps([*range(units.start >> 16, (units.stop >> 16) + 1)])
        found = select(
            "SELECT DISTINCT unit FROM changes INDEXED BY changes_by_block"
            f" WHERE unit >> 16 {AMONG} AND revision > ? AND unit >= ? AND unit < ? LIMIT ?",
            *(blocks, since.revision, units.start, units.stop, limit + 1),
        )
        return [unit for (unit,) in found] if len(found) <= limit else None

    def _select(self, condition: str, *values: object) -> list[Entry]:
        tags = [tag for tag in self.library.languages() if base_language(tag) == self.language]
        if not tags:
            return []
        return self.library.select(
            "SELECT v.id, plain, tags, context, kind, texts"
            f" FROM units u CROSS JOIN variants v ON {OF_UNIT}"
            f" WHERE language {AMONG} AND {condition}",
            *(json.dumps(tags), *values),
        )

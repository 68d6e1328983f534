"""What recognition reads: one language's keys in order, and the entries under them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.language.languages import base_language
from assistant.model.term import StoredEntry
from assistant.store.termbases import rows
from assistant.store.termbases.termbases import Termbases


class Lookup:
    def __init__(self, store: Termbases, language: str) -> None:
        self._store = store
        self._language = base_language(language)
        self._prefix = rows.key_prefix(language)
        self._execute = store.database.cursor().execute

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads within it see one state of the file, and lock it only once."""
        with self._store.layout.explaining(self._store.folder), self._store.database:
            self._execute("BEGIN")
            yield

    def next_key(self, start: str) -> str:
        """The first key that begins so, or else an empty string."""
        start = self._prefix + start
        found = self._execute("SELECT key FROM keys WHERE key >= ? LIMIT 1", (start,)).fetchall()
        key: str = found[0][0] if found else ""
        return key[len(self._prefix) :] if key.startswith(start) else ""

    def entries(self, key: str) -> list[StoredEntry]:
        found = self._execute(
            "SELECT e.id, name, body FROM keys k CROSS JOIN entries e ON e.id = k.entry"
            " JOIN bodies b ON b.entry = e.id JOIN termbases t ON t.id = termbase WHERE key = ?",
            (self._prefix + key,),
        )
        return [StoredEntry(id, name, rows.to_entry(body)) for id, name, body in found]

    def has_terms(self, termbase: str) -> bool:
        return any(map(self._is_among, self._store.kinds(termbase)))

    def has_forbidden(self) -> bool:
        return bool(self._execute("SELECT 1 FROM entries WHERE forbids LIMIT 1").fetchall())

    def forbidding_elsewhere(self) -> list[StoredEntry]:
        """The entries that have a forbidden term, and no term in this language."""
        kinds = [tags for tags in self._store.kinds() if not self._is_among(tags)]
        query = f"SELECT id FROM entries WHERE forbids AND languages {rows.AMONG}"
        return self._store.read([id for (id,) in self._store.select(query, json.dumps(kinds))])

    def _is_among(self, tags: str) -> bool:
        return self._language in map(base_language, tags.split())

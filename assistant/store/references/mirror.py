"""The archive's searchable copies: sure beads in a memory, and the rest in an index of its own.

The memory is in another file. The archive lists what is out of date there and strikes a document
off only afterwards, so a process may be killed at any point.
"""

from collections.abc import Iterable, Mapping, Sequence

from assistant.language.languages import base_language
from assistant.model.memory import Unit
from assistant.model.reference import REFERENCE_MEMORY, Reference
from assistant.store.library import Library, importing, rows, searchable
from assistant.store.references.archive import Archive


class Mirror(Library):
    def make(self, archive: Archive) -> None:
        """If the memory has been deleted or renamed, it is to be filled again."""
        if self._find(REFERENCE_MEMORY) is None and archive.select(
            "SELECT 1 FROM documents LIMIT 1"
        ):
            with archive.together() as database:
                database.execute("REPLACE INTO stale (name) SELECT name FROM documents ORDER BY id")
            with self._writing() as database:
                statement = "UPDATE memories SET read_only = 1 WHERE id = ?"
                database.execute(statement, (self._made(REFERENCE_MEMORY),))

    def put(self, units: Mapping[str, Sequence[Unit]]) -> None:
        """In place of those documents' units. Those that are as they were keep their ids."""
        if (memory := self._find(REFERENCE_MEMORY)) is None:
            return
        new, gone = [], []
        for name, own in units.items():
            made = [row for batch in importing.batches(own) for row in batch]
            query = (
                "SELECT id, texts, date FROM units WHERE document = ? AND memory = ? ORDER BY id"
            )
            old = self.select(query, name, memory)
            if [unit[1:] for unit in old] != [(row.texts, row.details[2]) for row in made]:
                new += made
                gone.append(name)
        if not gone:
            return
        with self._writing() as database:
            ids = [id for name in gone for id in self.ids(REFERENCE_MEMORY, document=name)]
            rows.remove(database, ids)
            rows.insert(database, memory, new, rows.next_id(database))


def count_stale(archive: Archive) -> int:
    return int(archive.select("SELECT count(*) FROM stale")[0][0])


def next_stale(archive: Archive, limit: int) -> list[tuple[int, str]]:
    """Tickets, and names of documents."""
    return archive.select("SELECT id, name FROM stale ORDER BY id LIMIT ?", limit)


def strike_off(
    archive: Archive, tickets: Iterable[int], loose: Iterable[tuple[Reference, Mapping[int, str]]]
) -> None:
    """`loose`: the sentences, by id, that the memory does not hold in every language."""
    with archive.together() as database:
        database.executemany("DELETE FROM stale WHERE id = ?", [(id,) for id in tickets])
        for reference, sentences in loose:
            for version in reference.versions:
                ids, language = version.sentences, base_language(version.language)
                statement = "DELETE FROM loose WHERE rowid >= ? AND rowid < ?"
                database.execute(statement, (ids.start, ids.stop))
                database.executemany(
                    "INSERT INTO loose (rowid, words, language) VALUES (?, ?, ?)",
                    [(id, searchable(sentences[id]), language) for id in ids if id in sentences],
                )

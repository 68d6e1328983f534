"""The record of effort, in a file of the library. A project's file is mailed, and has none."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from assistant.model.effort import Asking, Heading, Spent, Texts, Work
from assistant.model.errors import InputError
from assistant.model.segment import Origin
from assistant.store.database import Layout
from assistant.store.named import LibraryFile
from assistant.store.settings import library_folder

_TABLES = """
CREATE TABLE IF NOT EXISTS headings (
    id INTEGER PRIMARY KEY, project TEXT, subject TEXT, languages TEXT, document TEXT,
    answers DEFAULT 0, seconds DEFAULT 0, keys DEFAULT 0, clicks DEFAULT 0, breaks DEFAULT 0,
    UNIQUE (project, subject)
);
CREATE TABLE IF NOT EXISTS work (
    heading INTEGER, key INTEGER, words, origin, engine, adapts, sentence,
    seconds, keys, clicks, breaks, confirmed, stands, characters, tokens,
    bleu, edits, free_edits, static_edits, PRIMARY KEY (heading, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS work_by_time ON work (confirmed) WHERE stands;
CREATE TABLE IF NOT EXISTS texts (
    heading INTEGER, key INTEGER, source, draft, free, final, PRIMARY KEY (heading, key)
);
CREATE TABLE IF NOT EXISTS changes (revision INTEGER PRIMARY KEY);
"""
LAYOUT = Layout("effort.sqlite", b"FWEF", 1, _TABLES, "record of effort")
_OF_PROJECT = "heading IN (SELECT id FROM headings WHERE project = ?)"
_AMONG = "heading = ? AND key IN (SELECT value FROM json_each(?))"
_ADDED = ", ".join(f"{name} = {name} + ?" for name in ("answers", *Spent._fields))


class EffortFile(LibraryFile):
    """Opened for each use, so that erasing can remove the file. Headings go by their ids."""

    layout = LAYOUT

    @staticmethod
    def exists() -> bool:
        return (library_folder() / LAYOUT.file_name).exists()

    @staticmethod
    def remove() -> None:
        for ending in ("", "-wal", "-shm"):
            path = library_folder() / f"{LAYOUT.file_name}{ending}"
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"{path} cannot be removed: {error.strerror}.") from error

    def id_of(self, heading: Heading) -> int:
        query = "SELECT id, document FROM headings WHERE project = ? AND subject = ?"
        found = self.select(query, *heading[:2])
        if not found or found[0][1] != heading.document:
            with self._writing() as database:
                database.execute(
                    "INSERT INTO headings (project, subject, languages, document)"
                    " VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET document = excluded.document",
                    heading,
                )
        return int(self.select(query, *heading[:2])[0][0])

    def headings(self, project: str | None) -> dict[int, tuple[Heading, Asking]]:
        """Of one project, or of all."""
        rows = self.select("SELECT * FROM headings WHERE ? IS NULL OR project = ?", *[project] * 2)
        return {r[0]: (Heading(*r[1:5]), Asking(r[5], Spent(*r[6:]))) for r in rows}

    def work(self, id: int, keys: Iterable[int]) -> dict[int, Work]:
        rows = self.select(f"SELECT * FROM work WHERE {_AMONG}", id, json.dumps(list(keys)))
        return {row[1]: _work(row) for row in rows}

    def texts(self, id: int, keys: Iterable[int]) -> dict[int, Texts]:
        rows = self.select(f"SELECT * FROM texts WHERE {_AMONG}", id, json.dumps(list(keys)))
        return {row[1]: Texts(*row[2:]) for row in rows}

    def standing(self, id: int) -> list[Work]:
        rows = self.select("SELECT * FROM work WHERE heading = ? AND stands", id)
        return list(map(_work, rows))

    def latest(self, heading: Heading, most: int) -> list[tuple[int, Work]]:
        """That person's in those languages, in any project."""
        rows = self.select(
            "SELECT work.* FROM work INDEXED BY work_by_time JOIN headings ON id = heading"
            " WHERE stands AND subject = ? AND languages = ? ORDER BY confirmed DESC LIMIT ?",
            *(heading.subject, heading.languages, most),
        )
        return [(row[0], _work(row)) for row in rows]

    def words(self, id: int) -> int:
        query = "SELECT total(words) FROM work WHERE heading = ? AND stands"
        return int(self.select(query, id)[0][0])

    def put(self, id: int, works: Iterable[Work], texts: Mapping[int, Texts]) -> None:
        with self._writing() as database:
            rows = ((id, *_row(work)) for work in works)
            database.executemany(f"REPLACE INTO work VALUES (?{', ?' * 18})", rows)
            kept = ((id, key, *own) for key, own in texts.items())
            database.executemany("REPLACE INTO texts VALUES (?, ?, ?, ?, ?, ?)", kept)

    def put_static_edits(self, id: int, edits: Mapping[int, int]) -> None:
        with self._writing() as database:
            statement = "UPDATE work SET static_edits = ? WHERE heading = ? AND key = ?"
            database.executemany(statement, ((count, id, key) for key, count in edits.items()))

    def add_asking(self, id: int, asking: Asking) -> None:
        with self._writing() as database:
            statement = f"UPDATE headings SET {_ADDED} WHERE id = ?"
            database.execute(statement, (asking.answers, *asking.spent, id))

    def conceal(self, project: str) -> None:
        """Leaves its figures alone."""
        if self.select("SELECT 1 FROM headings WHERE project = ? AND document != ''", project):
            self._wipe(
                project,
                f"UPDATE work SET sentence = '' WHERE {_OF_PROJECT}",
                "UPDATE headings SET document = '' WHERE project = ?",
            )

    def erase(self, project: str) -> None:
        work = f"DELETE FROM work WHERE {_OF_PROJECT}"
        self._wipe(project, work, "DELETE FROM headings WHERE project = ?")

    def _wipe(self, project: str, *statements: str) -> None:
        with self._writing() as database:
            for statement in (f"DELETE FROM texts WHERE {_OF_PROJECT}", *statements):
                database.execute(statement, (project,))
        self.select("VACUUM")  # or the text would stay in the file's free pages
        self.select("PRAGMA wal_checkpoint(TRUNCATE)")


def _row(work: Work) -> Iterator[object]:
    for field in fields(work):
        value = getattr(work, field.name)
        yield from value if isinstance(value, Spent) else [value]


def _work(row: tuple[Any, ...]) -> Work:
    _, key, words, origin, engine, adapts, sentence = row[:7]
    start = Origin(origin), engine, bool(adapts), sentence
    return Work(key, words, *start, Spent(*row[7:11]), row[11], bool(row[12]), *row[13:])

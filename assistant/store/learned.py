"""Lessons and their corrections, in a file of the library or beside a project."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from assistant.model.draft import Link
from assistant.model.learning import Correction, Lesson
from assistant.model.text import Span
from assistant.store import codec
from assistant.store.concordance import any_of
from assistant.store.database import Layout
from assistant.store.library import searchable
from assistant.store.library.rows import AMONG
from assistant.store.named import LibraryFile

_TABLES = """
-- A shelf is a pair of languages and the id of a memory. Ids rise and are never used again.
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, shelf TEXT, source TEXT, final TEXT,
    offered TEXT, links, corrections, step, is_drawn, draft
);
CREATE INDEX IF NOT EXISTS lessons_by_shelf ON lessons (shelf);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (source, content = '', columnsize = 0);
-- A rule's id starts with the key of its source.
CREATE TABLE IF NOT EXISTS corrections (
    rule TEXT, lesson INTEGER, shelf TEXT, source TEXT, drafted TEXT, target TEXT, is_doubtful,
    PRIMARY KEY (rule, lesson)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS corrections_by_lesson ON corrections (lesson);
-- What a person has made of a rule: another target, or none.
CREATE TABLE IF NOT EXISTS verdicts (rule TEXT, shelf TEXT, target TEXT, PRIMARY KEY (rule, shelf));
CREATE TABLE IF NOT EXISTS changes (revision INTEGER PRIMARY KEY, removed INTEGER);
INSERT INTO changes DEFAULT VALUES;
"""
LAYOUT = Layout("learned.sqlite", b"FWLE", 1, _TABLES, "corrections")
_SHELVED = f"+shelf {AMONG}"  # the plus keeps SQLite from sorting a whole shelf


class Studied(NamedTuple):
    """A lesson, with what was made of it."""

    source: str
    final: str
    offered: str  # the draft's text
    links: tuple[Link, ...]
    corrections: tuple[Correction, ...]
    step: tuple[float, ...]  # by which it moved the weights


class Tally(NamedTuple):
    rule: str
    source: str
    drafted: str
    target: str
    lessons: int
    latest: int
    is_doubtful: bool


class LessonFile(LibraryFile):
    layout = LAYOUT

    @staticmethod
    def place_beside(project: Path) -> Path:
        return project.with_name(f"{project.name}.learned")

    @classmethod
    def beside(cls, project: Path | None) -> Self:
        """In memory, for a project that has no file."""
        file = cls.__new__(cls)
        if project:
            name = cls.place_beside(project).name
            file.layout = LAYOUT._replace(file_name=name, uses_wal=False)  # type: ignore[misc]
            file.folder, file.database = project.parent, file.layout.connect(project.parent)
        else:
            file.folder = Path()
            file.database = sqlite3.connect(
                ":memory:", isolation_level=None, check_same_thread=False
            )
            file.database.executescript(_TABLES)
        return file

    def add(self, shelf: str, lesson: Lesson, studied: Studied, rules: Sequence[str]) -> None:
        """In the place of any with its key. `rules` has an id for each correction."""
        coded = map(codec.encode, studied[3:])
        draft = codec.pack(lesson.draft)
        row = (lesson.key, shelf, *studied[:3], *coded, bool(lesson.links), draft)
        with self._writing() as database:
            self._remove(lesson.key)
            id = database.execute(f"INSERT INTO lessons VALUES (NULL{', ?' * 10})", row).lastrowid
            words = searchable(lesson.source)
            database.execute("INSERT INTO search (rowid, source) VALUES (?, ?)", (id, words))
            database.executemany(
                "INSERT OR IGNORE INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (rule, id, shelf, c.source, c.drafted, c.target, c.is_doubtful)
                    for rule, c in zip(rules, studied.corrections, strict=True)
                ],
            )

    def remove(self, key: str) -> None:
        if self.select("SELECT 1 FROM lessons WHERE key = ?", key):
            with self._writing():
                self._remove(key)

    def keep_only(self, memories: set[int]) -> None:
        """Removes what was learned into any other."""
        shelves = (
            "WITH RECURSIVE s (name) AS (SELECT min(shelf) FROM lessons UNION ALL"
            " SELECT (SELECT min(shelf) FROM lessons WHERE shelf > name) FROM s WHERE name NOTNULL)"
            " SELECT name FROM s WHERE name NOTNULL"
        )
        for (shelf,) in self.select(shelves):
            if int(shelf.split()[-1]) not in memories:
                with self._writing() as database:
                    for (key,) in self.select("SELECT key FROM lessons WHERE shelf = ?", shelf):
                        self._remove(key)
                    database.execute("DELETE FROM verdicts WHERE shelf = ?", (shelf,))

    def lesson(self, key: str) -> Lesson | None:
        return next(iter(self._lessons("key = ?", key)), None)

    def evidence(self, shelves: Sequence[str], rule: str, limit: int) -> list[Lesson]:
        chosen = f"SELECT lesson FROM corrections WHERE rule = ? AND {_SHELVED} ORDER BY 1 DESC"
        return self._lessons(f"id IN ({chosen} LIMIT ?)", rule, json.dumps(shelves), limit)

    def latest(self, shelves: Sequence[str], after: int, limit: int) -> list[tuple[int, Studied]]:
        """By id, the oldest first."""
        found = self.select(
            "SELECT id, source, final, offered, links, corrections, step FROM lessons"
            f" WHERE id > ? AND {_SHELVED} ORDER BY id DESC LIMIT ?",
            *(after, json.dumps(shelves), limit),
        )
        return [(id, _studied(*row)) for id, *row in reversed(found)]

    def removed_since(self, revision: int) -> list[int]:
        query = "SELECT removed FROM changes WHERE revision > ? AND removed NOTNULL"
        return [id for (id,) in self.select(query, revision)]

    def holding(self, shelves: Sequence[str], phrase: str, limit: int) -> list[tuple[str, str]]:
        """The latest sources with these words, and their final texts."""
        return self.select(
            "SELECT l.source, final FROM search CROSS JOIN lessons l ON id = search.rowid"
            f" WHERE search MATCH ? AND {_SHELVED} ORDER BY search.rowid DESC LIMIT ?",
            *(any_of([phrase.rstrip("*")]), json.dumps(shelves), limit),
        )

    def tallies(self, shelves: Sequence[str], start: str = "") -> list[Tally]:
        """Of the rules whose id starts so, as their latest correction words them."""
        found = self.select(
            "SELECT rule, source, drafted, target, count(*), max(lesson), is_doubtful"
            f" FROM corrections WHERE rule >= ?1 AND rule < ?1 || char(1114111) AND {_SHELVED}"
            " GROUP BY rule",
            *(start, json.dumps(shelves)),
        )
        return list(map(Tally._make, found))

    def verdicts(self, shelves: Sequence[str]) -> dict[str, str | None]:
        query = f"SELECT rule, target FROM verdicts WHERE {_SHELVED} ORDER BY rowid"
        return dict(self.select(query, json.dumps(shelves)))

    def judge(self, shelf: str, rule: str, target: str | None) -> None:
        with self._writing() as database:
            database.execute("REPLACE INTO verdicts VALUES (?, ?, ?)", (rule, shelf, target))

    def _lessons(self, condition: str, *values: object) -> list[Lesson]:
        columns = "key, source, draft, final, links, is_drawn"
        found = self.select(
            f"SELECT {columns} FROM lessons WHERE {condition} ORDER BY -id", *values
        )
        return [
            Lesson(key, source, _draft(draft), final, _links(links) if is_drawn else None)
            for key, source, draft, final, links, is_drawn in found
        ]

    def _remove(self, key: str) -> None:
        run = self.database.execute
        for id, source in run(
            "DELETE FROM lessons WHERE key = ? RETURNING id, source", [key]
        ).fetchall():
            run(
                "INSERT INTO search (search, rowid, source) VALUES ('delete', ?, ?)",
                (id, searchable(source)),
            )
            run("DELETE FROM corrections WHERE lesson = ?", (id,))
            run("INSERT INTO changes (removed) VALUES (?)", (id,))


def _draft(stored: bytes) -> Any:
    return (raw := codec.unpack(stored)) and codec.draft(raw)


def _links(stored: str) -> tuple[Link, ...]:
    return tuple(Link(Span(*s), Span(*t), sure) for s, t, sure in codec.decode(stored))


def _studied(
    source: str, final: str, offered: str, links: str, corrections: str, step: str
) -> Studied:
    made = (
        Correction(phrase, drafted, target, tuple(Span(*span) for span in spans), is_doubtful)
        for phrase, drafted, target, spans, is_doubtful in codec.decode(corrections)
    )
    return Studied(source, final, offered, _links(links), tuple(made), tuple(codec.decode(step)))

"""One job in one file. Every write is a committed transaction."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from assistant.model.document import Document, LanguagePair, Notice
from assistant.model.draft import Constraint, Proposal
from assistant.model.edit import Edit
from assistant.model.errors import InputError
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from assistant.store import codec, schema

EXTENSION = ".foreword"


class StoredDraft(NamedTuple):
    """What opening a project needs of a proposal, without its alignments."""

    recipe: str  # the engine and typography that made it
    target: Text
    constraints: tuple[Constraint, ...]
    has_free: bool
    omits: bool


class Project:
    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database = database
        self._name = name

    @classmethod
    def create(cls, document: Document, segments: Iterable[Segment]) -> "Project":
        """A project in memory, until `save_as`. Targets enter it as edits."""
        project = cls(schema.new_database(), document.name)
        languages = (document.source_language, document.target_language)
        notices = codec.encode(document.notices)
        with project._writing() as database:
            database.execute(
                "INSERT INTO document VALUES (?, ?, ?, ?, ?, ?)",
                (codec.encode(document.name), document.data, *languages, document.lines, notices),
            )
            database.executemany(
                "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?)",
                ((s.number, codec.encode(s.source), *s.place, s.context) for s in segments),
            )
        return project

    @classmethod
    def open(cls, path: Path, *, in_memory: bool = False) -> "Project":
        with _reading(path.name):
            return cls(schema.open_database(path, in_memory=in_memory), path.name)

    def save_as(self, path: Path) -> None:
        with _storing(path.name):
            schema.save_database(self._database, path)

    def close(self) -> None:
        self._database.close()

    def document(self) -> Document:
        name, languages, notices = self.heading()
        with _reading(self._name):
            data, lines = self._database.execute("SELECT data, lines FROM document").fetchone()
        return Document(name, data, *languages, bool(lines), notices)

    def heading(self) -> tuple[str, LanguagePair, tuple[Notice, ...]]:
        """The document's name, languages and notices, without loading its bytes."""
        query = "SELECT name, source_language, target_language, notices FROM document"
        with _reading(self._name):
            name, source, target, raw = self._database.execute(query).fetchone()
            return json.loads(name), LanguagePair(source, target), codec.notices(json.loads(raw))

    def segments(self) -> list[Segment]:
        """The sources alone."""
        with _reading(self._name):
            rows = self._database.execute("SELECT * FROM segments ORDER BY number")
            return [
                Segment(number, codec.text(json.loads(source)), Place(*place), context)
                for number, source, *place, context in rows
            ]

    def journal(self) -> list[Edit]:
        with _reading(self._name):
            rows = self._database.execute("SELECT edit FROM journal ORDER BY id")
            return [codec.edit(json.loads(edit)) for (edit,) in rows]

    def append(self, edit: Edit) -> None:
        with self._writing() as database:
            entry = (time.time(), codec.encode(edit))
            database.execute("INSERT INTO journal (time, edit) VALUES (?, ?)", entry)
            database.execute("UPDATE tally SET count = count + 1")

    def drafts(self) -> dict[int, StoredDraft]:
        query = "SELECT number, recipe, target, constraints, has_free, omits FROM drafts"
        with _reading(self._name):
            return {
                number: StoredDraft(
                    recipe,
                    codec.text(json.loads(target)),
                    codec.constraints(json.loads(constraints)),
                    *map(bool, flags),
                )
                for number, recipe, target, constraints, *flags in self._database.execute(query)
            }

    def proposal(self, number: int) -> Proposal | None:
        query = "SELECT proposal FROM drafts WHERE number = ?"
        with _reading(self._name):
            row = self._database.execute(query, (number,)).fetchone()
            return codec.proposal(json.loads(row[0])) if row else None

    def store_drafts(self, drafts: Mapping[int, tuple[StoredDraft, Proposal]]) -> None:
        rows = (
            (number, recipe, *map(codec.encode, (target, constraints)), *flags, codec.encode(whole))
            for number, ((recipe, target, constraints, *flags), whole) in drafts.items()
        )
        with self._writing() as database:
            database.executemany("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def preferences(self) -> dict[str, Any]:
        with _reading(self._name):
            rows = self._database.execute("SELECT name, value FROM preferences")
            return {name: json.loads(value) for name, value in rows}

    def prefer(self, **values: object) -> None:
        rows = [(name, codec.encode(value)) for name, value in values.items()]
        with self._writing() as database:
            database.executemany("REPLACE INTO preferences VALUES (?, ?)", rows)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with _storing(self._name), self._database:
            yield self._database


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(f"{name} cannot be opened: {error}.") from error
    except (sqlite3.DatabaseError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{name} is damaged ({error}). Open a backup of it.") from error


@contextmanager
def _storing(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"The last change could not be stored in {name}: {error}. "
            "Check that the disk has room and that the file is not read-only."
        ) from error

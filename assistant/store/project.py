"""One job in one file. Every write is a committed transaction."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from assistant.model.document import Document, LanguagePair, Notice
from assistant.model.draft import Proposal, Reuse, Rules
from assistant.model.edit import Edit
from assistant.model.errors import InputError
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from assistant.store import codec, schema

EXTENSION = ".foreword"

_MALFORMED = (sqlite3.DatabaseError, ValueError, LookupError, TypeError)


class StoredDraft(NamedTuple):
    """What opening a project needs of a proposal, without its alignments."""

    recipe: str  # the engine and typography that made it
    target: Text
    rules: Rules
    reuse: Reuse | None
    has_free: bool
    omits: bool


class Project:
    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database = database
        self._name = name
        self._edits_known = 0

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
        with explaining_damage(path.name):
            return cls(schema.open_database(path, in_memory=in_memory), path.name)

    def save_as(self, path: Path) -> None:
        with _storing(path.name):
            schema.save_database(self._database, path)

    def close(self) -> None:
        self._database.close()

    def document(self) -> Document:
        name, languages, notices = self.heading()
        with explaining_damage(self._name):
            data, lines = self._database.execute("SELECT data, lines FROM document").fetchone()
        return Document(name, data, *languages, bool(lines), notices)

    def heading(self) -> tuple[str, LanguagePair, tuple[Notice, ...]]:
        """The document's name, languages and notices, without loading its bytes."""
        query = "SELECT name, source_language, target_language, notices FROM document"
        with explaining_damage(self._name):
            name, source, target, raw = self._database.execute(query).fetchone()
            return json.loads(name), LanguagePair(source, target), codec.notices(json.loads(raw))

    def segments(self) -> list[Segment]:
        """The sources alone."""
        with explaining_damage(self._name):
            return [
                Segment(number, codec.text(json.loads(source)), Place(*place), context)
                for number, source, *place, context in self._numbered("segments")
            ]

    def journal(self) -> list[Edit]:
        with explaining_damage(self._name):
            edits = [codec.edit(json.loads(edit)) for _, _, edit in self._numbered("journal")]
        self._edits_known = len(edits)
        return edits

    def append(self, edit: Edit) -> None:
        """Refuses if another has appended since `journal`. Unlike a lock, this cannot go stale."""
        number = self._edits_known + 1
        with self._writing() as database:
            entry = (number, time.time(), codec.encode(edit))
            if not database.execute(
                "INSERT OR IGNORE INTO journal VALUES (?, ?, ?)", entry
            ).rowcount:
                raise InputError(
                    f"{self._name} has been changed in another window, so the last change here "
                    "could not be stored. Go on there, or close the project and open it again."
                )
            database.execute("UPDATE tally SET count = ?", (number,))
        self._edits_known = number

    def drafts(self) -> dict[int, StoredDraft]:
        query = "SELECT number, recipe, target, constraints, reuse, has_free, omits FROM drafts"
        with suppress(*_MALFORMED):  # they can all be made again
            return {
                number: StoredDraft(
                    recipe,
                    codec.text(json.loads(target)),
                    codec.rules(json.loads(constraints)),
                    codec.reuse(json.loads(reuse)),
                    *map(bool, flags),
                )
                for number, recipe, target, constraints, reuse, *flags in self._database.execute(
                    query
                )
            }
        return {}

    def proposal(self, number: int) -> Proposal | None:
        """None too if it is out of reach: a segment can be shown and edited without it."""
        query = "SELECT proposal FROM drafts WHERE number = ?"
        with suppress(*_MALFORMED):
            if row := self._database.execute(query, (number,)).fetchone():
                return codec.proposal(json.loads(row[0]))
        return None

    def store_drafts(self, drafts: Mapping[int, tuple[StoredDraft, Proposal]]) -> None:
        rows = (
            (number, recipe, *map(codec.encode, values), has_free, omits, codec.encode(whole))
            for number, ((recipe, *values, has_free, omits), whole) in drafts.items()
        )
        with self._writing() as database:
            database.executemany("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def discard_drafts(self, numbers: Iterable[int]) -> None:
        with self._writing() as database:
            database.executemany("DELETE FROM drafts WHERE number = ?", zip(numbers))

    def preferences(self) -> dict[str, Any]:
        with explaining_damage(self._name):
            rows = self._database.execute("SELECT name, value FROM preferences")
            return {name: json.loads(value) for name, value in rows}

    def prefer(self, **values: object) -> None:
        rows = [(name, codec.encode(value)) for name, value in values.items()]
        with self._writing() as database:
            database.executemany("REPLACE INTO preferences VALUES (?, ?)", rows)

    def _numbered(self, table: str) -> Iterator[tuple[Any, ...]]:
        rows = self._database.execute(f"SELECT * FROM {table} WHERE rowid > 0 ORDER BY rowid")
        for number, row in enumerate(rows, 1):
            if row[0] != number:
                raise LookupError(f"{table} lacks row {number}")
            yield row

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with _storing(self._name), self._database:
            yield self._database


@contextmanager
def explaining_damage(name: str) -> Iterator[None]:
    """Turns whatever a damaged project makes go wrong into one message."""
    try:
        yield
    except _MALFORMED as error:
        if _has_code(error, "BUSY", "LOCKED"):
            problem = "is in use by another program. Try again in a moment"
        elif _has_code(error, "CANTOPEN", "IOERR", "PERM", "READONLY"):
            problem = f"cannot be opened ({error}). Copy it to a folder of your own"
        else:
            problem = "is damaged. Open a backup of it, or move it away and start again"
        raise InputError(f"{name} {problem}.") from error


@contextmanager
def _storing(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _has_code(error, "BUSY", "LOCKED"):
            advice = "Another program is using it. Try again in a moment."
        elif _has_code(error, "READONLY", "CANTOPEN", "PERM"):
            advice = "It is read-only, or has been moved. Open a copy in a folder of your own."
        else:
            advice = f"Check that its disk is there and has room ({error})."
        raise InputError(f"The last change could not be stored in {name}. {advice}") from error


def _has_code(error: Exception, *codes: str) -> bool:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(codes)

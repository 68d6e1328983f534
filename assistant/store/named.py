"""A file of the library, and one whose contents are in named collections, such as termbases."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

from assistant.model.errors import InputError
from assistant.store import outbox
from assistant.store.database import Layout
from assistant.store.settings import library_folder

LARGEST_PRIORITY = 1_000_000
_MERGED_AT_ONCE = 500  # pages of an index


class LibraryFile:
    """Its layout has a table `changes`."""

    layout: ClassVar[Layout]

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = self.layout.connect(folder)

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        """For one thread at a time. It is made, empty, if there is none."""
        return cls(folder or library_folder())

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def select(self, query: str, *values: object) -> list[Any]:
        with self.layout.explaining(self.folder):
            return self.database.execute(query, values).fetchall()

    def revision(self) -> int:
        """It rises with every change, by any process."""
        return int(self.select("SELECT max(revision) FROM changes")[0][0])

    def scrub(self) -> None:
        """Takes deleted words out of the index `search` and the log, in short steps."""
        pages, before = -_MERGED_AT_ONCE, None  # a negative number starts merging everything
        while before is None or self.database.total_changes - before > 1:
            before = self.database.total_changes
            with self.database:
                self.select("INSERT INTO search (search, rank) VALUES ('merge', ?)", pages)
            pages = _MERGED_AT_ONCE
        self.select("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self.layout.explaining(self.folder), self.database:
            self.database.execute("BEGIN IMMEDIATE")
            self.database.execute("INSERT INTO changes DEFAULT VALUES")
            yield self.database


class NamedCollections(LibraryFile):
    """Its layout has a table, named as its contents, that lists them."""

    noun: ClassVar[str]  # what the user calls one

    def rename(self, old: str, new: str) -> None:
        with self._writing() as database:
            renamed = (self._checked(new, old), self._existing(old))
            database.execute(f"UPDATE {self.layout.contents} SET name = ? WHERE id = ?", renamed)

    def _stop_sharing(self, name: str) -> None:
        """Before a replica is deleted, which must not empty the server's."""
        id = self._existing(name)
        if self.select("SELECT 1 FROM outbox WHERE collection = ? LIMIT 1", id):
            raise InputError(
                f"The {self.noun} “{name}” has changes that its server has not got. "
                "Sync first, or unsubscribe if they are not to be sent."
            )
        outbox.detach(self.database, id)

    def _find(self, name: str) -> int | None:
        found = self.select(f"SELECT id FROM {self.layout.contents} WHERE name = ?", name)
        return int(found[0][0]) if found else None

    def _existing(self, name: str) -> int:
        if (id := self._find(name)) is None:
            raise InputError(f"The library has no {self.noun} called “{name}”.")
        return id

    def _made(self, name: str) -> int:
        if self._find(name) is None:
            statement = (
                f"INSERT INTO {self.layout.contents} (name, uid) VALUES (?, {outbox.RANDOM})"
            )
            self.database.execute(statement, (self._checked(name),))
        return self._existing(name)

    def _checked(self, name: str, own: str = "") -> str:
        """Names that differ in case alone would be taken for each other."""
        if not name.strip():
            raise InputError(f"A {self.noun} needs a name.")
        for (other,) in self.select(f"SELECT name FROM {self.layout.contents}"):
            if other != own and other.casefold() == name.casefold():
                raise InputError(
                    f"There is already a {self.noun} called “{other}”. "
                    "Spell it so, or choose another name."
                )
        return name

    def _check_priority(self, priority: int) -> None:
        if abs(priority) > LARGEST_PRIORITY:
            raise InputError(f"A {self.noun}'s priority is within {LARGEST_PRIORITY:,} of zero.")

    def _refuse_read_only(self, condition: str, value: object) -> None:
        query = f"SELECT id, name FROM {self.layout.contents} WHERE read_only AND {condition}"
        withheld = "SELECT 1 FROM subscriptions WHERE collection = ? AND NOT writable"
        for id, name in self.select(query, value):
            if any(self.select(withheld, id)):
                raise InputError(
                    f"“{name}” is read-only on the server, for your token. "
                    "Ask support, or use another."
                )
            raise InputError(
                f"The {self.noun} “{name}” is read-only. "
                "Change that in the Library, or use another."
            )

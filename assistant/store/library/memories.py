"""The library's connection, and its memories with their settings."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.store.library import schema
from assistant.store.settings import library_folder

LARGEST_PRIORITY = 1_000_000


class Kind(NamedTuple):
    """The units of one memory that have the same languages."""

    id: int
    memory: str
    languages: tuple[str, ...]  # in their variants' order
    units: int


class Memories:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = schema.connect(folder)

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
        with schema.explaining(self.folder):
            return self.database.execute(query, values).fetchall()

    def revision(self) -> int:
        """It rises with every change, by any process."""
        return int(self.select("SELECT max(revision) FROM changes")[0][0])

    def memories(self) -> list[Memory]:
        """In the order they were made."""
        query = "SELECT name, priority, penalty, read_only, confidential FROM memories ORDER BY id"
        return [
            Memory(name, priority, penalty, bool(read_only), bool(confidential))
            for name, priority, penalty, read_only, confidential in self.select(query)
        ]

    def save_memory(self, memory: Memory) -> None:
        """Creates it, or changes the settings of the one with its name."""
        if not 0 <= memory.penalty <= 100:
            raise InputError("A memory's penalty is from 0 to 100 points.")
        if abs(memory.priority) > LARGEST_PRIORITY:
            raise InputError(f"A memory's priority is within {LARGEST_PRIORITY:,} of zero.")
        settings = (memory.priority, memory.penalty, memory.read_only, memory.confidential)
        with self._writing() as database:
            database.execute(
                "UPDATE memories SET priority = ?, penalty = ?, read_only = ?, confidential = ?"
                " WHERE id = ?",
                (*settings, self._made(memory.name)),
            )

    def rename_memory(self, old: str, new: str) -> None:
        with self._writing() as database:
            renamed = (self._checked(new, old), self._existing(old))
            database.execute("UPDATE memories SET name = ? WHERE id = ?", renamed)

    def header(self, memory: str) -> str:
        """What a file said of itself, which only its format reads."""
        found = self.select("SELECT header FROM memories WHERE name = ?", memory)
        return str(found[0][0]) if found else ""

    def set_header(self, memory: str, native: str) -> None:
        with self._writing() as database:
            values = (native, self._made(memory))
            database.execute("UPDATE memories SET header = ? WHERE id = ?", values)

    def kinds(self, memory: str | None = None) -> list[Kind]:
        found = self.select(
            "SELECT k.id, name, languages, count FROM kinds k JOIN memories m ON m.id = k.memory"
            " WHERE count > 0 AND name = coalesce(?, name) ORDER BY k.id",
            memory,
        )
        return [Kind(id, name, tuple(tags.split(" ")), count) for id, name, tags, count in found]

    def count(self, memory: str | None = None) -> int:
        return sum(kind.units for kind in self.kinds(memory))

    def languages(self, memory: str | None = None) -> dict[str, int]:
        """How many units have each, commonest first."""
        counts: Counter[str] = Counter()
        for kind in self.kinds(memory):
            counts.update(dict.fromkeys(kind.languages, kind.units))
        return dict(counts.most_common())

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with schema.explaining(self.folder), self.database:
            self.database.execute("BEGIN IMMEDIATE")
            self.database.execute("INSERT INTO changes DEFAULT VALUES")
            yield self.database

    def _find(self, name: str) -> int | None:
        found = self.select("SELECT id FROM memories WHERE name = ?", name)
        return int(found[0][0]) if found else None

    def _existing(self, name: str) -> int:
        if (id := self._find(name)) is None:
            raise InputError(f"The library has no memory called “{name}”.")
        return id

    def _made(self, name: str) -> int:
        if self._find(name) is None:
            self.database.execute("INSERT INTO memories (name) VALUES (?)", (self._checked(name),))
        return self._existing(name)

    def _checked(self, name: str, own: str = "") -> str:
        """Names that differ in case alone would be taken for each other."""
        if not name.strip():
            raise InputError("A memory needs a name.")
        for other in self.memories():
            if other.name != own and other.name.casefold() == name.casefold():
                raise InputError(
                    f"There is already a memory called “{other.name}”. "
                    "Spell it so, or choose another name."
                )
        return name

    def _refuse_read_only(self, condition: str, value: object) -> None:
        query = f"SELECT name FROM memories WHERE read_only AND {condition}"
        for (name,) in self.select(query, value):
            raise InputError(
                f"The memory “{name}” is read-only. Change that in the Library, or use another."
            )

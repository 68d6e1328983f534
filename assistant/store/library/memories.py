"""The library's memories, with their settings."""

from collections import Counter
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.memory import Memory
from assistant.store.library.schema import LAYOUT
from assistant.store.named import NamedCollections


class Kind(NamedTuple):
    """The units of one memory that have the same languages."""

    id: int
    memory: str
    languages: tuple[str, ...]  # in their variants' order
    units: int


class Memories(NamedCollections):
    layout = LAYOUT
    noun = "memory"
    rename_memory = NamedCollections.rename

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
        self._check_priority(memory.priority)
        settings = (memory.priority, memory.penalty, memory.read_only, memory.confidential)
        with self._writing() as database:
            database.execute(
                "UPDATE memories SET priority = ?, penalty = ?, read_only = ?, confidential = ?"
                " WHERE id = ?",
                (*settings, self._made(memory.name)),
            )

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

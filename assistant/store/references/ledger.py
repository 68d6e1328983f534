"""What the archive knows of the files that it has read, and of which may belong together."""

import json
from collections.abc import Iterable, Mapping, Sequence

from assistant.model.reference import Reference, Version
from assistant.store.library.rows import AMONG
from assistant.store.references.archive import Archive, digest
from assistant.store.references.schema import pack, unpack

Held = tuple[Reference, Version]


class Ledger(Archive):
    def is_unchanged(self, path: str, stamp: str) -> bool:
        return bool(self.select("SELECT 1 FROM files WHERE path = ? AND stamp = ?", path, stamp))

    def note_file(self, path: str, stamp: str, sentences: Sequence[str] = ()) -> None:
        with self.together() as database:
            values = (path, stamp, digest(sentences) if sentences else None)
            database.execute("REPLACE INTO files VALUES (?, ?, ?)", values)

    def from_file(self, path: str, name: str | None = None) -> list[Reference]:
        query = "SELECT document FROM versions WHERE path = ?"
        found = self.select(
            *((query, path) if name is None else (f"{query} AND name = ?", path, name))
        )
        return self.read(id for (id,) in found)

    def with_text(self, sentences: Sequence[str], name: str | None = None) -> list[Held]:
        """A few of them."""
        query = f"SELECT id FROM versions WHERE digest = ?{' AND name = ?' * bool(name)} LIMIT 20"
        found = self.select(query, digest(sentences), *[name] * bool(name))
        return [held for (id,) in found if (held := self.version_of(id))]

    def move(self, version: Version, name: str, path: str) -> None:
        with self.together() as database:
            statement = "UPDATE versions SET name = ?, path = ? WHERE id = ?"
            database.execute(statement, (name, path, version.id))

    def seek(self, version: Version) -> None:
        """It is to look for its translations."""
        with self.together() as database:
            database.execute("REPLACE INTO seeking VALUES (?)", (version.id,))

    def seekers(self) -> list[int]:
        return [id for (id,) in self.select("SELECT version FROM seeking")]

    def end_seeking(self, versions: Sequence[int]) -> None:
        with self.together() as database:
            database.execute(f"DELETE FROM seeking WHERE version {AMONG}", (json.dumps(versions),))

    def lone(self, limit: int) -> list[int]:
        """The versions that are their document's only one."""
        query = "SELECT v.id FROM documents d CROSS JOIN versions v ON document = d.id"
        return [id for (id,) in self.select(f"{query} WHERE is_lone LIMIT ?", limit)]

    def in_other_languages(self, versions: Iterable[int], language: str) -> list[int]:
        query = f"SELECT id FROM versions WHERE id {AMONG} AND language != ?"
        return [id for (id,) in self.select(query, json.dumps([*versions]), language)]

    def note_clues(self, clues: Mapping[int, Sequence[int]]) -> None:
        """By version. In order, so that each page of the index is written once."""
        with self.together() as database:
            alive = self.select(f"SELECT id FROM versions WHERE id {AMONG}", json.dumps([*clues]))
            rows = sorted((clue, id) for (id,) in alive for clue in clues[id])
            database.executemany("INSERT OR IGNORE INTO clues VALUES (?, ?)", rows)
            noted = [(id, pack(clues[id])) for (id,) in alive]
            database.executemany("INSERT INTO noted VALUES (?, ?)", noted)

    def clues(self, version: int) -> set[int]:
        found = self.select("SELECT clues FROM noted WHERE version = ?", version)
        return {clue for (clues,) in found for clue in unpack(clues)}

    def sharing(self, clues: Iterable[int], most: int) -> list[list[int]]:
        """The versions that have each clue. One that more than `most` have says nothing."""
        found = self.select(
            "SELECT (SELECT json_group_array(version) FROM"
            " (SELECT version FROM clues WHERE clue = value LIMIT ?)) FROM json_each(?)",
            *(most + 1, json.dumps([*clues])),
        )
        return [ids for (listed,) in found if len(ids := json.loads(listed)) <= most]

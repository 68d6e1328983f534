"""What sharing needs of a file of memories or termbases, so that it can treat the two alike."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from assistant.model.sharing import Body, Sort
from assistant.store.named import NamedCollections

AMONG = "IN (SELECT value FROM json_each(?))"


def among(values: Iterable[object]) -> str:
    return json.dumps(list(values))


class Shelf(NamedCollections, ABC):
    sort: ClassVar[Sort]  # which is also the column that holds an item's collection
    table: ClassVar[str]  # of its items
    item: ClassVar[str]  # the column of `changes` that holds one

    @abstractmethod
    def bodies(self, ids: Iterable[int]) -> dict[int, Body]:
        """Those that exist, in id order."""

    @abstractmethod
    def prepare(self, body: Body) -> Any:
        """The slow part of storing it, which needs no lock. It refuses what is malformed."""

    @abstractmethod
    def wording(self, body: Body) -> str:
        """For a person to read: a line for each language."""

    @abstractmethod
    def says(self, body: Body) -> object:
        """It is equal for two versions between which there is nothing to choose."""

    @abstractmethod
    def insert(
        self, collection: int, prepared: Sequence[Any], first: int, *, own: bool
    ) -> None: ...

    @abstractmethod
    def remove(self, ids: Sequence[int], *, own: bool) -> None: ...

    @abstractmethod
    def count(self, name: str | None = None, /) -> int: ...

    @abstractmethod
    def languages(self, name: str | None = None, /) -> dict[str, int]: ...

    def is_confidential(self, collection: int) -> bool:
        return False

    def append(self, collection: int, prepared: Sequence[Any], *, own: bool) -> range:
        """The ids that they got."""
        query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = ?"
        [(first,)] = self.select(query, self.table)
        if prepared:
            self.insert(collection, prepared, first, own=own)
        return range(first, first + len(prepared))

    def overwrite(self, collection: int, prepared: dict[int, Any], *, own: bool) -> None:
        """Each keeps its place, and what it was when imported."""
        query = f"SELECT imported, id FROM {self.table} WHERE id {AMONG}"
        imported = self.select(query, among(prepared))
        self.remove(list(prepared), own=own)
        for id, new in prepared.items():
            self.insert(collection, [new], id, own=own)
        self.database.executemany(f"UPDATE {self.table} SET imported = ? WHERE id = ?", imported)

    def present(self, collection: int, ids: Iterable[int | None]) -> set[int]:
        query = f"SELECT id FROM {self.table} WHERE +{self.sort} = ? AND id {AMONG}"
        return {id for (id,) in self.select(query, collection, among(ids))}

    def following(self, collection: int, after: int, limit: int) -> list[int]:
        query = f"SELECT id FROM {self.table} WHERE {self.sort} = ? AND id > ? ORDER BY id LIMIT ?"
        return [id for (id,) in self.select(query, collection, after, limit)]

    def find(self, name: str) -> int | None:
        return self._find(name)

    def make(self, name: str) -> int:
        return self._made(name)

    def uids(self) -> dict[str, str]:
        """By name."""
        return dict(self.select(f"SELECT name, uid FROM {self.layout.contents}"))

    @contextmanager
    def writing(self, *, changes_items: bool = True) -> Iterator[sqlite3.Connection]:
        """Mere bookkeeping leaves the revision as it is, so that no cache is renewed for it."""
        if changes_items:
            with self._writing() as database:
                yield database
        else:
            with self._transaction("IMMEDIATE"):
                yield self.database

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._transaction("DEFERRED"):
            yield

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[None]:
        with self.layout.explaining(self.folder), self.database:
            self.database.execute(f"BEGIN {mode}")
            yield

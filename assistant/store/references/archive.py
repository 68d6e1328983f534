"""Adding, changing and removing reference documents, each in one transaction."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2b

from assistant.language.symbols import symbol_key
from assistant.model.bead import Bead
from assistant.model.errors import InputError
from assistant.model.reference import NewVersion, Reference, Version
from assistant.store.references.beads import covers, pack_beads
from assistant.store.references.reading import Documents
from assistant.store.references.schema import CHUNK, pack, unpack

Texts = Mapping[str, NewVersion | Version]  # by language; a stored version keeps its ids
Beads = Mapping[str, Sequence[Bead]]  # by language, for all but the first, which is their source


def digest(sentences: Sequence[str]) -> int:
    text = "\0".join(sentences).encode(errors="replace")
    return int.from_bytes(blake2b(text, digest_size=8).digest(), signed=True)


class Archive(Documents):
    @contextmanager
    def together(self) -> Iterator[sqlite3.Connection]:
        """One transaction for all that is written within."""
        if self.database.in_transaction:
            yield self.database
        else:
            with self._writing() as database:
                yield database

    def add(
        self,
        name: str,
        symbol: str,
        texts: Texts,
        beads: Beads,
        *,
        title: str = "",
        date: str = "",
    ) -> Reference:
        """A name that is taken is numbered."""
        with self.together() as database:
            ((id,),) = database.execute(
                "INSERT INTO documents (symbol, symbol_key, title, date) VALUES (?, ?, ?, ?)"
                " RETURNING id",
                (symbol, symbol_key(symbol), title, date),
            )
            self._name(id, name)
            return self._fill(id, texts, beads)

    def change(self, reference: Reference, texts: Texts, beads: Beads) -> Reference:
        """Versions of its own that are not among the texts are removed."""
        with self.together():
            self._require(reference)
            kept = {text.id for text in texts.values() if isinstance(text, Version)}
            for version in reference.versions:
                if version.id not in kept:
                    self._drop(version)
            return self._fill(reference.id, texts, beads)

    def describe(self, reference: Reference, symbol: str, title: str, date: str) -> None:
        with self.together() as database:
            database.execute(
                "UPDATE documents SET symbol = ?, symbol_key = ?, title = ?, date = ? WHERE id = ?",
                (symbol, symbol_key(symbol), title, date, reference.id),
            )
            self._outdate(reference.id)

    def rename(self, reference: Reference, name: str) -> None:
        with self.together():
            self._outdate(reference.id)
            self._name(reference.id, name)
            self._outdate(reference.id)

    def realign(self, reference: Reference, language: str, beads: Sequence[Bead]) -> Reference:
        """That language's version with the first."""
        with self.together():
            first, *others = reference.versions
            kept = {other.language: self.beads(first, other) for other in others}
            texts = dict(zip(reference.languages, reference.versions, strict=True))
            return self.change(reference, texts, kept | {language: beads})

    def remove(self, reference: Reference) -> None:
        """With the versions that it still holds."""
        with self.together() as database:
            for current in self.read([reference.id]):
                for version in current.versions:
                    self._drop(version)
            self._outdate(reference.id)
            database.execute("DELETE FROM documents WHERE id = ?", (reference.id,))

    def _name(self, id: int, name: str) -> None:
        while self.select("SELECT 1 FROM documents WHERE name = ? AND id != ?", name, id):
            name = f"{name} ({id})"
        self.database.execute("UPDATE documents SET name = ? WHERE id = ?", (name, id))

    def _require(self, reference: Reference) -> None:
        current = self.reference(reference.id)
        if current is None or current.versions != reference.versions:
            raise InputError(f"{reference.name} has been changed or removed. Open it again.")

    def _fill(self, id: int, texts: Texts, beads: Beads) -> Reference:
        database, doubts = self.database, 0
        first = next(iter(texts.values()))
        for position, (language, text) in enumerate(texts.items()):
            aligned = beads[language] if position else ()
            if position and not covers(aligned, len(first.sentences), len(text.sentences)):
                raise ValueError(f"The beads do not cover {first.name} and {text.name}.")
            doubts += sum(bead.is_doubtful for bead in aligned)
            version = text.id if isinstance(text, Version) else self._insert(text)
            database.execute(
                "UPDATE versions SET (document, position, language, name, path) = (?, ?, ?, ?, ?)"
                " WHERE id = ?",
                (id, position, language, text.name, text.path, version),
            )
            values = (pack_beads(aligned) if position else None, version)
            database.execute("UPDATE structures SET beads = ? WHERE version = ?", values)
        statement = "UPDATE documents SET doubts = ?, is_lone = ? WHERE id = ?"
        database.execute(statement, (doubts, len(texts) == 1, id))
        self._outdate(id)
        return self.read([id])[0]

    def _insert(self, text: NewVersion) -> int:
        database, size = self.database, len(text.sentences)
        if not size:
            raise InputError(f"{text.name} holds no text.")
        id = self.last_sentence() + 1
        database.execute("UPDATE counter SET next_sentence = ?", (id + size,))
        values = (id, size, digest(text.sentences))
        database.execute("INSERT INTO versions (id, size, digest) VALUES (?, ?, ?)", values)
        database.execute("INSERT INTO structures VALUES (?, ?, NULL)", (id, pack(text.layout)))
        database.executemany(
            "INSERT INTO chunks VALUES (?, ?)",
            [(id + at, pack(text.sentences[at : at + CHUNK])) for at in range(0, size, CHUNK)],
        )
        return id

    def _drop(self, version: Version) -> None:
        database, ids = self.database, (version.id, version.sentences.stop)
        database.execute("DELETE FROM chunks WHERE id >= ? AND id < ?", ids)
        database.execute("DELETE FROM loose WHERE rowid >= ? AND rowid < ?", ids)
        database.execute("DELETE FROM files WHERE path = ?", (version.path,))
        database.execute(  # and its copies, which were passed over for it
            "DELETE FROM files WHERE digest = (SELECT digest FROM versions WHERE id = ?)", ids[:1]
        )
        for (clues,) in self.select("SELECT clues FROM noted WHERE version = ?", version.id):
            gone = [(clue, version.id) for clue in unpack(clues)]
            database.executemany("DELETE FROM clues WHERE clue = ? AND version = ?", gone)
        for table in ("structures", "noted", "seeking"):
            database.execute(f"DELETE FROM {table} WHERE version = ?", (version.id,))
        database.execute("DELETE FROM versions WHERE id = ?", (version.id,))

    def _outdate(self, id: int) -> None:
        statement = "REPLACE INTO stale (name) SELECT name FROM documents WHERE id = ?"
        self.database.execute(statement, (id,))

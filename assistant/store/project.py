"""One job in one file. Every write is a committed transaction.

The file knows segments by key. Proposals and sendings are asked for by number.
"""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from assistant.model.document import Document, File, Heading, LanguagePair
from assistant.model.draft import Proposal
from assistant.model.edit import Edit, Translation, Translations
from assistant.model.errors import InputError
from assistant.model.numbering import Numbering, renamed_pairs
from assistant.model.segment import Origin, Place, Segment, Status
from assistant.store import codec, schema
from assistant.store.claim import Claim
from assistant.store.drafts import StoredDraft, read_drafts, read_proposal, write_drafts
from assistant.store.faults import MALFORMED, explaining_damage, storing

EXTENSION = ".foreword"
_KEPT_PROPOSALS = 64  # the rows in view, and a batch that is with the engine


class Project:
    def __init__(self, database: sqlite3.Connection, name: str, claim: Claim | None = None) -> None:
        self._database = database
        self.claim = claim  # None in memory
        self._name = name
        self._times: list[float] = []
        self.numbering = Numbering(())
        self._forget_proposals()

    @classmethod
    def create(
        cls, heading: Heading, parts: Iterable[tuple[Document, Sequence[Segment]]]
    ) -> "Project":
        """A project in memory, until `save_as`. Targets enter it as edits."""
        project = cls(schema.new_database(), heading.name)
        with project._writing() as database:
            for document, segments in parts:
                languages = (document.source_language, document.target_language)
                name, *facts = map(codec.encode, (document.name, languages, document.notices))
                database.execute(
                    "INSERT INTO document VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    (name, len(segments), *facts, document.lines, document.data),
                )
                database.executemany(
                    "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_row, segments)
                )
        project.prefer(heading=heading)
        return project

    @classmethod
    def open(cls, path: Path, *, in_memory: bool = False) -> "Project":
        with explaining_damage(path.name):
            database = schema.open_database(path, in_memory=in_memory)
        return cls(database, path.name, None if in_memory else Claim(path))

    @classmethod
    def from_image(cls, image: bytes, name: str) -> "Project":
        """In memory. The image is trusted: it comes from `image`, and never from a file."""
        (database := schema.new_database()).deserialize(image)
        return cls(database, name)

    def image(self) -> bytes:
        return self._database.serialize()

    @staticmethod
    def preference_of(path: Path, name: str) -> Any:
        """Quick, and it changes nothing. Raises InputError if there is none."""
        with explaining_damage(path.name):
            return json.loads(schema.preference(path, name))

    def save_as(self, path: Path) -> None:
        with storing(path.name):
            schema.save_database(self._database, path)

    def close(self) -> None:
        self._database.close()
        if self.claim:
            self.claim.release()

    def documents(self) -> Iterator[Document]:
        """One at a time, in the order of `files`."""
        return (self._document(index, file) for index, file in enumerate(self.files()))

    def document(self, index: int) -> Document:
        return self._document(index, self.files()[index])

    def languages(self) -> LanguagePair:
        with explaining_damage(self._name):
            (languages,) = self._database.execute("SELECT languages FROM document").fetchone()
            return LanguagePair(*json.loads(languages))

    def files(self) -> list[File]:
        files, start = [], 1
        with explaining_damage(self._name):
            for _, name, count, raw in self._numbered("document", "name, segments, notices"):
                numbers, start = range(start, start + count), start + count
                files.append(File(json.loads(name), numbers, codec.notices(json.loads(raw))))
        return files

    def segments(self) -> list[Segment]:
        """As their files have them, but without targets."""
        columns = "source, context, score, locked, notes, block, start, end"
        with explaining_damage(self._name):
            return list(map(_segment, self._numbered("segments", columns)))

    def sendings(self) -> dict[str, dict[int, Translation]]:
        """What has gone to revisers, oldest first, less what has since been split or merged."""
        return {
            name: {n: sent for n, sent in renamed_pairs(rows, self.numbering.number_of) if sent}
            for name, rows in self.sent_rows().items()
        }

    def sent_rows(self) -> dict[str, Translations]:
        """The same by key, in the order that the segments then had."""
        query = "SELECT name, translations FROM sendings ORDER BY rowid"
        with explaining_damage(self._name):
            rows = self._database.execute(query)
            return {name: codec.translations(json.loads(raw)) for name, raw in rows}

    def record_sending(self, name: str, translations: Mapping[int, Translation]) -> None:
        rows = [(key, translations.get(n)) for n, key in enumerate(self.numbering.keys, 1)]
        with self._writing() as database:
            database.execute("REPLACE INTO sendings VALUES (?, ?)", (name, codec.encode(rows)))

    def journal(self) -> list[Edit]:
        with explaining_damage(self._name):
            edits, self._times = [], []
            for _, made, edit in self._numbered("journal", "time, edit"):
                edits.append(codec.edit(codec.decode(edit)))
                self._times.append(float(made))
            return edits

    def times(self) -> list[float]:
        """When each edit of the journal was made."""
        return self._times

    def append(self, edit: Edit) -> None:
        """Refuses if another has appended since `journal`. Unlike a lock, this cannot go stale."""
        if self.claim:
            self.claim.check()
        number, now = len(self._times) + 1, time.time()
        with self._writing() as database:
            entry = (number, now, codec.encode_edit(edit))
            if not database.execute(
                "INSERT OR IGNORE INTO journal VALUES (?, ?, ?)", entry
            ).rowcount:
                raise InputError(
                    f"{self._name} has been changed in another window, so the last change here "
                    "could not be stored. Go on there, or close the project and open it again."
                )
            database.execute("UPDATE tally SET count = ?", (number,))
            schema.bring_up_to_date(database)
        self._times.append(now)

    def drafts(self) -> dict[int, StoredDraft]:
        """By key."""
        with suppress(*MALFORMED):  # they can all be made again
            return read_drafts(self._database)
        return {}

    def proposal(self, number: int) -> Proposal | None:
        """None too if it is out of reach: a segment can be shown and edited without it."""
        return self._proposal(self.numbering.key(number))

    def store_drafts(self, drafts: Mapping[int, tuple[StoredDraft, Proposal]]) -> None:
        with self._writing() as database:
            write_drafts(database, drafts)
        self._forget_proposals()

    def discard_drafts(self, keys: Iterable[int]) -> None:
        with self._writing() as database:
            database.executemany("DELETE FROM drafts WHERE number = ?", zip(keys))
        self._forget_proposals()

    def preferences(self) -> dict[str, Any]:
        with explaining_damage(self._name):
            rows = self._database.execute("SELECT name, value FROM preferences")
            return {name: json.loads(value) for name, value in rows}

    def prefer(self, **values: object) -> None:
        rows = [(name, codec.encode(value)) for name, value in values.items()]
        with self._writing() as database:
            database.executemany("REPLACE INTO preferences VALUES (?, ?)", rows)

    def _forget_proposals(self) -> None:
        self._proposal = lru_cache(_KEPT_PROPOSALS)(partial(read_proposal, self._database))

    def _document(self, index: int, file: File) -> Document:
        query = "SELECT languages, lines, data FROM document WHERE number = ?"
        with explaining_damage(self._name):
            languages, lines, data = self._database.execute(query, (index + 1,)).fetchone()
            source, target = json.loads(languages)
        return Document(file.name, data, source, target, bool(lines), file.notices)

    def _numbered(self, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
        query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > 0 ORDER BY rowid"
        for number, row in enumerate(self._database.execute(query), 1):
            if row[0] != number:
                raise LookupError(f"{table} lacks row {number}")
            yield row

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with storing(self._name), self._database:
            yield self._database


def _row(segment: Segment) -> tuple[object, ...]:
    said = segment.score, segment.locked, codec.encode(segment.notes) if segment.notes else None
    return segment.number, codec.encode(segment.source), *segment.place, segment.context, *said


def _segment(row: tuple[Any, ...]) -> Segment:
    number, source, context, score, locked, notes, block, start, end = row
    text, place = codec.stored_text(source), Place(block, start, end)
    if score is None and not (locked or notes):
        return Segment(number, text, place, context)
    said = score, bool(locked), codec.notes(json.loads(notes)) if notes else ()
    return Segment(number, text, place, context, None, Status.NEW, Origin.NONE, *said)

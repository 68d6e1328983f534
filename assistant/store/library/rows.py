"""Units as rows of the library, and back."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple
from unicodedata import normalize
from zlib import crc32

from assistant.model.errors import InputError
from assistant.model.memory import Neighbours, StoredUnit, Unit, Variant
from assistant.model.text import Tag, TagKind, Text
from assistant.store import outbox
from assistant.store.library.schema import VARIANTS, searchable

OF_UNIT = f"v.id BETWEEN u.id * {VARIANTS} AND u.id * {VARIANTS} + {VARIANTS - 1}"
AMONG = "IN (SELECT value FROM json_each(?))"

_ROWS_A_STATEMENT = 100

_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Row(NamedTuple):
    """A unit made ready beforehand, so that writing it holds the lock for as short as can be."""

    languages: str
    texts: int
    place: int
    details: tuple[str, str, str, str, str]
    variants: list[tuple[str, str, str, str, str, str]]
    checksums: dict[str, int]  # of its text, by language
    contexts: list[int]


def checksum(text: str) -> int:
    return crc32(normalize("NFC", text).encode(errors="replace"))


def context(before: int, after: int) -> int:
    """Two checksums as one of SQLite's integers."""
    return (before >> 1) << 32 | after


def context_of(neighbours: Neighbours) -> int:
    return context(checksum(neighbours.before), checksum(neighbours.after))


def to_row(unit: Unit) -> Row:
    """Contexts that the unit does not state are those of a document of one segment."""
    if not 0 < len(unit.variants) <= VARIANTS:
        raise InputError(f"A unit needs text in 1 to {VARIANTS} languages.")
    variants, said, contexts, checksums = [], [], [], {}
    place = unit.document
    for language, text, neighbours, native in unit.variants:
        tags = _json([(t.id, t.kind, t.offset, t.label) for t in text.tags]) if text.tags else ""
        stated = _json(neighbours) if neighbours else ""
        place += stated
        spaced = searchable(text.plain)
        spaced = "" if spaced == text.plain else spaced
        variants.append((language, text.plain, tags, stated, native, spaced))
        said.append(f"{language}\0{text.plain}\0{tags}")
        contexts.append(context_of(neighbours) if neighbours else 0)
        checksums[language] = checksum(text.plain)
    said.sort()
    fields = _json(unit.fields) if unit.fields else ""
    details = (unit.document, unit.author, unit.date, fields, unit.native)
    languages = " ".join([variant[0] for variant in variants])
    if len(languages.split()) != len(variants):
        raise InputError(f"A unit's languages, “{languages}”, are not all language codes.")
    texts = _digest("\0".join(said))
    return Row(languages, texts, _place_digest(place), details, variants, checksums, contexts)


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest()) >> 1


_place_digest = lru_cache(16)(_digest)


def next_id(database: sqlite3.Connection) -> int:
    query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'units'"
    return int(database.execute(query).fetchone()[0])


def insert(
    database: sqlite3.Connection, memory: int, rows: Sequence[Row], first: int, *, own: bool = True
) -> None:
    """Under ids from `first` on. A change is `own` unless it came from a replica's server."""
    if own:
        outbox.note(database, ((id, memory) for id in range(first, first + len(rows))))
    kinds = {
        languages: database.execute(
            "INSERT INTO kinds (memory, languages, count) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET count = count + excluded.count RETURNING id",
            (memory, languages, count),
        ).fetchone()[0]
        for languages, count in Counter([row.languages for row in rows]).items()
    }
    _insert_all(
        database,
        "units",
        [
            (id, memory, kinds[languages], texts, place, texts ^ place, *details)
            for id, (languages, texts, place, details, _, _, _) in enumerate(rows, first)
        ],
    )
    variants = [
        (id * VARIANTS + position, *variant, row.contexts[position])
        for id, row in enumerate(rows, first)
        for position, variant in enumerate(row.variants)
    ]
    _insert_all(database, "variants", variants)
    database.execute(
        "INSERT INTO search (rowid, words, language) SELECT * FROM searched"
        " WHERE id >= ? AND id < ?",
        (first * VARIANTS, (first + len(rows)) * VARIANTS),
    )


def _insert_all(database: sqlite3.Connection, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Many to a statement, which is quicker than `executemany`."""
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        database.execute(f"INSERT INTO {table} VALUES {marks}", [*chain.from_iterable(some)])


def remove(database: sqlite3.Connection, ids: Sequence[int], *, own: bool = True) -> None:
    among = (json.dumps(ids),)
    theirs = f"id IN (SELECT v.id FROM units u JOIN variants v ON {OF_UNIT} WHERE u.id {AMONG})"
    database.execute(
        "INSERT INTO search (search, rowid, words, language)"
        f" SELECT 'delete', * FROM searched WHERE {theirs}",
        among,
    )
    database.execute(f"DELETE FROM variants WHERE {theirs}", among)
    gone = database.execute(f"DELETE FROM units WHERE id {AMONG} RETURNING id, memory, kind", among)
    units = gone.fetchall()
    places = [unit[:2] for unit in units]
    database.executemany("INSERT INTO changes (unit, memory) VALUES (?, ?)", places)
    if own:
        outbox.note(database, places, are_gone=True)
    database.executemany(
        "UPDATE kinds SET count = count - ?2 WHERE id = ?1",
        Counter(kind for _, _, kind in units).items(),
    )


def read(database: sqlite3.Connection, ids: Sequence[int]) -> Iterator[StoredUnit]:
    """Those that exist, in id order."""
    found = database.execute(
        "SELECT u.id, m.name, document, author, date, fields, u.native,"
        " language, plain, tags, neighbours, v.native"
        f" FROM units u JOIN memories m ON m.id = u.memory JOIN variants v ON {OF_UNIT}"
        f" WHERE u.id {AMONG} ORDER BY u.id, v.id",
        (json.dumps(ids),),
    ).fetchall()
    for head, rows in groupby(found, itemgetter(slice(7))):
        id, memory, document, author, date, fields, native = head
        named = tuple(map(tuple, json.loads(fields))) if fields else ()
        variants = tuple([_variant(*row[7:]) for row in rows])
        yield StoredUnit(id, memory, Unit(variants, document, author, date, named, native))


def _variant(language: str, plain: str, tags: str, neighbours: str, native: str) -> Variant:
    text = Text(plain, tuple(map(_tag, json.loads(tags))) if tags else ())
    stated = Neighbours(*json.loads(neighbours)) if neighbours else None
    return Variant(language, text, stated, native)


def _tag(raw: Any) -> Tag:
    return Tag(raw[0], TagKind(raw[1]), raw[2], raw[3])

"""Entries as the rows of the database."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from assistant.language.languages import base_language
from assistant.language.term_keys import index_keys, key_of
from assistant.language.term_pieces import piece_words
from assistant.model.errors import InputError
from assistant.model.term import Entry, Term, TermStatus
from assistant.store import outbox

AMONG = "IN (SELECT value FROM json_each(?))"
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Row(NamedTuple):
    digest: int
    languages: str
    forbids: bool
    words: str
    body: str


def to_row(entry: Entry) -> Row:
    if not any(term.text.strip() for term in entry.terms):
        raise InputError("An entry needs at least one term.")
    body = _encode([[*map(_trimmed, entry.terms)], *_trimmed(entry)[1:]])
    digest = blake2b(body.encode(errors="replace"), digest_size=8).digest()
    return Row(
        int.from_bytes(digest, signed=True),
        " ".join(sorted({term.language for term in entry.terms})),
        any(term.status == TermStatus.FORBIDDEN for term in entry.terms),
        "\n".join([searchable(term.text) for term in entry.terms]),
        body,
    )


def to_entry(body: str) -> Entry:
    terms, *details = json.loads(body)
    return Entry(tuple(map(_term, terms)), *map(_frozen, details))


def searchable(text: str) -> str:
    """Without case, accents, spaces, hyphens or inner apostrophes."""
    return "".join(map(_searchable_word, text.split()))


@lru_cache(maxsize=50_000)
def _searchable_word(word: str) -> str:
    return "".join(map(key_of, piece_words(word))).replace("-", "")


@lru_cache(maxsize=1000)
def key_prefix(language: str) -> str:
    return base_language(language) + ":"


def keys_of(entry: Entry) -> set[str]:
    return {
        key_prefix(term.language) + key
        for term in entry.terms
        for key in index_keys(term.text, term.language)
    }


def next_id(database: sqlite3.Connection) -> int:
    query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'entries'"
    return int(database.execute(query).fetchone()[0])


def insert(
    database: sqlite3.Connection, termbase: int, rows: dict[int, Row], *, own: bool = True
) -> None:
    """A change is `own` unless it came from a replica's server."""
    if own:
        outbox.note(database, ((id, termbase) for id in rows))
    database.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(id, termbase, row.digest, *row[:-1]) for id, row in rows.items()],
    )
    bodies = [(id, row.body) for id, row in rows.items()]
    database.executemany("INSERT INTO bodies VALUES (?, ?)", bodies)
    _count(database, [(termbase, row.languages) for row in rows.values()], 1)


def insert_keys(database: sqlite3.Connection, keys: Iterable[tuple[int, set[str]]]) -> None:
    pairs = sorted((key, id) for id, own in keys for key in own)
    database.executemany("INSERT INTO keys VALUES (?, ?)", pairs)


def remove(database: sqlite3.Connection, ids: Sequence[int], *, own: bool = True) -> None:
    among = (json.dumps(ids),)
    database.execute(f"DELETE FROM keys WHERE entry {AMONG}", among)
    database.execute(f"DELETE FROM bodies WHERE entry {AMONG}", among)
    gone = database.execute(
        f"DELETE FROM entries WHERE id {AMONG} RETURNING id, termbase, languages", among
    ).fetchall()
    _count(database, [entry[1:] for entry in gone], -1)
    places = [entry[:2] for entry in gone]
    database.executemany("INSERT INTO changes (entry, termbase) VALUES (?, ?)", places)
    if own:
        outbox.note(database, places, are_gone=True)


def _count(database: sqlite3.Connection, kinds: list[tuple[int, str]], sign: int) -> None:
    database.executemany(
        "INSERT INTO kinds VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET count = count + excluded.count",
        [(*kind, sign * count) for kind, count in Counter(kinds).items()],
    )


def _trimmed(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Without the empty values at its end, so that a field added later changes no digest."""
    end = len(values)
    while not values[end - 1]:
        end -= 1
    return values[:end]


def _term(values: list[Any]) -> Term:
    language, text, status, *details = values
    return Term(language, text, TermStatus(status), *map(_frozen, details))


def _frozen(value: Any) -> Any:
    return tuple(map(tuple, value)) if isinstance(value, list) else value

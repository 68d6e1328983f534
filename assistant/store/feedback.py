"""Feedback, its phrase tables and the decisions on its entries, in a file of the library."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from assistant.language.phrase_search import phrase_key
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.feedback import (
    Excerpt,
    Feedback,
    Offer,
    Pile,
    Proposal,
    Settled,
    StoredFeedback,
    Verdict,
)
from assistant.model.text import Span
from assistant.store.database import Layout
from assistant.store.named import LibraryFile

_TABLES = """
-- `passes` is the filter's verdict, NULL where nothing is corrected; `ruling` is a person's.
CREATE TABLE IF NOT EXISTS items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER UNIQUE, languages TEXT, origin TEXT,
    usefulness REAL, passes INTEGER, ruling INTEGER, fields TEXT, signs TEXT,
    useful AS (coalesce(ruling, passes))
);
CREATE INDEX IF NOT EXISTS items_by_pile ON items (languages, useful, usefulness);
-- The paper's two phrase tables. Phrases are hashed, the source with its languages.
CREATE TABLE IF NOT EXISTS pairs (
    source, target, item, is_corrected, PRIMARY KEY (source, target, item, is_corrected)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source, target, languages TEXT, settled TEXT,
    turn INTEGER, UNIQUE (source, target)
);
CREATE TABLE IF NOT EXISTS offers (
    entry, item, is_term, offer TEXT, PRIMARY KEY (entry, item)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS changes (revision INTEGER PRIMARY KEY);
INSERT INTO changes DEFAULT VALUES;
"""
# A source stands if its corrections have one target, which none of its translations has.
_OPEN = """
SELECT e.id FROM entries e JOIN offers ON entry = e.id JOIN items i ON i.id = item
WHERE e.languages = ? AND settled IS NULL AND i.useful AND NOT EXISTS (
    SELECT 1 FROM pairs p JOIN items ON items.id = p.item
    WHERE p.source = e.source AND items.useful AND p.is_corrected != (p.target = e.target)
)
GROUP BY e.id ORDER BY count(*) DESC, max(is_term) DESC, max(i.usefulness) DESC, e.id
"""
_ITEM = "id, languages, fields, origin, useful, usefulness, ruling IS NOT NULL"
_PILES = {1: Pile.USEFUL, 0: Pile.FILTERED, None: Pile.REMARKS}
_RULINGS = {1: Verdict.USEFUL, 0: Verdict.USELESS}
_DECISIONS = {1: Verdict.ACCEPTED, 0: Verdict.REJECTED}
_MOST_EVIDENCE = 5


class Phrases(NamedTuple):
    shown: Sequence[tuple[str, str]] = ()
    corrected: Sequence[tuple[str, str]] = ()
    offers: Sequence[tuple[Offer, bool]] = ()  # with whether each looks like a term


class Judged(NamedTuple):
    item: Feedback
    signs: Mapping[str, float] | None = None
    usefulness: float | None = None
    passes: bool | None = None
    phrases: Phrases = Phrases()


def key_of(item: Feedback) -> int:
    return _hash(*(" ".join(str(field).split()) for field in (*item.languages, *item[1:])))


class FeedbackStore(LibraryFile):
    layout = Layout("feedback.sqlite", b"FWFB", 1, _TABLES, "tables of feedback")

    def has(self, item: Feedback) -> bool:
        return bool(self.select("SELECT 1 FROM items WHERE key = ?", key_of(item)))

    def add(self, judged: Iterable[Judged], origin: str) -> list[Pile]:
        """Where each new one went."""
        with self._writing() as database:
            new = (each for each in judged if not self.has(each.item))
            return [_insert(database, each, origin) for each in new]

    def counts(self) -> dict[LanguagePair, dict[Pile, int]]:
        found: dict[LanguagePair, dict[Pile, int]] = {}
        query = "SELECT languages, useful, count(*) FROM items GROUP BY 1, 2"
        for languages, useful, count in self.select(query):
            piles = found.setdefault(LanguagePair(*languages.split()), dict.fromkeys(Pile, 0))
            piles[_PILES[useful]] = count
        return found

    def origins(self) -> dict[str, int]:
        return dict(self.select("SELECT origin, count(*) FROM items GROUP BY 1"))

    def pile(self, languages: LanguagePair, pile: Pile, limit: int) -> list[StoredFeedback]:
        """Those on which the filter was least sure come first; of remarks, the latest."""
        order = "usefulness" if pile is Pile.USEFUL else "usefulness DESC, id DESC"
        query = f"SELECT {_ITEM} FROM items WHERE languages = ? AND useful IS ? ORDER BY {order}"
        useful = next(value for value, own in _PILES.items() if own is pile)
        return [*map(_item, self.select(f"{query} LIMIT ?", " ".join(languages), useful, limit))]

    def rule(self, ids: Sequence[int], is_useful: bool) -> None:
        """Reversing a ruling takes it back, if the filter agrees."""
        ruling = "iif(ruling != ?1 AND passes = ?1, NULL, ?1)"
        with self._writing() as database:
            for id in ids:
                statement = f"UPDATE items SET ruling = {ruling} WHERE id = ?2 AND passes NOT NULL"
                if not database.execute(statement, (is_useful, id)).rowcount:
                    raise InputError(f"No feedback with a correction has the number {id}.")

    def open_entries(self, languages: LanguagePair) -> list[int]:
        """Best first."""
        return [id for (id,) in self.select(_OPEN, " ".join(languages))]

    def settled_entries(self, languages: LanguagePair, limit: int) -> list[int]:
        """The latest first."""
        query = "SELECT id FROM entries WHERE languages = ? AND settled NOT NULL ORDER BY turn DESC"
        return [id for (id,) in self.select(f"{query} LIMIT ?", " ".join(languages), limit)]

    def proposal(self, id: int) -> Proposal:
        rows = self.select(
            "SELECT offer, (SELECT settled FROM entries WHERE id = ?1), sum(useful) OVER (),"
            f" {_ITEM} FROM offers JOIN items ON id = item WHERE entry = ?1"
            " ORDER BY useful DESC, usefulness DESC LIMIT ?2",
            id,
            _MOST_EVIDENCE,
        )
        if not rows:
            raise InputError(f"The queue has no entry with the number {id}.")
        _, settled, count, *_ = rows[0]
        offers = [_offer(row[0]) for row in rows[: count or 1]]
        evidence = tuple((_item(rows[n][3:]), offer.excerpt) for n, offer in enumerate(offers))
        return Proposal(id, offers[0], count, evidence, settled and Settled(*json.loads(settled)))

    def settle(self, id: int, settled: Settled | None) -> None:
        with self._writing() as database:
            values = settled and json.dumps(settled), self.revision(), id
            database.execute("UPDATE entries SET settled = ?, turn = ? WHERE id = ?", values)

    def verdicts(self) -> dict[int, Verdict]:
        """On each item that a person has met."""
        rows = self.select(
            "SELECT id, ruling, accepted FROM items LEFT JOIN ("
            " SELECT item, max(json_extract(settled, '$[0]') != '') AS accepted"
            " FROM entries JOIN offers ON entry = id WHERE settled NOT NULL GROUP BY item"
            ") ON item = id WHERE coalesce(ruling, accepted) NOT NULL"
        )
        return {id: _RULINGS.get(ruling) or _DECISIONS[accepted] for id, ruling, accepted in rows}

    def signs_with(self, ids: Iterable[int], latest: int) -> dict[int, dict[str, float]]:
        """Of these items, and of that many of the latest."""
        rows = self.select(
            "SELECT id, signs FROM items WHERE id IN (SELECT value FROM json_each(?)"
            " UNION SELECT * FROM (SELECT id FROM items WHERE passes NOT NULL ORDER BY id DESC"
            " LIMIT ?))",
            json.dumps([*ids]),
            latest,
        )
        return {id: json.loads(signs) for id, signs in rows}

    def signs(self, after: int, limit: int) -> dict[int, dict[str, float]]:
        query = "SELECT id, signs FROM items WHERE id > ? AND passes NOT NULL ORDER BY id LIMIT ?"
        return {id: json.loads(signs) for id, signs in self.select(query, after, limit)}

    def judge(self, verdicts: Sequence[tuple[int, float, bool]]) -> int:
        """By id, the filter's new usefulness and verdict. Returns how many changed piles."""
        with self._writing() as database:
            database.executemany(
                "UPDATE items SET usefulness = ?2 WHERE id = ?1 AND ?3 NOT NULL", verdicts
            )
            statement = "UPDATE items SET passes = ?3 WHERE id = ?1 AND passes != ?3"
            return database.executemany(statement, verdicts).rowcount

    def remove(self, origin: str) -> int:
        """Termbases keep what was accepted."""
        with self._writing() as database:
            count = database.execute("DELETE FROM items WHERE origin = ?", (origin,)).rowcount
            for table in ("pairs", "offers"):
                database.execute(f"DELETE FROM {table} WHERE item NOT IN (SELECT id FROM items)")
            database.execute("DELETE FROM entries WHERE id NOT IN (SELECT entry FROM offers)")
        return count


def _insert(database: sqlite3.Connection, judged: Judged, origin: str) -> Pile:
    item, signs, usefulness, passes, (shown, corrected, offers) = judged
    languages, fields = " ".join(item.languages), json.dumps(item[1:], ensure_ascii=False)
    id = database.execute(
        "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?, ?)",
        (key_of(item), languages, origin, usefulness, passes, fields, json.dumps(signs)),
    ).lastrowid

    def keys(source: str, target: str) -> tuple[int, int]:
        return _hash(languages, phrase_key(source)), _hash(phrase_key(target))

    rows = ((*keys(*pair), id, n) for n, table in enumerate((shown, corrected)) for pair in table)
    database.executemany("INSERT OR IGNORE INTO pairs VALUES (?, ?, ?, ?)", rows)
    for offer, is_term in offers:
        pair = keys(offer.source, offer.target)
        database.execute(
            "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?, ?, NULL, NULL)", (*pair, languages)
        )
        database.execute(
            "INSERT OR IGNORE INTO offers SELECT id, ?, ?, ? FROM entries"
            " WHERE source = ? AND target = ?",
            (id, is_term, json.dumps(offer, ensure_ascii=False), *pair),
        )
    return _PILES[passes]


def _item(row: Sequence[Any]) -> StoredFeedback:
    id, languages, fields, origin, useful, usefulness, is_ruled = row
    item = Feedback(LanguagePair(*languages.split()), *json.loads(fields))
    return StoredFeedback(id, item, origin, _PILES[useful], usefulness, bool(is_ruled))


def _offer(stored: str) -> Offer:
    source, target, spans, core = json.loads(stored)
    return Offer(source, target, Excerpt(*(Span(*span) for span in spans)), tuple(core))


def _hash(*texts: str) -> int:
    return int.from_bytes(blake2b(json.dumps(texts).encode(), digest_size=8).digest(), signed=True)

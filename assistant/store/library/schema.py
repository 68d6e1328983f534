"""The layout of the database that holds the library's memories."""

import re
import unicodedata

from assistant.language.scripts import UNSPACED
from assistant.store import outbox
from assistant.store.database import Layout

VARIANTS = 256  # ids set aside for each unit's variants

_TABLES = f"""
CREATE TABLE IF NOT EXISTS memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
    priority DEFAULT 0, penalty DEFAULT 0, read_only DEFAULT 0, confidential DEFAULT 0,
    header DEFAULT '', uid TEXT
);
-- The units of one memory that have the same languages, which are listed in their variants' order.
CREATE TABLE IF NOT EXISTS kinds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, memory INTEGER, languages TEXT, count DEFAULT 0,
    UNIQUE (memory, languages)
);
-- Ids rise in document order and are never used again. `texts` is a digest of what a unit says,
-- `place` of where, and `imported` of both as they were before any edit.
CREATE TABLE IF NOT EXISTS units (
    id INTEGER PRIMARY KEY AUTOINCREMENT, memory INTEGER, kind INTEGER, texts, place, imported,
    document TEXT, author TEXT, date TEXT, fields, native
);
CREATE INDEX IF NOT EXISTS units_by_memory ON units (memory);
CREATE INDEX IF NOT EXISTS units_by_document ON units (document, memory);
-- A variant's id is {VARIANTS} times its unit's, plus its position. `neighbours` holds those that
-- were stated; `context` is a digest of them, or else of the units that stood beside it.
-- `spaced` is `searchable(plain)` where that differs, or else empty.
CREATE TABLE IF NOT EXISTS variants (
    id INTEGER PRIMARY KEY, unit INTEGER AS (id / {VARIANTS}), language TEXT, plain TEXT,
    tags, neighbours, native, spaced, context
);
CREATE VIEW IF NOT EXISTS searched AS SELECT
    id, iif(spaced = '', plain, spaced) AS words,
    substr(language, 1, instr(replace(language, '_', '-') || '-', '-') - 1) AS language
FROM variants;
-- The rows of `searched`: each variant's id as rowid, `searchable(plain)` and its base language.
-- Case and accents are folded. It keeps no text, so join it to `variants`:
--   WHERE search MATCH 'language:"en" AND words:"customs duty"' ORDER BY search.rowid DESC
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (
    words, language, content = '', columnsize = 0,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
);
INSERT INTO search (search, rank)
VALUES ('hashsize', 16000000), ('automerge', 16), ('crisismerge', 64);
CREATE TABLE IF NOT EXISTS confirmed (key TEXT PRIMARY KEY, unit INTEGER) WITHOUT ROWID;
-- A row for each transaction, and for each unit edited or deleted. The stamp lets a cache tell
-- this history from that of another library, or of a backup that was put back.
CREATE TABLE IF NOT EXISTS changes (
    revision INTEGER PRIMARY KEY, stamp DEFAULT (random()), unit INTEGER, memory INTEGER
);
CREATE INDEX IF NOT EXISTS changes_by_block ON changes (unit >> 16, revision);
INSERT INTO changes DEFAULT VALUES;
{outbox.TABLES}
"""
_TO_VERSION_2 = f"""
ALTER TABLE memories ADD uid TEXT;
UPDATE memories SET uid = {outbox.RANDOM};
ALTER TABLE changes ADD memory INTEGER;
{outbox.TABLES}
"""
LAYOUT = Layout("library.sqlite", b"FWLB", 2, _TABLES, "memories", (_TO_VERSION_2,))
explaining = LAYOUT.explaining

_UNSPACED = re.compile(f"[{UNSPACED}]")
# In UTF-8 none of those begins with one of these, which is much quicker to test for.
_OTHER_BYTES = bytes([*range(0xE0), 0xE2])


def searchable(text: str) -> str:
    """Text as `search` holds it: in scripts without spaces, each character is a word."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    may_need_spaces = text.encode(errors="replace").translate(None, _OTHER_BYTES)
    return _UNSPACED.sub(_spaced, text) if may_need_spaces else text


def _spaced(character: re.Match[str]) -> str:
    return f" {character[0]} "

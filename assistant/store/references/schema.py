"""The layout of the database that holds the library's reference documents."""

import json
import zlib
from typing import Any

from assistant.model.errors import InputError
from assistant.store.database import Layout

CHUNK = 32  # sentences that are compressed together

_TABLES = """
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, symbol TEXT, symbol_key TEXT,
    title TEXT, date TEXT, doubts INTEGER, is_lone INTEGER
);
CREATE INDEX IF NOT EXISTS documents_by_symbol ON documents (symbol_key);
CREATE INDEX IF NOT EXISTS documents_in_doubt ON documents (id, doubts) WHERE doubts;
CREATE INDEX IF NOT EXISTS lone_documents ON documents (id) WHERE is_lone;
-- A version's text never changes: a changed file makes a new one. Its id is its first sentence's.
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY, size INTEGER, digest INTEGER,
    document INTEGER, position INTEGER, language TEXT, name TEXT, path TEXT
);
CREATE INDEX IF NOT EXISTS versions_by_document ON versions (document, position);
CREATE INDEX IF NOT EXISTS versions_by_path ON versions (path, name);
CREATE INDEX IF NOT EXISTS versions_by_digest ON versions (digest, name);
CREATE INDEX IF NOT EXISTS versions_by_language ON versions (language);
-- `beads` align a version with the first of its document.
CREATE TABLE IF NOT EXISTS structures (version INTEGER PRIMARY KEY, layout BLOB, beads BLOB);
CREATE TABLE IF NOT EXISTS chunks (id INTEGER PRIMARY KEY, sentences BLOB);
CREATE TABLE IF NOT EXISTS counter (next_sentence INTEGER);
INSERT INTO counter SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM counter);
-- How each file looked when it was read, and the text that it gave.
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp TEXT, digest INTEGER) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS files_by_digest ON files (digest);
-- What a version's translations would share with it, and the versions yet to look for theirs.
CREATE TABLE IF NOT EXISTS clues (
    clue INTEGER, version INTEGER, PRIMARY KEY (clue, version)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS noted (version INTEGER, clues BLOB);
CREATE INDEX IF NOT EXISTS noted_by_version ON noted (version);
CREATE TABLE IF NOT EXISTS seeking (version INTEGER PRIMARY KEY);
-- Documents whose units in the memory, which is another file, are out of date.
CREATE TABLE IF NOT EXISTS stale (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE);
-- Sentences, by id, that the memory does not hold in all their document's languages.
CREATE VIRTUAL TABLE IF NOT EXISTS loose USING fts5 (
    words, language, columnsize = 0,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
);
CREATE TABLE IF NOT EXISTS changes (revision INTEGER PRIMARY KEY, stamp DEFAULT (random()));
INSERT INTO changes DEFAULT VALUES;
"""
LAYOUT = Layout("references.sqlite", b"FWRF", 1, _TABLES, "reference documents")


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 3)


def unpack(data: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(data))
    except (zlib.error, ValueError, TypeError) as error:
        raise InputError(
            f"The library's {LAYOUT.file_name} is damaged. Put back a copy of it, "
            "or move it away and add your reference documents again."
        ) from error

"""The layout of the library's database, and opening it safely."""

import json
import re
import sqlite3
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.model.errors import InputError

FILE_NAME = "library.sqlite"
APPLICATION_ID = 0x46574C42  # "FWLB"
VERSION = 1
VARIANTS = 256  # ids set aside for each unit's variants
PATIENCE = 60  # seconds that a write waits for another

_LAYOUT = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
    priority DEFAULT 0, penalty DEFAULT 0, read_only DEFAULT 0, confidential DEFAULT 0,
    header DEFAULT ''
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
    revision INTEGER PRIMARY KEY, stamp DEFAULT (random()), unit INTEGER
);
CREATE INDEX IF NOT EXISTS changes_by_block ON changes (unit >> 16, revision);
INSERT INTO changes DEFAULT VALUES;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""

# Thai, Lao, Tibetan, Burmese, Khmer, kana and Han.
_UNSPACED = re.compile(
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]"
)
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


def connect(folder: Path) -> sqlite3.Connection:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}.") from error
    path = folder / FILE_NAME
    with explaining(folder):
        database = sqlite3.connect(path, PATIENCE, isolation_level=None, check_same_thread=False)
        try:
            _prepare(database, path)
        except BaseException:
            database.close()
            raise
    return database


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    owner, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        database.execute("PRAGMA page_size = 16384")
        _use_wal(database)
        database.executescript(_LAYOUT)
    elif owner != APPLICATION_ID:
        raise InputError(f"{path} is not a Foreword library. Move it away to start a new one.")
    elif version > VERSION:
        raise InputError(f"{path} was made by a newer Foreword. Update Foreword to open it.")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA journal_size_limit = 16000000")


def _use_wal(database: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, which another process making the library may hold."""
    for _ in range(100):
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.05)
    database.execute("PRAGMA journal_mode = WAL")


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    """Puts SQLite's failures in the user's words."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise InputError("A text holds half a character, which cannot be stored.") from error
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        path = folder / FILE_NAME
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise InputError(
                f"The library {path} is damaged. Put back a copy of it, "
                "or move it away and import your memories again."
            ) from error
        raise InputError(
            f"The library {path} cannot be used: {error}. Check that its disk has room, "
            "that you may write there and that no other program holds it."
        ) from error

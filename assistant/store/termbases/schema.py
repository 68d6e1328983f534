"""The layout of the database that holds the library's termbases."""

from assistant.store import outbox
from assistant.store.database import Layout

_CHANGES = """
-- A row for each transaction, and for each entry edited or deleted. The stamp tells this history
-- from that of another library, or of a backup that was put back.
CREATE TABLE IF NOT EXISTS changes (
    revision INTEGER PRIMARY KEY, stamp DEFAULT (random()), entry INTEGER, termbase INTEGER
);
"""
_TABLES = f"""
CREATE TABLE IF NOT EXISTS termbases (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
    priority DEFAULT 0, read_only DEFAULT 0, uid TEXT
);
-- Ids rise and are never used again. `digest` is of the body, and `imported` of the body as it was
-- before any edit. `forbids` is whether a term is forbidden. `words` is what browsing searches.
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, termbase INTEGER, imported INTEGER,
    digest INTEGER, languages TEXT, forbids, words TEXT
);
CREATE INDEX IF NOT EXISTS entries_by_termbase ON entries (termbase);
CREATE INDEX IF NOT EXISTS entries_as_imported ON entries (imported);
CREATE INDEX IF NOT EXISTS entries_edited ON entries (digest) WHERE digest != imported;
CREATE INDEX IF NOT EXISTS entries_forbidding ON entries (languages) WHERE forbids;
-- Each entry in JSON. Apart, so that a search does not read through definitions.
CREATE TABLE IF NOT EXISTS bodies (entry INTEGER PRIMARY KEY, body TEXT);
-- How many entries of a termbase have the same languages.
CREATE TABLE IF NOT EXISTS kinds (
    termbase INTEGER, languages TEXT, count INTEGER, PRIMARY KEY (termbase, languages)
) WITHOUT ROWID;
-- A cache: each term's keys, after its base language and a colon, made by `key_scheme`.
CREATE TABLE IF NOT EXISTS keys (key TEXT, entry INTEGER, PRIMARY KEY (key, entry)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS keys_by_entry ON keys (entry);
CREATE TABLE IF NOT EXISTS key_scheme (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE IF NOT EXISTS rejected (
    language TEXT, phrase TEXT, PRIMARY KEY (language, phrase)
) WITHOUT ROWID;
{_CHANGES}
INSERT INTO changes DEFAULT VALUES;
{outbox.TABLES}
"""
_TO_VERSION_2 = f"""
ALTER TABLE termbases ADD uid TEXT;
UPDATE termbases SET uid = {outbox.RANDOM};
ALTER TABLE changes RENAME TO unstamped;
{_CHANGES}
INSERT INTO changes (revision) SELECT max(revision) FROM unstamped;
DROP TABLE unstamped;
{outbox.TABLES}
"""
LAYOUT = Layout("termbases.sqlite", b"FWTB", 2, _TABLES, "termbases", (_TO_VERSION_2,))

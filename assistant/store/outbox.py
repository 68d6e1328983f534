"""What a file of memories or termbases keeps for sharing them, and how a change is noted.

In a library that shares nothing these tables are empty, and a write pays one look at the first.
"""

import sqlite3
from collections.abc import Iterable

RANDOM = "lower(hex(randomblob(16)))"

TABLES = """
-- The collections that are replicas. `cursor` is where the server's feed goes on, `told` the
-- moment of the last page, and `seen` the latest moment of the server's history that this file
-- relies on. `attempt` names a request to the server that has had no answer yet.
CREATE TABLE IF NOT EXISTS subscriptions (
    collection INTEGER PRIMARY KEY, server TEXT, name TEXT, uid TEXT, writable, offered DEFAULT 1,
    cursor TEXT, told TEXT, seen TEXT, copying DEFAULT 1, attempt TEXT, restored DEFAULT ''
);
-- Each item's id and version on the server. A stray has no `remote`: the server has lost it or
-- never had it, and it waits for an item of its version. `former` is the id that it had.
CREATE TABLE IF NOT EXISTS links (
    item INTEGER PRIMARY KEY, collection INTEGER, remote INTEGER, version TEXT, former INTEGER
);
CREATE UNIQUE INDEX IF NOT EXISTS links_by_remote ON links (collection, remote);
CREATE INDEX IF NOT EXISTS strays ON links (collection, version) WHERE remote IS NULL;
-- The items changed here. Each change makes a new `ticket`; `sent` is the one under way.
CREATE TABLE IF NOT EXISTS outbox (
    item INTEGER PRIMARY KEY, collection INTEGER, ticket TEXT, sent TEXT, refusal TEXT
);
CREATE INDEX IF NOT EXISTS outbox_sent ON outbox (collection, sent) WHERE sent NOTNULL;
CREATE TABLE IF NOT EXISTS conflicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, collection INTEGER, mine INTEGER, theirs INTEGER,
    date DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
-- On a server: what each ticket did. One without an item is an attempt that was called off.
CREATE TABLE IF NOT EXISTS receipts (
    collection INTEGER, ticket TEXT, item INTEGER, version TEXT, PRIMARY KEY (collection, ticket)
) WITHOUT ROWID;
"""


def note(
    database: sqlite3.Connection, items: Iterable[tuple[int, int]], *, are_gone: bool = False
) -> None:
    """In the transaction that changes these items, each given with its collection."""
    replicas = {id for (id,) in database.execute("SELECT collection FROM subscriptions")}
    shared = [item for item in items if item[1] in replicas] if replicas else []
    if not shared:
        return
    database.executemany(
        f"INSERT INTO outbox (item, collection, ticket) VALUES (?, ?, {RANDOM})"
        " ON CONFLICT DO UPDATE SET ticket = excluded.ticket, refusal = NULL",
        shared,
    )
    if are_gone:  # the server need not hear of what it never had
        database.executemany(
            "DELETE FROM outbox WHERE item = ?1 AND collection = ?2 AND sent IS NULL"
            " AND NOT EXISTS (SELECT 1 FROM links WHERE item = ?1)",
            shared,
        )


def detach(database: sqlite3.Connection, collection: int) -> None:
    """It is a replica no more."""
    for table in ("subscriptions", "links", "outbox", "conflicts"):
        database.execute(f"DELETE FROM {table} WHERE collection = ?", (collection,))

"""Rebuilds a project that was cut off in mid-write, then copied without its rollback journal."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

Row = tuple[object, ...]

_LEAF = 0x0D  # the first byte of a page that holds a table's rows
_EDIT = b'{"kind":"'  # how every stored edit begins


def salvage(image: bytes, fresh: sqlite3.Connection) -> None:
    """Fills an empty project. Only the write that was under way may be missing, and the drafts."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as damaged, fresh:
        damaged.deserialize(image)
        # This also lets SQLite read a file that is shorter than its header says.
        damaged.execute("PRAGMA writable_schema = ON")
        for table in ("document", "segments", "preferences", "sendings"):
            _insert(fresh, table, damaged.execute(f"SELECT * FROM {table}"))
        (begun,) = damaged.execute("SELECT count FROM tally").fetchone()
        found = {row[0]: row for row in _edits(damaged, image)}
        count = next(number for number in range(len(found) + 1) if number + 1 not in found)
        if count < begun - 1:
            raise sqlite3.DatabaseError("part of its history is unreadable")
        _insert(fresh, "journal", (found[number + 1] for number in range(count)))
        fresh.execute("UPDATE tally SET count = ?", (count,))


def _edits(damaged: sqlite3.Connection, image: bytes) -> Iterator[Row]:
    """Reads each leaf as if it were the whole journal: the pages above may be half written."""
    (size,) = damaged.execute("PRAGMA page_size").fetchone()
    for number, start in enumerate(range(0, len(image), size), 1):
        if image[start] == _LEAF and _EDIT in image[start : start + size]:
            damaged.execute(
                "UPDATE sqlite_master SET rootpage = ? WHERE name = 'journal'", [number]
            )
            damaged.execute("PRAGMA writable_schema = RESET")
            damaged.execute("PRAGMA writable_schema = ON")
            yield from _readable(damaged)


def _readable(damaged: sqlite3.Connection) -> Iterator[Row]:
    """Row by row, because the last may be cut off."""
    query = "SELECT * FROM journal WHERE id = ? AND typeof(time) = 'real' AND json_valid(edit)"
    with suppress(sqlite3.DatabaseError):
        for key in damaged.execute("SELECT id FROM journal WHERE id > 0").fetchall():
            yield from damaged.execute(query, key).fetchall()


def _insert(database: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

"""The layout of a `.foreword` file, and opening one safely.

A person's work is only ever appended to `journal`; the machine's is in `drafts`, a cache. So the
frequent writes never touch a page that holds a confirmed segment.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from assistant.model.errors import InputError
from assistant.store.files import replacing

APPLICATION_ID = 0x46575244  # "FWRD"
VERSION = 1

_TABLES = {
    "document": "name, data, source_language, target_language, lines, notices",
    "segments": "number INTEGER PRIMARY KEY, source, block, start, end, context",
    "journal": "id INTEGER PRIMARY KEY, time, edit",
    "tally": "count",  # of the journal's rows, to tell a cut-off write from lost work
    "preferences": "name TEXT PRIMARY KEY, value",
    "drafts": "number INTEGER PRIMARY KEY, recipe, target, constraints, has_free, omits, proposal",
}


def new_database() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {VERSION}")
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns})")
    with database:
        database.execute("INSERT INTO tally VALUES (0)")
    return database


def save_database(database: sqlite3.Connection, path: Path) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as copy:
        database.backup(copy)


def open_database(path: Path, *, in_memory: bool) -> sqlite3.Connection:
    """The project at `path`, or a private copy of it in memory."""
    _check_header(path)
    database = _connect(path)
    if not _is_whole(database):
        database.close()
        database = _salvage(path)
        if in_memory:
            return database
        with replacing(path.with_name(f"{path.name}.damaged")) as scratch:
            shutil.copyfile(path, scratch)
        save_database(database, path)
        database.close()
        return _connect(path)
    if in_memory:
        copy = sqlite3.connect(":memory:", check_same_thread=False)
        with closing(database):
            database.backup(copy)
        return copy
    return database


def _connect(path: Path) -> sqlite3.Connection:
    # The default rollback journal, not WAL: people mail this one file and keep it on shares.
    database = sqlite3.connect(path, check_same_thread=False)
    database.execute("PRAGMA trusted_schema = OFF")
    with suppress(sqlite3.DatabaseError):  # damage is dealt with next
        database.execute("PRAGMA synchronous = FULL")
    return database


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if not header.startswith(b"SQLite format 3") or int.from_bytes(header[68:]) != APPLICATION_ID:
        raise InputError(f"{path.name} is not a Foreword project, or its beginning is damaged.")
    if int.from_bytes(header[60:64]) > VERSION:
        raise InputError(f"{path.name} was made by a newer Foreword. Update Foreword to open it.")


def _is_whole(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:  # locked or unreadable, which is not damage
        raise
    except sqlite3.DatabaseError:
        return False


def _salvage(path: Path) -> sqlite3.Connection:
    """Rebuilds a file that was cut off in mid-write and then copied without its rollback journal.

    Only the write that was under way may be missing; anything worse is an error.
    """
    fresh = new_database()
    with closing(sqlite3.connect(path)) as damaged, fresh:
        # Lets SQLite read a file that is shorter than its header says.
        damaged.execute("PRAGMA writable_schema = ON")
        for table in ("document", "segments"):
            for row in damaged.execute(f"SELECT * FROM {table}"):
                _insert(fresh, table, row)
        with suppress(sqlite3.DatabaseError):
            for row in damaged.execute("SELECT * FROM preferences"):
                _insert(fresh, "preferences", row)
        for row in _readable_journal(damaged):
            _insert(fresh, "journal", row)
        fresh.execute("UPDATE tally SET count = (SELECT count(*) FROM journal)")
    return fresh


def _readable_journal(damaged: sqlite3.Connection) -> list[tuple[object, ...]]:
    def entry(number: int) -> tuple[object, ...] | None:
        with suppress(sqlite3.DatabaseError):
            query = "SELECT * FROM journal WHERE id = ? AND json_valid(edit)"
            return tuple(damaged.execute(query, (number,)).fetchone() or ()) or None
        return None

    rows: list[tuple[object, ...]] = []
    while row := entry(len(rows) + 1):
        rows.append(row)
    (begun,) = damaged.execute("SELECT count FROM tally").fetchone()
    if len(rows) < begun - 1:
        raise sqlite3.DatabaseError("part of its history is unreadable")
    return rows


def _insert(database: sqlite3.Connection, table: str, row: tuple[object, ...]) -> None:
    database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

"""The layout of a `.foreword` file, and opening one safely.

A person's work is only ever appended to `journal`; the machine's is in `drafts`, a cache. So the
frequent writes never touch a page that holds a confirmed segment.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from assistant.model.errors import InputError
from assistant.store.files import read_file, replacing, write_file
from assistant.store.salvage import salvage

APPLICATION_ID = 0x46575244  # "FWRD"
VERSION = 3
OLDEST_READ = 2  # it lacks only some kinds of edit, and the drafts' risk

_TABLES = {
    # The bytes come last, so that the other columns can be read without them.
    "document": "number INTEGER PRIMARY KEY, name, segments, languages, notices, lines, data",
    "segments": (
        "number INTEGER PRIMARY KEY, source, block, start, end, context, score, locked, notes"
    ),
    "sendings": "name TEXT PRIMARY KEY, translations",  # as they went to a reviser
    "journal": "id INTEGER PRIMARY KEY, time, edit",
    "tally": "count",  # of the journal's rows, to tell a cut-off write from lost work
    "preferences": "name TEXT PRIMARY KEY, value",
    "drafts": (
        "number INTEGER PRIMARY KEY, recipe, target, constraints, reuse, has_free, omits, risk,"
        " proposal"
    ),
}


def new_database() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {VERSION}")
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns})")
    with database:
        database.execute("INSERT INTO tally VALUES (0)")
        # The one time that SQLite moves appended rows is when a table outgrows its first page.
        # Padding gets that over with now, so that a write cut off later cannot take edits with it.
        database.execute(
            "INSERT INTO journal VALUES (-1, 0, zeroblob(3000)), (0, 0, zeroblob(3000))"
        )
    return database


def has_risks(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM pragma_table_info('drafts') WHERE name = 'risk'"
    return bool(database.execute(query).fetchone())


def bring_up_to_date(database: sqlite3.Connection) -> None:
    """Before something is stored that an earlier Foreword would take for damage."""
    if not has_risks(database):
        database.execute(f"PRAGMA user_version = {VERSION}")
        database.execute("ALTER TABLE drafts ADD COLUMN risk DEFAULT 0")


def save_database(database: sqlite3.Connection, path: Path) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as copy:
        database.backup(copy)
        # Left by an earlier project of this name, it would be rolled back into this one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def open_database(path: Path, *, in_memory: bool) -> sqlite3.Connection:
    """The project at `path`, or a private copy of it in memory."""
    _check_header(path)
    with closing(_connect(path)) as database:
        is_whole = _is_whole(database)
        if is_whole and in_memory:
            database.backup(copy := sqlite3.connect(":memory:", check_same_thread=False))
            return copy
    if not is_whole:
        salvage(image := read_file(path), rebuilt := new_database())
        if in_memory:
            return rebuilt
        with closing(rebuilt):
            write_file(path.with_name(f"{path.name}.damaged"), image)
            save_database(rebuilt, path)
    return _connect(path)


def preference(path: Path, name: str) -> str:
    _check_header(path)
    with closing(_connect(path)) as database:
        query = "SELECT value FROM preferences WHERE name = ?"
        return str(database.execute(query, (name,)).fetchone()[0])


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
    version = int.from_bytes(header[60:64])
    if version > VERSION:
        raise InputError(f"{path.name} was made by a newer Foreword. Update Foreword to open it.")
    if version < OLDEST_READ:
        raise InputError(
            f"{path.name} was made by an earlier Foreword, and this one cannot read it. Finish it "
            "with that version, or move it away and open its document to start again."
        )


def _is_whole(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:  # locked or unreadable, which is not damage
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False

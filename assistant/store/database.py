"""Opening one of the library's SQLite files safely, and explaining its failures."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from assistant.model.errors import InputError

PATIENCE = 60  # seconds that a write waits for another


class Layout(NamedTuple):
    file_name: str
    signature: bytes  # four letters, which tell it from other programs' databases
    version: int
    tables: str  # two processes may run this script, one after the other
    contents: str  # what it holds, in the user's words
    upgrades: tuple[str, ...] = ()  # from version 1 to 2, and so on; each fails if run twice
    uses_wal: bool = True  # which no network share can hold, and which leaves files beside it

    def connect(self, folder: Path) -> sqlite3.Connection:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder} cannot be made: {error.strerror}.") from error
        path = folder / self.file_name
        with self.explaining(folder):
            database = sqlite3.connect(
                path, PATIENCE, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(database, path)
            except BaseException:
                database.close()
                raise
        return database

    @contextmanager
    def explaining(self, folder: Path) -> Iterator[None]:
        """Puts SQLite's failures in the user's words."""
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError("A text holds half a character, which cannot be stored.") from error
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            path = folder / self.file_name
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise InputError(
                    f"The library {path} is damaged. Put back a copy of it, "
                    f"or move it away and import your {self.contents} again."
                ) from error
            raise InputError(
                f"The library {path} cannot be used: {error}. Check that its disk has room, "
                "that you may write there and that no other program holds it."
            ) from error

    def _prepare(self, database: sqlite3.Connection, path: Path) -> None:
        own_id = int.from_bytes(self.signature)
        owner, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables:
            database.execute("PRAGMA page_size = 16384")
            if self.uses_wal:
                _use_wal(database)
            database.executescript(
                f"BEGIN IMMEDIATE; {self.tables} PRAGMA application_id = {own_id};"
                f" PRAGMA user_version = {self.version}; COMMIT;"
            )
        elif owner != own_id:
            raise InputError(f"{path} is not a Foreword library. Move it away to start a new one.")
        elif version > self.version:
            raise InputError(f"{path} was made by a newer Foreword. Update Foreword to open it.")
        else:
            for reached, script in enumerate(self.upgrades[version - 1 :], version + 1):
                _upgrade(database, script, reached)
        if not self.uses_wal:
            _leave_wal(database)
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA secure_delete = ON")  # what is taken back may be confidential
        database.execute("PRAGMA journal_size_limit = 16000000")


def _upgrade(database: sqlite3.Connection, script: str, version: int) -> None:
    try:
        database.executescript(
            f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {version}; COMMIT;"
        )
    except sqlite3.OperationalError:
        database.rollback()
        if database.execute("PRAGMA user_version").fetchone()[0] < version:
            raise  # or else another process was first


def _leave_wal(database: sqlite3.Connection) -> None:
    """For a file that was made with it. While another process has it open, that has to wait."""
    try:
        database.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _use_wal(database: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, which another process making the file may hold."""
    for _ in range(100):
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.05)
    database.execute("PRAGMA journal_mode = WAL")

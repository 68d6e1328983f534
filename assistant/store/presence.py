"""Who is using the library. Servers and windows share a lock, which a restore must have alone.

It is SQLite's lock on an empty file: the system frees it however its process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from assistant.model.errors import InputError
from assistant.store.settings import library_folder

UNFINISHED = "restore.unfinished"  # it is there while files are changing places


class InUse(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The library is in use, so nothing was restored. Stop its server, close Foreword's "
            "windows, let its commands finish, and restore again."
        )


@contextmanager
def using_library() -> Iterator[None]:
    """For as long as a server or a window runs."""
    folder = library_folder()
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(_lock(folder, 0)))
            lock.execute("BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        except (OSError, sqlite3.Error) as error:  # a folder that cannot be written has no restore
            if is_busy(error):
                raise InputError("The library is being restored. Wait for that to end.") from None
        if (folder / UNFINISHED).exists():
            raise InputError(f"The restore of {folder} was interrupted. Restore the backup again.")
        yield


@contextmanager
def alone_in(folder: Path, patience: float) -> Iterator[None]:
    with closing(_lock(folder, patience)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise (InUse() if is_busy(error) else error) from None
        yield


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _lock(folder: Path, patience: float) -> sqlite3.Connection:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "in-use.lock"
    return sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)

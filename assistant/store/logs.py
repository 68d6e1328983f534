"""The log's files. Every process writes to the same one, and holds it open for one entry only:
Windows cannot rename a file that is open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import platformdirs

FOLDER_VARIABLE = "FOREWORD_LOGS"
LARGEST = 1_000_000  # bytes in a file
OLDER = 4  # files that are kept besides the present one

_PATIENCE = 2  # seconds; then the entry is written without the lock


def log_folder() -> Path:
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named)
    home = os.environ.get("FOREWORD_HOME")
    return Path(home, "logs") if home else platformdirs.user_log_path("Foreword", appauthor=False)


def log_path() -> Path:
    return log_folder() / "foreword.log"


def log_files() -> list[Path]:
    """The oldest first."""
    return [*sorted(log_folder().glob("foreword-*.log")), *log_folder().glob(log_path().name)]


def append(entry: str) -> None:
    """A log that cannot be written stops no work."""
    path = log_path()
    with suppress(OSError), _turn() as is_alone:
        with suppress(OSError):  # a viewer may hold it; it is renamed at a later entry
            if is_alone and path.stat().st_size >= LARGEST:
                path.rename(path.with_stem(f"foreword-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"))
                for old in log_files()[:-OLDER]:
                    old.unlink()
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(entry + "\n")


def open_crashes() -> BinaryIO:
    """A crash can only write to a file that is open already, so this one is never renamed."""
    log_folder().mkdir(parents=True, exist_ok=True)
    return _crashes().open("ab", buffering=0)


def take_crashes() -> tuple[datetime, str] | None:
    """What crashes have written since it was last taken, and when the last one did."""
    with suppress(OSError):
        if _crashes().stat().st_size:
            with _turn(), _crashes().open("r+b") as file:
                written = datetime.fromtimestamp(_crashes().stat().st_mtime).astimezone()
                traces = file.read(LARGEST // 10).decode(errors="replace")
                file.truncate(0)
                return (written, traces) if traces else None
    return None


def _crashes() -> Path:
    return log_folder() / "crashes.trace"


@contextmanager
def _turn() -> Iterator[bool]:
    """SQLite's lock on an empty file: quick to import, and freed however its process ends."""
    log_folder().mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(log_folder() / ".lock", _PATIENCE, isolation_level=None)
            held.enter_context(closing(lock)).execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            is_alone = True
        except sqlite3.Error:
            is_alone = False
        yield is_alone

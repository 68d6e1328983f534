"""The backup file: a zip of the library's own files, with a manifest that lists them."""

import json
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from os import fsync
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from assistant.model.errors import InputError
from assistant.store.backup import contents
from assistant.store.database import PATIENCE
from assistant.store.files import replacing

VERSION = 1
MANIFEST = "foreword-backup"

_LARGEST_MANIFEST = 50_000_000
_CHUNK = 1 << 22  # bytes between reports of progress
_PAGES = 1024

Progress = Callable[[int, int], None]


class Backup(NamedTuple):
    created: datetime
    files: dict[str, int]  # with their sizes

    @property
    def size(self) -> int:
        return sum(self.files.values())


def write(folder: Path, path: Path, progress: Progress) -> Backup:
    """Others may go on writing to the library: each store is copied as it stood at the start."""
    names = contents.kept_files(folder)
    if not names:
        raise InputError(f"There is no library in {folder}, so there is nothing to back up.")
    with replacing(path) as scratch, ExitStack() as held:
        scratch.chmod(0o600)  # it holds confidential memories too
        copies = Path(held.enter_context(tempfile.TemporaryDirectory(".part", ".", path.parent)))
        # The references go first: they list what is yet to be done in the memories' file.
        stores = sorted(filter(_is_store, names), key=lambda name: name != "references.sqlite")
        pinned = {name: held.enter_context(_pinned(folder / name)) for name in stores}
        backup = Backup(datetime.now(UTC).replace(microsecond=0), {})
        meter = _Meter(progress, sum((folder / name).stat().st_size for name in names))
        # All before any is packed: SQLite cannot empty a store's log while it is pinned.
        copied = {n: _copied(pinned[n], folder / n, copies / n, meter) for n in stores}
        with ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name in names:
                source = copied.get(name, folder / name)
                with _reading(source) as given, archive.open(name, "w", force_zip64=True) as packed:
                    backup.files[name] = meter.pour(given, packed)
            stated = {"version": VERSION, "created": backup.created.isoformat()}
            archive.writestr(MANIFEST, json.dumps(stated | {"files": backup.files}, indent=2))
    return backup


def describe(path: Path) -> Backup:
    with _opened(path) as (_, backup):
        return backup


def unpack(path: Path, folder: Path, progress: Progress) -> Backup:
    """Into an empty folder. Every file is checked against its sum, its size and its version."""
    with _opened(path) as (archive, backup):
        if backup.size > shutil.disk_usage(folder).free:
            raise InputError(
                f"{path.name} needs {backup.size / 10**6:,.0f} MB, and the library's disk has less "
                "room than that. Make room, and restore again."
            )
        meter = _Meter(progress, backup.size)
        for name in backup.files:
            (folder / name).parent.mkdir(exist_ok=True)
            with archive.open(name) as packed, (folder / name).open("xb") as unpacked:
                meter.pour(packed, unpacked)
                unpacked.flush()
                fsync(unpacked.fileno())
            contents.check_readable(folder / name, path.name)
    return backup


class _Meter:
    def __init__(self, progress: Progress, total: int) -> None:
        self._progress, self._total, self._done = progress, total, 0

    def report(self, *_: object) -> None:
        self._progress(min(self._done, self._total), self._total)

    def pour(self, source: IO[bytes], target: IO[bytes]) -> int:
        before = self._done
        while chunk := source.read(_CHUNK):
            target.write(chunk)
            self._done += len(chunk)
            self.report()
        return self._done - before


def _is_store(name: str) -> bool:
    return name.endswith(contents.STORE) and "/" not in name


def _reading(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def _pinned(path: Path) -> Iterator[sqlite3.Connection]:
    """In a reading transaction, or else SQLite would start its copy again at each write."""
    with ExitStack() as held:
        with _copying(path):
            database = held.enter_context(closing(contents.connect(path, PATIENCE)))
            database.execute("BEGIN")
            database.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        yield database


def _copied(database: sqlite3.Connection, store: Path, copy: Path, meter: _Meter) -> Path:
    """It is checked, so that a damaged store never takes the place of last night's sound one."""
    with _copying(store), closing(sqlite3.connect(copy)) as target:
        target.execute("PRAGMA synchronous = OFF")
        database.backup(target, pages=_PAGES, progress=meter.report)
        database.rollback()
        if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
    return copy


@contextmanager
def _copying(store: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{store} cannot be copied ({error}), so no backup was made. Check that there is room "
            "for the backup. If the file is damaged, restore an earlier backup or move it away."
        ) from error


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Backup]]:
    foreign = InputError(f"{path.name} is not a Foreword backup, or is only a part of one.")
    with _reading(path) as file:
        try:
            archive = ZipFile(file)
            entry = archive.getinfo(MANIFEST)
        except (BadZipFile, LookupError, ValueError, OSError, NotImplementedError):
            raise foreign from None
        try:
            if entry.file_size > _LARGEST_MANIFEST:
                raise foreign
            if any(each.header_offset < 0 for each in archive.infolist()):
                raise BadZipFile("its directory points before its start")
            stated = json.loads(archive.read(entry))
            if stated["version"] > VERSION:
                raise contents.made_by_newer(path.name)
            files = {e.filename: e.file_size for e in archive.infolist() if e is not entry}
            if files != stated["files"] or not all(map(contents.is_kept, files)):
                raise BadZipFile("it holds other files than a library has")
            yield archive, Backup(datetime.fromisoformat(stated["created"]), files)
        except (
            *(BadZipFile, zlib.error, EOFError, RuntimeError),  # the last, if it is encrypted
            *(sqlite3.DatabaseError, ValueError, LookupError, TypeError),
        ) as error:
            raise InputError(f"{path.name} is damaged ({error}). Use another backup.") from error

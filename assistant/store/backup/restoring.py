"""Putting a backup in the place of the library, which is set aside whole."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.store import presence
from assistant.store.backup import contents, file
from assistant.store.tokens import Tokens

_STAGE = ".restore.part"
_COMPANIONS = ("-wal", "-shm", "-journal")  # of a store; beside another, they would ruin it


class Restored(NamedTuple):
    backup: file.Backup
    set_aside: Path | None  # the folder that now holds the library as it was


def restore(path: Path, folder: Path, progress: file.Progress, patience: float) -> Restored:
    """Until the whole backup has been unpacked and checked, the library is not touched."""
    file.describe(path)
    stage = folder / _STAGE
    try:
        with presence.alone_in(folder, patience), ExitStack() as tidying:
            _insist_on_no_user(folder, patience)
            shutil.rmtree(stage, ignore_errors=True)  # left by a restore that was killed
            stage.mkdir()
            tidying.callback(shutil.rmtree, stage, ignore_errors=True)
            backup = file.unpack(path, stage, progress)
            _keep_revocations(folder, stage)
            _insist_on_no_user(folder, patience)
            return Restored(backup, _change_places(folder, stage))
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"{path.name} could not be restored in {folder}: "
            f"{getattr(error, 'strerror', None) or error}. The library is as it was."
        ) from error


def _insist_on_no_user(folder: Path, patience: float) -> None:
    """Commands take no part in `presence`, but each has a shared lock on the stores it has open."""
    for store in folder.glob(f"*{contents.STORE}"):
        try:
            with closing(contents.connect(store, patience)) as database:
                database.execute("PRAGMA locking_mode = EXCLUSIVE")
                database.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # damage is the very reason to restore
            if presence.is_busy(error):
                raise presence.InUse from None


def _keep_revocations(folder: Path, stage: Path) -> None:
    """A token that has been revoked since the backup must not come back to life."""
    name, revoked = Tokens.layout.file_name, []
    with suppress(sqlite3.DatabaseError), closing(contents.connect(folder / name, 0)) as present:
        revoked = present.execute("SELECT revoked, hash FROM tokens WHERE revoked != ''").fetchall()
    if revoked and (stage / name).exists():
        with closing(contents.connect(stage / name, 0)) as earlier:
            earlier.executemany("UPDATE tokens SET revoked = ? WHERE hash = ?", revoked)


def _change_places(folder: Path, stage: Path) -> Path | None:
    tops = {name.partition("/")[0] for name in contents.kept_files(folder)}
    tops |= {*contents.CACHES, *(path.name for path in stage.iterdir())}
    tops |= {path.name for end in _COMPANIONS for path in folder.glob(f"*{contents.STORE}{end}")}
    old = [path for top in sorted(tops) if (path := folder / top).exists() or path.is_symlink()]
    aside, mark = _free_folder(folder), folder / presence.UNFINISHED
    with ExitStack() as undoing:
        if not mark.exists():
            mark.touch()
            undoing.callback(mark.unlink)
        if old:
            aside.mkdir()
            undoing.callback(aside.rmdir)
        moves = [(path, aside / path.name) for path in old]
        moves += [(path, folder / path.name) for path in stage.iterdir()]
        for source, target in moves:
            undoing.callback(source.rename(target).rename, source)
        undoing.pop_all()
    mark.unlink()
    return aside if old else None


def _free_folder(folder: Path) -> Path:
    stem = f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / (f"{stem}-{number}" if number else stem) for number in count())
    return next(path for path in paths if not path.exists())

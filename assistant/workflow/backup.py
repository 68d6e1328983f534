"""Backing up the library while it is in use, and restoring it when it is not.

A `progress` that raises cancels the work, and leaves everything as it was.
"""

from pathlib import Path

from assistant.model.errors import InputError
from assistant.store.backup import contents, file, restoring
from assistant.store.backup.file import Backup, Progress, describe
from assistant.store.backup.restoring import Restored
from assistant.store.settings import library_folder

__all__ = ["EXTENSION", "Backup", "Restored", "back_up", "describe", "restore"]

EXTENSION = ".fwbackup"


def back_up(path: Path, progress: Progress = lambda done, total: None) -> Backup:
    """It replaces an earlier backup of that name, once the new one is whole, and nothing else."""
    folder, place = library_folder().resolve(), path.resolve()
    if place.is_relative_to(folder) and contents.is_kept(place.relative_to(folder).as_posix()):
        raise InputError(f"{path} would be a file of the library. Choose another place.")
    if path.exists():
        try:
            describe(path)
        except InputError:
            raise InputError(f"{path} is there, and is no backup. Choose another name.") from None
    return file.write(folder, path, progress)


def restore(
    path: Path, progress: Progress = lambda done, total: None, *, patience: float = 0
) -> Restored:
    """`patience`: the seconds that it waits for a server or a window to end."""
    return restoring.restore(path, library_folder(), progress, patience)

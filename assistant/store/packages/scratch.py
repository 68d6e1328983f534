"""A private temporary folder. One that a killed process left is removed by the next."""

import shutil
import tempfile
import time
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _LOCK = "foreword-enclosed-", "in-use.lock"
_NEW = 60  # seconds in which its maker may have yet to lock it


class Scratch:
    def __init__(self) -> None:
        sweep()
        self.folder, held = Path(tempfile.mkdtemp(prefix=_PREFIX)), ExitStack()
        # Also at exit, and the lock first: Windows deletes no file that is open.
        self._release = weakref.finalize(self, held.close)
        held.callback(shutil.rmtree, self.folder, ignore_errors=True)
        held.enter_context(FileLock(self.folder / _LOCK, thread_local=False))

    def close(self) -> None:
        self._release()


def sweep() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            is_filled = any(path.name != _LOCK for path in folder.iterdir())  # so it was locked
            is_old = time.time() - folder.stat().st_mtime > _NEW
            if not folder.is_symlink() and (is_filled or is_old):
                FileLock(folder / _LOCK).acquire(blocking=False).lock.release()
                shutil.rmtree(folder)

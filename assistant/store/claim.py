"""One window at a time changes a project.

The system holds the lock on a hidden file beside it, and frees it when the process ends however
that happens. Where a drive has no locks, the journal still refuses an edit out of turn.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.model.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock

_HAS_USERS = os.access in os.supports_effective_ids


class Claim:
    def __init__(self, project: Path) -> None:
        self._project = project = project.resolve()
        self._path = project.with_name(f".{project.name}.lock")
        self._lock: BaseFileLock | None = None
        self._is_wanted = False

    def take(self) -> None:
        """Until `release`. If another has it, `check` tries again."""
        self._is_wanted = True
        if not all(os.access(place, os.W_OK, effective_ids=_HAS_USERS) for place in self._places):
            raise InputError(
                f"{self._project.name} is read-only, so nothing can be stored in it. "
                "Open a copy in a folder of your own."
            )
        self.check()

    def check(self) -> None:
        """Refuses if another window has the project."""
        if self._lock or not (self._is_wanted or self._path.exists()):
            return
        from filelock import FileLock, Timeout

        lock = FileLock(self._path, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"{self._project.name} is open in another window, so it can only be read here. "
                "Go on there, or close it there."
            ) from None
        except (OSError, NotImplementedError):
            return
        self._lock = lock
        if not self._is_wanted:
            self.release()

    def release(self) -> None:
        if self._lock:
            with suppress(OSError):
                self._path.unlink()
            self._lock.release()
        self._lock, self._is_wanted = None, False

    @property
    def _places(self) -> tuple[Path, Path]:
        """SQLite keeps its rollback journal in the folder."""
        return self._project, self._project.parent

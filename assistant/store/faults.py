"""What goes wrong with a project's file, in the user's words."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.model.errors import InputError

MALFORMED = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError, zlib.error)


@contextmanager
def explaining_damage(name: str) -> Iterator[None]:
    """Turns whatever a damaged project makes go wrong into one message."""
    try:
        yield
    except MALFORMED as error:
        if _has_code(error, "BUSY", "LOCKED"):
            problem = f"{name} is in use by another program. Try again in a moment."
        elif _has_code(error, "CANTOPEN", "IOERR", "PERM", "READONLY"):
            problem = f"{name} cannot be opened ({error}). Copy it to a folder of your own."
        else:
            problem = f"{name} is damaged. Open a backup of it, or move it away and start again."
        raise InputError(problem) from error


@contextmanager
def storing(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _has_code(error, "BUSY", "LOCKED"):
            advice = "Another program is using it. Try again in a moment."
        elif _has_code(error, "READONLY", "CANTOPEN", "PERM"):
            advice = "It is read-only, or has been moved. Open a copy in a folder of your own."
        else:
            advice = f"Check that its disk is there and has room ({error})."
        raise InputError(f"The last change could not be stored in {name}. {advice}") from error


def _has_code(error: Exception, *codes: str) -> bool:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(codes)

"""Reading and writing whole files, with errors in the user's words."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assistant.model.errors import InputError

MAX_FILE_BYTES = 500_000_000
# Windows cannot replace a file while another process reads it, as a virus scanner briefly does.
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5) if sys.platform == "win32" else ()


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than {MAX_FILE_BYTES // 10**6} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` if the block succeeds, so no partial file is left."""
    scratch = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
            _replace(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. "
            "Close it in other programs, or choose another place."
        ) from error


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _replace(scratch: Path, path: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)

"""Fingerprints of the drafts that a project has delivered, since the machine may redo them.

They are in the library: delivering only reads a project. No text can be had from them.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from assistant.model.errors import InputError
from assistant.store.files import write_file
from assistant.store.settings import library_folder

_VERSION = 1
_SIZE = 8


class DeliveredDrafts:
    """A record that cannot be read or written is done without."""

    def __init__(self, projects: Iterable[str]) -> None:
        """By their identities: those of earlier versions, and the project's own last."""
        self._paths, self._prints = list(map(_path, projects)), set[bytes]()
        for path in self._paths:
            with suppress(OSError):
                data = path.read_bytes()
                self._prints.update(data[at : at + _SIZE] for at in range(0, len(data), _SIZE))

    def has(self, source: str, draft: str) -> bool:
        return _fingerprint(source, draft) in self._prints

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        if new := {_fingerprint(*pair) for pair in pairs} - self._prints:
            self._prints |= new
            with suppress(OSError, InputError):
                self._paths[-1].parent.mkdir(parents=True, exist_ok=True)
                write_file(self._paths[-1], b"".join(self._prints))


def _fingerprint(*texts: str) -> bytes:
    """Formats differ in how they keep spaces."""
    letters = "\n".join("".join(normalize("NFC", text).split()) for text in texts)
    return hashlib.blake2b(letters.encode(errors="replace"), digest_size=_SIZE).digest()


def _path(project: str) -> Path:
    return library_folder() / "deliveries" / f"{_fingerprint(project).hex()}.{_VERSION}"

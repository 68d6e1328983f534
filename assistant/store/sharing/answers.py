"""What the servers' archives last said of a document: a cache of small files, named by digest."""

import json
from contextlib import suppress
from hashlib import blake2b

from assistant.store.files import write_file
from assistant.store.settings import library_folder

VERSION = 2
_MOST_KEPT = 500


class KeptAnswer:
    def __init__(self, document: object, choice: object) -> None:
        self._folder, self._document = library_folder() / "archives", _digest(document)
        self._path = self._folder / f"{self._document}-{_digest(choice)}.v{VERSION}.json"

    def read(self) -> bytes:
        with suppress(OSError):
            return self._path.read_bytes()
        return b""

    def write(self, answer: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            write_file(self._path, answer)
            kept = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)
            for path in kept[_MOST_KEPT:]:
                path.unlink()

    def forget(self) -> None:
        """Under every choice."""
        with suppress(OSError):
            for path in self._folder.glob(f"{self._document}-*"):
                path.unlink()


def _digest(value: object) -> str:
    return blake2b(json.dumps(value).encode(), digest_size=12).hexdigest()

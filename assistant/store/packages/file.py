"""The file: a zip of JSON, documents and perhaps a model, sealed if it has a passphrase.

It holds no database, and no name in the zip is ever used as a path.
"""

import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from assistant.model.errors import InputError
from assistant.model.package import Package, Return
from assistant.store import codec
from assistant.store.files import MAX_FILE_BYTES, replacing
from assistant.store.packages import sealing
from assistant.store.packages.sealing import Key

_Contents = TypeVar("_Contents", Package, Return)

VERSION = 1
DOCUMENTS, MODEL = "documents/", "model/"
_MANIFEST, _CONTENTS = "manifest.json", "contents.json"
_KINDS: dict[type, str] = {Package: "job package", Return: "return package"}
_LARGEST_FILE = 2 * 10**9  # AES-GCM takes less than 2 GiB at one go
_MOST_MEMBERS = 20_000
_LIMITS = {_MANIFEST: 1000, _CONTENTS: 10**8, DOCUMENTS: MAX_FILE_BYTES, MODEL: 14 * 10**8}
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a limit
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError, EOFError)
_UNSUPPORTED = (RuntimeError, OverflowError)  # as zipfile calls a password, or an absurd offset


def write(
    path: Path, contents: Package | Return, members: Mapping[str, bytes | Path], key: Key | None
) -> None:
    manifest = {"format": f"Foreword {_KINDS[type(contents)]}", "version": VERSION}
    described = {_MANIFEST: json.dumps(manifest), _CONTENTS: codec.encode(contents)}
    with replacing(path) as scratch, scratch.open("wb") as file:
        clear = io.BytesIO()  # what is to be sealed never reaches the disk as it is
        with zipfile.ZipFile(clear if key else file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in (*described.items(), *members.items()):
                if isinstance(data, Path):
                    archive.write(data, name, zipfile.ZIP_STORED)
                else:
                    archive.writestr(name, data)
            if _is_oversized(archive):
                raise InputError(f"{path.name} would be too large to open. Split the job further.")
        if key:
            file.writelines(sealing.seal(clear.getbuffer(), key))


class Opened(Generic[_Contents]):
    """A file that has been checked. Raises `Locked` for want of the right passphrase."""

    def __init__(self, path: Path, kind: type[_Contents], passphrase: str | None) -> None:
        from assistant.store.packages.values import parse  # pydantic is slow to load

        self.name: str = path.name
        self.key: Key | None = None
        data = _read(path)
        if data.startswith(sealing.SIGNATURE):
            data, self.key = sealing.unseal(path.name, data, passphrase)
        if not data.startswith(b"PK\3\4"):
            raise self._foreign(kind)
        with self.explaining_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            if _MANIFEST not in self._archive.namelist():
                raise self._foreign(kind)
            if _is_oversized(self._archive):
                raise InputError(f"{path.name} unpacks to more than any package does.")
            self._check_manifest(kind, json.loads(self.read(_MANIFEST)))
            self.contents: _Contents = parse(kind, self.read(_CONTENTS))

    def read(self, member: str) -> bytes:
        """Never more than its stated size, which has been checked."""
        with self.explaining_damage(), self._archive.open(member) as stream:
            return stream.read(self._archive.getinfo(member).file_size + 1)

    def copy(self, member: str, path: Path) -> None:
        with self.explaining_damage(), self._archive.open(member) as stream, path.open("xb") as out:
            shutil.copyfileobj(stream, out)

    @contextmanager
    def explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, *_UNSUPPORTED) as error:
            raise InputError(f"{self.name} is damaged or cut short. Ask for it again.") from error

    def _check_manifest(self, kind: type, manifest: object) -> None:
        stated = manifest.get("format") if isinstance(manifest, dict) else None
        found = next((name for name in _KINDS.values() if stated == f"Foreword {name}"), None)
        if not found or not isinstance(manifest, dict):
            raise self._foreign(kind)
        if manifest["version"] > VERSION:
            raise InputError(
                f"{self.name} was made by a newer Foreword. Update Foreword to open it."
            )
        if found != _KINDS[kind]:
            raise InputError(f"{self.name} is a {found}, not a {_KINDS[kind]}.")

    def _foreign(self, kind: type) -> InputError:
        return InputError(f"{self.name} is not a Foreword {_KINDS[kind]}.")


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path.name} is larger than any package is.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _is_oversized(archive: zipfile.ZipFile) -> bool:
    members = archive.infolist()
    if any(member.compress_type not in _METHODS for member in members):
        raise zipfile.BadZipFile
    return len(members) > _MOST_MEMBERS or any(
        sum(member.file_size for member in members if member.filename.startswith(start)) > limit
        for start, limit in _LIMITS.items()
    )

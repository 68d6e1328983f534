"""The machine-wide settings file. It is read at every use, so that a change holds at once."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import platformdirs

from assistant.model.errors import InputError
from assistant.model.organization import Organization

_NAME = "settings.toml"
_LARGEST = 100_000  # bytes


def machine_file() -> Path:
    """Not by XDG_CONFIG_DIRS, which any user can set and some desktops start in the home folder."""
    if sys.platform == "win32":
        return platformdirs.site_config_path("Foreword", appauthor=False) / _NAME
    shared = "/Library/Application Support" if sys.platform == "darwin" else "/etc/xdg"
    return Path(shared, "Foreword", _NAME)


def organization() -> Organization:
    """FOREWORD_SETTINGS counts only on a machine with no file, so that it lifts no lock."""
    path = machine_file()
    for each in (path, path.with_suffix(".toml.txt")):
        with suppress(FileNotFoundError, NotADirectoryError):
            return _read(each, may_be_missing=True)
    named = os.environ.get("FOREWORD_SETTINGS")
    return read_organization(Path(named)) if named else Organization()


def read_organization(path: Path) -> Organization:
    return _read(path.absolute(), may_be_missing=False)


def _read(path: Path, *, may_be_missing: bool) -> Organization:
    try:
        with path.open("rb") as file:
            return _parsed(path, file.read(_LARGEST + 1))
    except OSError as error:
        if may_be_missing and isinstance(error, FileNotFoundError | NotADirectoryError):
            raise
        return _faulty(path, f"{path} cannot be read: {error.strerror}.")


@lru_cache(1)
def _parsed(path: Path, data: bytes) -> Organization:
    from assistant.store.organization.reading import read  # most machines have no file

    if len(data) > _LARGEST:
        return _faulty(path, f"{path} is larger than {_LARGEST // 1000} kB, so is not read.")
    try:
        return read(path, data)
    except InputError as error:
        return _faulty(path, str(error))


def _faulty(path: Path, fault: str) -> Organization:
    """What the file meant to lock is not known, so all that could let text out is."""
    return Organization(path, fault, locks_server=True, locks_engines=True)

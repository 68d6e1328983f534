"""The remote engines: the library's, and those of the organization."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from assistant.model.errors import InputError
from assistant.model.organization import Organization
from assistant.model.remote import RemoteEngine, origin_of
from assistant.store.files import read_file, write_file
from assistant.store.organization import organization
from assistant.store.settings import library_folder

VERSION = 1


def remote_engines() -> list[RemoteEngine]:
    """The one place that the list is read from, so the one where the locks have to hold."""
    rules = organization()
    own = () if rules.locks_engines else (e for e in _own() if not rules.locks(e))
    placed = (replace(e, inside=e.inside and _may_be_inside(e, rules)) for e in own)
    engines = {engine.name.casefold(): engine for engine in (*rules.remotes, *placed)}
    return [engines[name] for name in sorted(engines)]


def find_remote(name: str) -> RemoteEngine | None:
    return next((e for e in remote_engines() if e.name.casefold() == name.casefold()), None)


def insist_on_offered(name: str) -> None:
    """For a name that was not found: says so if the organization is the cause."""
    rules = organization()
    if rules.fault or any(e.name.casefold() == name.casefold() and rules.locks(e) for e in _own()):
        raise rules.refusal(f"{name} is not among the engines that are allowed.")


def insist_on_allowed(engine: RemoteEngine) -> None:
    rules = organization()
    if rules.locks(engine) and rules.remote_named(engine.name):
        raise rules.refusal(f"{engine.name} cannot be changed.")
    if rules.locks(engine):
        raise rules.refusal(f"{engine.name} cannot be added.")
    if engine.inside and not _may_be_inside(engine, rules):
        raise rules.refusal(f"{engine.host} does not count as inside the organization.")


def save_remote(engine: RemoteEngine) -> None:
    """In the place of any of that name."""
    with _changing(engine.name) as others:
        others.append(engine)


def delete_remote(name: str) -> None:
    with _changing(name):
        pass


def _may_be_inside(engine: RemoteEngine, rules: Organization) -> bool:
    host = urlsplit(engine.url).hostname or ""
    return (
        rules.inside is None
        or any(fnmatchcase(host, pattern) for pattern in rules.inside)
        or any(preset.inside and preset.origin == engine.origin for preset in rules.remotes)
    )


def _path() -> Path:
    return library_folder() / "engines.json"


def _own() -> list[RemoteEngine]:
    if not (path := _path()).exists():
        return []
    try:
        stored = json.loads(read_file(path))
        if stored["version"] > VERSION:
            raise InputError(f"{path} was written by a newer Foreword. Update Foreword.")
        return list(map(_engine, stored["engines"]))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged ({error}). Correct it or delete it.") from error


def _engine(raw: Any) -> RemoteEngine:
    origin_of(raw["url"])  # which fails on an address that cannot be read
    return RemoteEngine(
        str(raw["name"]),
        str(raw["kind"]),
        str(raw["url"]),
        inside=raw.get("inside") is True,  # "false" or "no", written by hand, must not count
        ca_file=str(raw.get("ca_file") or ""),
        proxy=str(raw.get("proxy") or ""),
        options={name: str(value) for name, value in raw.get("options", {}).items()},
        key_variable=str(raw.get("key_variable") or ""),
        pairs=tuple(map(str, raw.get("pairs", ()))),
    )


@contextmanager
def _changing(name: str) -> Iterator[list[RemoteEngine]]:
    """The engines of other names, which are then all that there is."""
    from filelock import FileLock  # slow to import, and reading is what every command does

    try:
        library_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(_path().with_suffix(".lock")):
            others = [engine for engine in _own() if engine.name.casefold() != name.casefold()]
            yield others
            stored = {"version": VERSION, "engines": list(map(asdict, others))}
            write_file(_path(), json.dumps(stored, indent=2, ensure_ascii=False).encode())
    except OSError as error:
        raise InputError(f"{_path()} cannot be written: {error.strerror}.") from error

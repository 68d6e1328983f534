"""Which files in a library's folder are the user's own, and whether this Foreword can read them."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from assistant.model.errors import InputError
from assistant.store import effort, learned, outgoing, remotes, settings
from assistant.store.feedback import FeedbackStore
from assistant.store.library import Library
from assistant.store.references import Archive
from assistant.store.termbases import Termbases
from assistant.store.tokens import Tokens

CACHES = ("archives", "difficulty", "indexes", "lexicons", "passages")  # they rebuild themselves
STORE = ".sqlite"

# By kind and not by name, so that a new store is not forgotten. No name can lead out of the folder.
_NAME = r'[^.\\/:*?"<>|\x00-\x1f][^\\/:*?"<>|\x00-\x1f]{0,200}'
_KEPT = re.compile(rf"{_NAME}\.(sqlite|json|srx|ini|toml)|(dictionaries|deliveries)/{_NAME}")
LAYOUTS = {
    layout.file_name: layout
    for layout in (
        *(store.layout for store in (Library, Termbases, Archive, FeedbackStore, Tokens)),
        *(learned.LAYOUT, effort.LAYOUT, outgoing.LAYOUT),
    )
}
_VERSIONS = {"settings.json": settings.VERSION, "engines.json": remotes.VERSION}


def is_kept(name: str) -> bool:
    return bool(_KEPT.fullmatch(name))


def kept_files(folder: Path) -> list[str]:
    paths = (path for path in (*folder.glob("*"), *folder.glob("*/*")) if path.is_file())
    return sorted(filter(is_kept, (path.relative_to(folder).as_posix() for path in paths)))


def connect(path: Path, patience: float) -> sqlite3.Connection:
    """To a store as it is: it is neither made nor upgraded."""
    address = f"{path.resolve().as_uri()}?mode=rw".replace("file://", "file:////", _is_shared(path))
    return sqlite3.connect(address, patience, isolation_level=None, uri=True)


def check_readable(path: Path, backup: str) -> None:
    """Of a file that has come out of a backup."""
    version = latest = 0
    if path.name in _VERSIONS:
        with suppress(ValueError, LookupError, TypeError):  # reading it will say what to correct
            version, latest = int(json.loads(path.read_bytes())["version"]), _VERSIONS[path.name]
    elif layout := LAYOUTS.get(path.name):
        with closing(connect(path, 0)) as database:
            query = "SELECT * FROM pragma_application_id, pragma_user_version"
            (owner, version), latest = database.execute(query).fetchone(), layout.version
        if version and owner != int.from_bytes(layout.signature):
            raise sqlite3.DatabaseError(f"{path.name} is another program's")
    if version > latest:
        raise made_by_newer(backup)


def made_by_newer(backup: str) -> InputError:
    return InputError(f"{backup} was made by a newer Foreword. Update Foreword to restore it.")


def _is_shared(path: Path) -> bool:
    r"""SQLite takes no host in an address, so \\host\share has to be all path."""
    return path.resolve().drive.startswith("\\\\")

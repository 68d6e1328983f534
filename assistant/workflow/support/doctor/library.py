"""The library's files. Only those that Foreword names are looked at, and none is upgraded."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from assistant.model.diagnosis import Said, Verdict
from assistant.model.errors import InputError
from assistant.store import presence, remotes, settings
from assistant.store.database import PATIENCE, Layout

_RESTORE = "Restore a backup, or move the file away and import its contents again."


def stores() -> Iterator[Said]:
    from assistant.store.backup.contents import LAYOUTS

    folder = settings.library_folder()
    if (folder / presence.UNFINISHED).exists():
        yield Verdict.FAULT, "A restore was interrupted. Restore the backup again."
    if not (present := [name for name in LAYOUTS if (folder / name).exists()]):
        yield Verdict.OK, "The library is empty."
    for name in present:
        yield _store(folder / name, LAYOUTS[name])
    readers = {"settings.json": settings.load_settings, "engines.json": remotes.remote_engines}
    for name, read in readers.items():
        try:
            read()
        except InputError:
            yield Verdict.FAULT, f"{name} is damaged, or from a newer Foreword. Move it away."


def indexes() -> Iterator[Said]:
    from assistant.memory import index as matches
    from assistant.memory.index_files import survey
    from assistant.references.lifting import index as passages
    from assistant.references.lifting.part import TYPES as PASSAGE_TYPES

    for what, folder, version, types in (
        ("Matches", matches.FOLDER, matches.VERSION, matches.TYPES),
        ("Passages", passages.FOLDER, passages.VERSION, PASSAGE_TYPES),
    ):
        whole, damaged = survey(settings.library_folder() / folder, version, types)
        if damaged:
            yield Verdict.NOTE, f"{what}: {damaged} damaged, rebuilt at the next look-up."
        elif whole:
            yield Verdict.OK, f"{what}: {whole} of {whole} files load."
        else:
            yield Verdict.OK, f"{what}: none yet. One is made when it is needed."


def _store(path: Path, layout: Layout) -> Said:
    from assistant.store.backup.contents import connect

    try:
        with closing(connect(path, PATIENCE)) as database:
            database.execute("PRAGMA query_only = ON")
            query = "SELECT * FROM pragma_application_id, pragma_user_version"
            owner, version = database.execute(query).fetchone()
            if version and owner != int.from_bytes(layout.signature):
                return Verdict.FAULT, f"{path.name} is another program's. Move it away."
            if version > layout.version:
                return Verdict.FAULT, f"{path.name} is from a newer Foreword. Update Foreword."
            is_whole = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return Verdict.FAULT, f"{path.name} cannot be read ({error.sqlite_errorname})."
        is_whole = False
    if not is_whole:
        return Verdict.FAULT, f"{path.name} is damaged. {_RESTORE}"
    told = f"{path.name} is whole: version {version}, {path.stat().st_size / 10**6:,.1f} MB."
    return Verdict.OK, told + " It is upgraded at its next use." * (version < layout.version)

"""The program, its folders and the system's keyring."""

import os
import platform
import secrets
import shutil
import sqlite3
import ssl
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path

from assistant.model.diagnosis import Said, Verdict
from assistant.mt.catalogue import models_folder
from assistant.store.logs import log_folder
from assistant.store.organization import organization
from assistant.store.packages.scratch import sweep
from assistant.store.settings import library_folder
from assistant.workflow.support.log import version_of

# Those with native code, which is what a virus scanner or a missing system library stops.
_LIBRARIES = {
    "numpy": "numpy",
    "onnxruntime": "onnxruntime",
    "sentencepiece": "sentencepiece",
    "lxml": "lxml.etree",
    "rapidfuzz": "rapidfuzz",
    "regex": "regex",
    "pypdfium2": "pypdfium2",
    "python-crfsuite": "pycrfsuite",
    "scipy": "scipy.sparse",
    "cryptography": "cryptography.hazmat.primitives.ciphers.aead",
    "pydantic-core": "pydantic_core",
}
_LITTLE, _TOO_LITTLE = 10**9, 10**8  # bytes free


def versions() -> Iterator[Said]:
    how = "installer" if getattr(sys, "frozen", False) else "Python package"
    yield (
        Verdict.OK,
        f"Foreword {version_of('foreword')} ({how}), Python {platform.python_version()}.",
    )
    yield Verdict.OK, f"{platform.platform()}, {os.cpu_count()} processors, {ssl.OPENSSL_VERSION}."
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute("CREATE VIRTUAL TABLE trial USING fts5 (words)")
            yield Verdict.OK, f"SQLite {sqlite3.sqlite_version}, with FTS5."
        except sqlite3.Error:
            yield Verdict.FAULT, f"SQLite {sqlite3.sqlite_version} lacks FTS5. Reinstall Foreword."
    loaded = []
    for name, module in _LIBRARIES.items():
        try:
            import_module(module)
            loaded.append(f"{name} {version_of(name)}".strip())
        except (ImportError, OSError) as error:
            yield Verdict.FAULT, f"{name} cannot be loaded: {error}. Reinstall Foreword."
    yield Verdict.OK, f"These load: {', '.join(loaded)}."


def folders() -> Iterator[Said]:
    sweep()
    rules = organization()
    yield _room("Library", library_folder())
    if not rules.locks_models:
        yield _room("Models", models_folder())
    yield _room("Log", log_folder())
    yield _room("Temporary files", Path(tempfile.gettempdir()))
    if library_folder().absolute().drive.startswith("\\\\"):
        yield Verdict.FAULT, "The library is on a network share. Keep it on a local disk."


def keyring() -> Iterator[Said]:
    """It keeps a made-up secret, reads it back and deletes it."""
    import keyring

    entry, secret = ("Foreword", "doctor's trial"), secrets.token_hex(8)
    try:
        keyring.set_password(*entry, secret)
        works = keyring.get_password(*entry) == secret
        keyring.delete_password(*entry)
    except Exception:  # each backend has errors of its own
        works = False
    if works:
        yield Verdict.OK, f"{type(keyring.get_keyring()).__module__} keeps secrets."
    else:
        yield Verdict.NOTE, "There is none, or it is locked. Keys must come from the environment."


def _room(what: str, folder: Path) -> Said:
    """A folder that is yet to be made is tried by the one that would hold it."""
    there = next(filter(os.path.exists, (folder, *folder.absolute().parents)), folder)
    trial = there / f".{secrets.token_hex(8)}.part"
    try:
        trial.write_bytes(b"Foreword")
        trial.unlink()
        free = shutil.disk_usage(there).free
    except OSError as error:
        return Verdict.FAULT, f"{what}: {folder} cannot be written: {error.strerror}."
    if free < _LITTLE:
        verdict = Verdict.FAULT if free < _TOO_LITTLE else Verdict.NOTE
        return verdict, f"{what}: {folder} has only {free // 10**6} MB free. Make room."
    return Verdict.OK, f"{what}: {folder}, {free / 10**9:,.1f} GB free."

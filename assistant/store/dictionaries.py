"""Where Hunspell dictionaries are found, and the user's own lists of words."""

import io
import os
import re
import sys
import zlib
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from assistant.language.languages import base_language, find_language
from assistant.model.errors import InputError
from assistant.store.files import read_file, write_file
from assistant.store.settings import library_folder
from assistant_resources import ROOT

_ENDINGS = (".aff", ".dic")
_MAX_BYTES = 100_000_000
_LIST_HEADING = "# Foreword personal list, version 1"


class Provider(StrEnum):
    USER = "added"
    SYSTEM = "system"
    FOREWORD = "bundled"


class Dictionary(NamedTuple):
    language: str
    name: str
    provider: Provider
    path: Path  # an archive, or one of the two files


def all_dictionaries() -> list[Dictionary]:
    added = sorted(_folder().glob("*.*.zip"))
    system = (path for folder in _system_folders() for path in sorted(folder.glob("*.aff")))
    bundled = sorted((ROOT / "dictionaries").glob("*.zip"))
    return [
        *(Dictionary(*p.stem.partition(".")[::2], Provider.USER, p) for p in added),
        *(
            Dictionary(language, p.stem, Provider.SYSTEM, p)
            for p in system
            if p.with_suffix(".dic").is_file() and (language := find_language(p.stem))
        ),
        *(Dictionary(p.stem, p.stem, Provider.FOREWORD, p) for p in bundled),
    ]


def language_of(name: str) -> str | None:
    """As in "de_DE_frami" and "fr-classique"."""
    found = re.match(r"[a-z]{2,3}(?:[-_][A-Z]{2})?(?![A-Za-z])", name)
    return find_language(found[0]) if found else None


def read_dictionary(path: Path, language: str | None) -> tuple[str, bytes, bytes]:
    """Its name, affixes and words. Of several in an archive, the one nearest to the language."""
    if path.suffix.lower() in _ENDINGS:
        endings = map(str.upper, _ENDINGS) if path.suffix.isupper() else _ENDINGS
        files = [path.with_suffix(ending) for ending in endings]
        if missing := next((file for file in files if not file.exists()), None):
            raise InputError(f"{missing} is missing. A dictionary is an .aff and a .dic file.")
        return path.stem, read_file(files[0]), read_file(files[1])

    def distance(name: str) -> tuple[bool, bool, str]:
        own = language_of(PurePosixPath(name).name) or ""
        return own != language, base_language(own) != base_language(language or ""), name

    try:
        with ZipFile(io.BytesIO(read_file(path))) as archive:
            names = {name for name in archive.namelist() if not name.startswith("__MACOSX")}
            pairs = [n[:-4] for n in names if n.endswith(".aff") and n[:-4] + ".dic" in names]
            if not pairs:
                raise InputError(f"{path.name} holds no .aff file with its .dic file.")
            name = min(pairs, key=distance)
            if any(archive.getinfo(name + ending).file_size > _MAX_BYTES for ending in _ENDINGS):
                raise InputError(f"{path.name} unpacks to more than {_MAX_BYTES // 10**6} MB.")
            affixes, words = (archive.read(name + ending) for ending in _ENDINGS)
            return PurePosixPath(name).name, affixes, words
    except (BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(
            f"{path.name} is not a dictionary, or is damaged. Choose a Hunspell .dic file, "
            "or the .oxt or .xpi file of a LibreOffice or Firefox dictionary."
        ) from error


def keep_dictionary(language: str, name: str, affixes: bytes, words: bytes) -> Dictionary:
    name, packed = re.sub(r"[^\w-]", "_", name)[:80], io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.aff", affixes)
        archive.writestr(f"{name}.dic", words)
    path = _folder() / f"{language}.{name}.zip"
    _write(path, packed.getvalue())
    return Dictionary(language, name, Provider.USER, path)


def remove_dictionary(dictionary: Dictionary) -> None:
    if dictionary.provider is not Provider.USER:
        raise InputError(f"{dictionary.name} was not added by you, so it cannot be removed.")
    try:
        dictionary.path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{dictionary.path} cannot be removed: {error.strerror}.") from error


def personal_list(language: str) -> Path:
    """The variants of a language share one."""
    return _folder() / f"{base_language(language)}.txt"


def personal_words(language: str) -> list[str]:
    if not (path := personal_list(language)).exists():
        return []
    data = read_file(path)
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not in UTF-8. Save it again as UTF-8.") from error
    return [word for line in text.splitlines() if (word := line.strip()) and word[0] != "#"]


def save_personal_words(language: str, words: Iterable[str]) -> None:
    lines = [_LIST_HEADING, *sorted(set(words), key=lambda word: (word.casefold(), word)), ""]
    _write(personal_list(language), "\n".join(lines).encode())


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path.parent} cannot be made: {error.strerror}.") from error
    write_file(path, data)


def _folder() -> Path:
    return library_folder() / "dictionaries"


def _system_folders() -> list[Path]:
    """DICPATH is Hunspell's own way to name more."""
    named = [Path(each) for each in os.environ.get("DICPATH", "").split(os.pathsep) if each]
    if sys.platform == "win32":
        office = Path(os.environ.get("PROGRAMFILES", ""), "LibreOffice", "share", "extensions")
        return [*named, *office.glob("dict-*")]
    shared = ("/usr/share/hunspell", "/usr/share/myspell", "/usr/local/share/hunspell")
    return [*named, Path.home() / "Library/Spelling", Path("/Library/Spelling"), *map(Path, shared)]

"""Which documents a folder, or several chosen files, stand for."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from assistant.formats.documents import EXTENSIONS, split_name
from assistant.language.languages import find_language
from assistant.model.errors import InputError
from assistant.store.project import EXTENSION

MAX_FILES = 5000  # of any kind
REVIEW = ".review"  # marks a file that went to a reviser

_NAMES_SHOWN = 5
_LITTER = re.compile(r"[.].*|~\$.*|~.*[.]tmp|thumbs[.]db|desktop[.]ini|__macosx", re.IGNORECASE)
_OWN = re.compile(
    rf".*({re.escape(EXTENSION)}(-journal|[.]damaged|[.]learned(-wal|-shm)?)?"
    r"|[.](analysis|questions)( .\d+.)?[.]xlsx"
    r"|[.]changes( .\d+.)?[.](docx|html)|[.](scores|evaluation)( .\d+.)?[.](xlsx|svg))"
)
_DELIVERED = re.compile(
    rf"(?P<stem>.+)[.](?P<language>[a-z]{{2,3}}(-\w+)*)(?P<review>{REVIEW}.*)?( \(\d+\))?"
)
_SEVERAL = re.compile(r".* and \d+ more")


@dataclass(slots=True)
class Gathering:
    name: str
    root: Path  # what the documents' names start from
    documents: list[Path] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # in sentences

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def home(paths: Sequence[Path]) -> Path:
    """The folder in which these files and folders stand, and what is made from them."""
    if len(paths) == 1 and paths[0].name not in ("", ".."):
        return paths[0].parent
    try:
        return Path(os.path.commonpath([absolute(path).parent for path in paths]))
    except ValueError as error:
        raise InputError("These files are on different drives. Put them in one folder.") from error


def gather(chosen: Sequence[Path]) -> Gathering:
    paths = list(dict.fromkeys(map(absolute, chosen)))
    is_one_folder = len(paths) == 1 and paths[0].is_dir()
    found = Gathering(paths[0].name, paths[0] if is_one_folder else home(paths))
    delivered: list[Path] = []
    walks = (_walk(path, delivered, found) if path.is_dir() else [path] for path in paths)
    files = list(islice((file for walk in walks for file in walk), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{found.root} holds over {MAX_FILES:,} files. Choose a part of it.")
    files = [
        file
        for file in sorted(set(files), key=_reading_order)
        if not (_LITTER.fullmatch(file.name) or _OWN.fullmatch(file.name))
    ]
    stems = defaultdict(set)
    for file in files:
        stems[file.parent].add(split_name(file.name)[0])
    foreign = []
    for file in files:
        if _is_delivery(split_name(file.name)[0], stems[file.parent]):
            delivered.append(file)
        elif file.name.lower().endswith(EXTENSIONS) or file in paths:
            found.documents.append(file)
        else:
            foreign.append(file)
    for left, why in (
        (delivered, "Left out as earlier deliveries"),
        (foreign, "Left out, in formats that Foreword does not translate"),
        ([path for path in paths if path.suffix == EXTENSION], "Left out as projects"),
    ):
        if left:
            more = f" and {len(left) - _NAMES_SHOWN:,} more" * (len(left) > _NAMES_SHOWN)
            names = ", ".join(map(found.name_of, left[:_NAMES_SHOWN]))
            found.left_out.append(f"{why}: {names}{more}.")
    if not is_one_folder and found.documents:
        first, *others = found.documents
        found.name = split_name(first.name)[0] + f" and {len(others)} more" * bool(others)
    return found


def absolute(path: Path) -> Path:
    """Unlike `resolve`, it keeps the name of a link."""
    return Path(os.path.normpath(path.absolute()))


def _walk(folder: Path, delivered: list[Path], found: Gathering) -> Iterator[Path]:
    """Links to folders are not followed: they may lead in a circle."""
    try:
        entries = sorted(path for path in folder.iterdir() if not is_hidden(path))
    except OSError as error:
        found.left_out.append(f"{folder} cannot be read: {error.strerror}.")
        return
    stems = {path.name for path in entries if path.is_dir()}
    for path in entries:
        if not path.is_dir():
            if path.is_file() or not path.exists():  # a pipe or a device would never end
                yield path
        elif _is_delivery(path.name, stems):
            delivered.append(path)
        elif path.is_symlink():
            found.left_out.append(f"Left out as a link to a folder: {found.name_of(path)}.")
        else:
            yield from _walk(path, delivered, found)


def is_hidden(path: Path) -> bool:
    attributes = getattr(path.lstat(), "st_file_attributes", 0)
    return bool(_LITTER.fullmatch(path.name) or attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _is_delivery(stem: str, beside: set[str]) -> bool:
    """As "report.fr" is beside "report". Words such as "old" are the codes of rare languages."""
    if not (named := _DELIVERED.fullmatch(stem)):
        return False
    if named["review"]:
        return True
    is_made_here = named["stem"] in beside or _SEVERAL.fullmatch(named["stem"])
    language = named["language"]
    return bool(is_made_here and len(language.partition("-")[0]) == 2 and find_language(language))


def _reading_order(path: Path) -> list[tuple[bool, str, str]]:
    """Chapter 2 before chapter 10, and a folder's own files before its sub-folders."""
    padded = (re.sub(r"\d+", lambda n: n[0].zfill(12), part.casefold()) for part in path.parts)
    return [
        (depth < len(path.parts), key, part)
        for depth, (key, part) in enumerate(zip(padded, path.parts, strict=True), 1)
    ]

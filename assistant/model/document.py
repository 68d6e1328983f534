"""A user's file. Its bytes are kept, and export patches them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

Chosen = Path | Sequence[Path]  # a file, a folder, or several of them


class LanguagePair(NamedTuple):
    """Canonical BCP 47 tags."""

    source: str
    target: str


class NoticeKind(StrEnum):
    COMMENTS = "comments"
    TRACKED_CHANGES = "tracked changes"
    HIDDEN_TEXT = "hidden text"
    LEFT_OUT = "left out"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something in a file that the user should know of, on opening it and before it leaves."""

    kind: NoticeKind
    message: str


@dataclass(frozen=True, slots=True)
class Document:
    name: str  # the file name, whose ending selects the format; in a folder, "annexes/a.docx"
    data: bytes
    source_language: str | None = None
    target_language: str | None = None
    lines: bool = False  # a text file with one segment a line
    notices: tuple[Notice, ...] = ()


class File(NamedTuple):
    """One document of a project, without its bytes."""

    name: str
    numbers: range  # of its segments, which are numbered through the project
    notices: tuple[Notice, ...] = ()


class Heading(NamedTuple):
    """What a project was made from."""

    name: str  # of its one file, or of its folder
    is_folder: bool = False  # whatever the number of files, they are delivered into a folder
    origin: str = ""  # the folder that its files' names start from, where it was made
    left_out: tuple[Notice, ...] = ()  # what was chosen with them and is not in the project

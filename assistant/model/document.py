"""A user's file. Its bytes are kept, and export patches them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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
    name: str  # the file name, whose ending selects the format
    data: bytes
    source_language: str | None = None
    target_language: str | None = None
    lines: bool = False  # a text file with one segment a line
    notices: tuple[Notice, ...] = ()

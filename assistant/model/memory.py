"""Memories, the units in them, and what is found there."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Text

DEFAULT_MEMORY = "Main"


@dataclass(frozen=True, slots=True)
class Memory:
    name: str
    priority: int = 0  # of two matches with one score, the higher priority's comes first
    penalty: int = 0  # points off each of its matches
    read_only: bool = False
    confidential: bool = False  # its text never goes to an outside engine or, unnamed, a package


class Neighbours(NamedTuple):
    """The segments on either side; empty at a document's edge."""

    before: str
    after: str


class Variant(NamedTuple):
    """A unit's text in one language."""

    language: str
    text: Text
    neighbours: Neighbours | None = None  # where stated; else the units beside it stand in
    native: str = ""  # whatever else its file said of it, which only that format reads


class Unit(NamedTuple):
    variants: tuple[Variant, ...]
    document: str = ""
    author: str = ""
    date: str = ""  # of its last change, as 2024-05-31T09:30:00Z
    fields: tuple[tuple[str, str], ...] = ()  # custom ones, by name; a name may recur
    native: str = ""


class StoredUnit(NamedTuple):
    id: int
    memory: str
    unit: Unit


class Problem(NamedTuple):
    """Something wrong with one unit of a file."""

    place: str  # "unit 12, line 340"
    message: str
    is_skipped: bool  # or else mended
    is_unfinished: bool = False  # skipped as a draft or as untranslated, which is no fault


class PenaltyName(StrEnum):
    WORDS = "words"
    TAGS = "tags"
    CASE = "case"
    PUNCTUATION = "punctuation"
    NUMBERS = "numbers"
    LOCALE = "locale"
    MEMORY = "memory"


class Penalty(NamedTuple):
    name: PenaltyName
    points: int


@dataclass(frozen=True, slots=True)
class Match:
    unit: int
    memory: str
    source: Text
    target: Text
    score: int  # 101 in the same context, 100 only for the same text; else 100 less the penalties
    penalties: tuple[Penalty, ...] = ()
    conflicts: bool = False  # another unit translates this source differently
    document: str = ""
    author: str = ""
    date: str = ""
    server: str = ""  # whose archive has it, if it is not the library's

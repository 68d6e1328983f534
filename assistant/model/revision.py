"""A project's way to a reviser and back."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.segment import Note, Segment
from assistant.model.text import Text

_STAMP = re.compile(r"FW[0-9a-f]{20}", re.IGNORECASE)


class Stamp(NamedTuple):
    """Written in a file that goes out: which project it is of, and how that stood."""

    project: str
    sending: str

    def __str__(self) -> str:
        return f"FW{self.project}{self.sending}"

    @classmethod
    def of(cls, identity: str, digest: str) -> "Stamp":
        return cls(identity[:10], digest[:10])

    @classmethod
    def found_in(cls, text: str) -> "set[Stamp]":
        return {cls(found[2:12], found[12:]) for found in _STAMP.findall(text.lower())}


class Caution(StrEnum):
    """Why a sentence read from the delivered file may no longer translate its source."""

    JOINED = "joined to the sentence beside it"
    EXTENDED = "a sentence was added to it"
    REWRITTEN = "rewritten entirely"


class ReturnedRow(NamedTuple):
    """A row or unit as it came back. A table's tags are still markers in its text."""

    place: int  # counted from 1 in its file
    number: int | None  # of the segment that it claims to be
    source: str
    target: Text | str
    comments: tuple[Note, ...] = ()
    author: str = ""  # of its tracked changes
    is_confirmed: bool = False
    caution: Caution | None = None


class Returned(NamedTuple):
    stamps: set[Stamp]
    rows: list[ReturnedRow]
    comments: tuple[Note, ...] = ()  # on no row


class Outcome(StrEnum):
    CHANGED = "changed"
    CONFLICT = "conflict"  # a person has changed it here too
    LOCKED = "locked"  # the reviser's version can only be a note
    CONFIRMED = "confirmed"  # as it stands
    COMMENTED = "commented"


@dataclass(frozen=True, slots=True)
class Amendment:
    """What the reviser did to one segment, and the project does not have yet."""

    segment: Segment  # as it now stands
    outcome: Outcome
    target: Text | None = None  # the reviser's
    comments: tuple[Note, ...] = ()
    author: str = ""
    is_confirmed: bool = False
    has_damaged_tags: bool = False
    caution: Caution | None = None

    @property
    def is_doubtful(self) -> bool:
        """Then it is left to confirm again, and the memory keeps what it had."""
        return self.has_damaged_tags or self.caution is not None

    @property
    def is_taken_by_default(self) -> bool:
        return self.outcome in (Outcome.CHANGED, Outcome.CONFIRMED)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.comments or self.is_doubtful or not self.is_taken_by_default)

    @property
    def can_be_taken(self) -> bool:
        return self.is_taken_by_default or self.outcome is Outcome.CONFLICT


@dataclass(frozen=True, slots=True)
class Revision:
    """A returned file beside the project, before anything is applied."""

    name: str
    amendments: tuple[Amendment, ...]
    warnings: tuple[str, ...]  # what could not be matched or taken

"""A sentence, heading or cell, with its translation."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Text


class Status(StrEnum):
    NEW = "new"
    DRAFT = "draft"  # written by the machine, which may write it again
    EDITED = "edited"
    CONFIRMED = "confirmed"


class Origin(StrEnum):
    NONE = "none"
    FILE = "file"  # the translation came with the document, in any status
    ENGINE = "engine"
    MEMORY = "memory"  # an exact match
    REPAIRED = "repaired"  # a match, with what differs replaced
    TRANSLATOR = "translator"
    REVISER = "reviser"


class Place(NamedTuple):
    """Where a segment's source stands: a stretch of one paragraph or cell of the document.

    Export goes by this, so a project does not depend on the rules that split it.
    """

    block: int
    start: int
    end: int


class Note(NamedTuple):
    """What a bilingual file says to the translator about a segment."""

    text: str
    author: str = ""


@dataclass(frozen=True, slots=True)
class Segment:
    number: int  # from 1
    source: Text
    place: Place
    context: str = ""  # "heading", "table", "footnote", "header"...; empty in running text
    target: Text | None = None
    status: Status = Status.NEW
    origin: Origin = Origin.NONE
    score: int | None = None  # of the match that its draft, or its file's target, comes from
    locked: bool = False  # by its file: it is neither drafted nor edited, even with no target
    notes: tuple[Note, ...] = ()

    @property
    def is_protected(self) -> bool:
        """Whether the machine leaves its target alone: a person's, its file's, or a locked one."""
        is_given = self.locked or self.origin is Origin.FILE
        return is_given or self.status in (Status.EDITED, Status.CONFIRMED)

    @property
    def is_kept(self) -> bool:
        """Whether its target stays, with a flag, when it breaks an answer."""
        return self.is_protected or self.origin is Origin.MEMORY

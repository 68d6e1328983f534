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
    FILE = "file"  # the translation came with the document
    ENGINE = "engine"
    MEMORY = "memory"  # an exact match
    REPAIRED = "repaired"  # a match, with what differs replaced
    TRANSLATOR = "translator"


class Place(NamedTuple):
    """Where a segment's source stands: a stretch of one paragraph or cell of the document.

    Export goes by this, so a project does not depend on the rules that split it.
    """

    block: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Segment:
    number: int  # from 1
    source: Text
    place: Place
    context: str = ""  # "heading", "table", "footnote", "header"...; empty in running text
    target: Text | None = None
    status: Status = Status.NEW
    origin: Origin = Origin.NONE
    score: int | None = None  # of the match that its draft comes from

    @property
    def is_protected(self) -> bool:
        """Whether its target is a person's, which the machine never overwrites."""
        return self.status in (Status.EDITED, Status.CONFIRMED)

    @property
    def is_kept(self) -> bool:
        """Whether its target stays, with a flag, when it breaks an answer."""
        return self.is_protected or self.origin is Origin.MEMORY

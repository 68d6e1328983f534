"""A sentence, heading or cell, with its translation."""

from enum import StrEnum
from typing import NamedTuple

from assistant.model.record import record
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
    QUOTATION = "quotation"  # wholly the official translation of lifted passages
    TRANSLATOR = "translator"
    REVISER = "reviser"
    REPETITION = "repetition"  # confirmed in another segment with the same source


class Place(NamedTuple):
    """Where a segment's source stands: a stretch of one paragraph or cell of the document.

    Export goes by this, so a project does not depend on the rules that split it.
    """

    block: int
    start: int
    end: int


class Note(NamedTuple):
    """What a bilingual file, a reviser or the translator says about a segment."""

    text: str
    author: str = ""


@record
class Segment:
    number: int  # from 1
    source: Text
    place: Place
    context: str = ""  # "heading", "table", "footnote", "header"...; empty in running text
    target: Text | None = None
    status: Status = Status.NEW
    origin: Origin = Origin.NONE
    score: int | None = None  # of the match that its draft, or its file's target, comes from
    locked: bool = False  # by its file or the user: it is neither drafted nor edited
    notes: tuple[Note, ...] = ()
    is_exempt: bool = False  # it neither follows nor leads its repetitions

    def numbered(self, number: int) -> "Segment":
        s = self  # a split renumbers thousands, and `replace` takes ten times as long
        return Segment(number, s.source, s.place, s.context, s.target, s.status,
                       s.origin, s.score, s.locked, s.notes, s.is_exempt)  # fmt: skip

    def translated(
        self, number: int, target: Text | None, status: Status, origin: Origin, score: int | None
    ) -> "Segment":
        said = score, self.locked, self.notes, self.is_exempt
        return Segment(number, self.source, self.place, self.context, target, status, origin, *said)

    @property
    def is_protected(self) -> bool:
        """Whether the machine leaves its target alone: a person's, its file's, or a locked one."""
        is_given = self.locked or self.origin is Origin.FILE
        return is_given or self.status in (Status.EDITED, Status.CONFIRMED)

    @property
    def is_kept(self) -> bool:
        """Whether its target stays, with a flag, when it breaks an answer."""
        return self.is_protected or self.origin in (Origin.MEMORY, Origin.QUOTATION)

"""Text is a plain string plus tags at offsets, so most code never has to know about tags."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.record import record


class Span(NamedTuple):
    """A stretch of a string, in code points, end excluded."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, distance: int) -> "Span":
        return Span(self.start + distance, self.end + distance)


class Replacement(NamedTuple):
    """New text for a span. An empty span inserts."""

    span: Span
    text: str


class TagKind(StrEnum):
    OPEN = "open"
    CLOSE = "close"
    OBJECT = "object"


@dataclass(frozen=True, slots=True)
class Tag:
    """One end of a stretch of formatting, or an object such as a footnote mark."""

    id: int  # from 1 in each segment; the two ends of a pair share it
    kind: TagKind
    offset: int
    label: str  # what a translator calls it: "bold", "link", "footnote"


@record
class Text:
    plain: str
    tags: tuple[Tag, ...] = ()  # in reading order

    @property
    def is_empty(self) -> bool:
        return not self.plain.strip()

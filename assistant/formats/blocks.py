"""What every format provides: its text as blocks, and a way to patch translations back in."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol, runtime_checkable

from assistant.model.document import Notice
from assistant.model.segment import Note, Origin, Place, Segment, Status
from assistant.model.text import Text


def plural_form(context: str) -> str:
    """The context, if it names a plural form. Two forms with one source are different texts."""
    return context if re.fullmatch(r"plural \d+/\d+", context) else ""


class Label(StrEnum):
    """Tags that a translation cannot do without. A pair with any other label is formatting."""

    UNSEEN = ""  # a bookmark, deleted text: it keeps its place, and is in no segment
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    FIELD = "field"
    EQUATION = "equation"
    CODE = "code"  # what it is may follow: "code: make all"
    SYMBOL = "symbol"
    IMAGE = "image"
    TEXT_BOX = "text box"
    OBJECT = "object"
    TAB = "tab"
    LINE_BREAK = "line break"
    PAGE_BREAK = "page break"
    LINK = "link"
    CONTENT_CONTROL = "content control"
    INSERTION = "inserted text"
    RUBY = "phonetic guide"
    DIRECTION = "text direction"
    MARKUP = "markup"  # a pair whose meaning its file does not give


BREAKS = frozenset({Label.TAB, Label.LINE_BREAK, Label.PAGE_BREAK})


class Block(NamedTuple):
    """A paragraph or cell. Its tags nest properly, and no pair is empty."""

    text: Text
    context: str = ""
    target: Text | None = None  # a translation that the file holds already
    splits: bool = True  # into sentences
    status: Status = Status.EDITED  # of that translation
    score: int | None = None  # of the match that it comes from
    locked: bool = False
    notes: tuple[Note, ...] = ()

    def segment(self, number: int, source: Text, place: Place) -> Segment:
        """One of its segments, with all that the file says of it."""
        status, origin = (self.status, Origin.FILE) if self.target else (Status.NEW, Origin.NONE)
        said = self.score, self.locked, self.notes
        return Segment(number, source, place, self.context, self.target, status, origin, *said)


class Opened(Protocol):
    """An open file. The same bytes always give the same blocks, so places stay valid."""

    @property
    def blocks(self) -> Sequence[Block]: ...

    @property
    def notices(self) -> Sequence[Notice]: ...

    @property
    def languages(self) -> tuple[str | None, str | None]:
        """Source and target: those it was opened with, or else those that the file states."""


class Format(Opened, Protocol):
    def write(self, targets: Mapping[int, Text]) -> bytes:
        """The file with these blocks translated and the others untranslated. Call it once.

        A target holds each of its block's objects once, and a pair any number of times.
        """


@runtime_checkable
class Bilingual(Opened, Protocol):
    """A file that comes in segments and keeps their status. Each block is one, as it stands."""

    def write_segments(self, segments: Mapping[int, Segment]) -> tuple[bytes, list[int]]:
        """The file with these blocks as their segments now stand. Call it once.

        Also gives the numbers of the segments whose tags needed repair.
        """

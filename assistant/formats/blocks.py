"""What every format provides: its text as blocks, and a way to patch translations back in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from assistant.model.document import Notice
from assistant.model.text import Text


class Label(StrEnum):
    """Tags that a translation cannot do without. A pair with any other label is formatting."""

    UNSEEN = ""  # a bookmark, deleted text: it keeps its place, and is in no segment
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    FIELD = "field"
    EQUATION = "equation"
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


BREAKS = frozenset({Label.TAB, Label.LINE_BREAK, Label.PAGE_BREAK})


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or cell. Its tags nest properly, and no pair is empty."""

    text: Text
    context: str = ""
    target: Text | None = None  # a translation that the file holds already
    splits: bool = True  # into sentences


class Format(Protocol):
    """An open file. The same bytes always give the same blocks, so places stay valid."""

    @property
    def blocks(self) -> Sequence[Block]: ...

    @property
    def notices(self) -> Sequence[Notice]: ...

    @property
    def languages(self) -> tuple[str | None, str | None]:
        """Source and target: those it was opened with, or else those that the file states."""

    def write(self, targets: Mapping[int, Text]) -> bytes:
        """The file with these blocks translated and the others untranslated. Call it once.

        A target holds each of its block's objects once, and a pair any number of times.
        """

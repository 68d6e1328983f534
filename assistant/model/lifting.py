"""Passages of a new document that earlier ones hold, and the documents that it cites."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Span


class Doubt(StrEnum):
    """Why a passage's official translation is not forced on the draft."""

    NEGATED = "negated"  # changed, by a negation more or less
    CHANGED = "changed"
    SEVERAL = "several translations"
    UNSURE = "unsure"  # which target words translate it
    UNTRANSLATED = "untranslated"


class Holder(NamedTuple):
    """A reference document, and the sentence of it where a passage begins."""

    document: str  # its file's name, or a table's doc
    reference: str  # its name in the library, by which a project prefers or excludes it
    sentence: int
    server: str = ""  # whose archive has it, if it is not the library's


class Official(NamedTuple):
    """One translation of a passage, with the first document that has it."""

    text: str
    holder: Holder
    times: int = 1


@dataclass(frozen=True, slots=True)
class Lifted:
    """A passage, as far as it lies in one segment."""

    span: Span
    original: str  # as the earlier document words it
    holders: tuple[Holder, ...]  # the best first, and each document once
    officials: tuple[Official, ...] = ()  # translations of `original`, the likeliest first
    doubt: Doubt | None = None
    is_quotation: bool = True  # in quotation marks, a whole sentence, or too long for chance

    @property
    def document(self) -> str:
        return self.holders[0].document

    @property
    def translation(self) -> str | None:
        return self.officials[0].text if self.officials else None

    @property
    def is_changed(self) -> bool:
        return self.doubt in (Doubt.NEGATED, Doubt.CHANGED)

    @property
    def is_forced(self) -> bool:
        return self.is_quotation and self.doubt is None

    @property
    def is_question(self) -> bool:
        return self.is_quotation and self.doubt is not None and bool(self.officials)


class Citation(NamedTuple):
    """A document's symbol in a segment, and where that document begins."""

    span: Span
    holder: Holder

    @property
    def document(self) -> str:
        return self.holder.document

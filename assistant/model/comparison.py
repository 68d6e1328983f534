"""Two versions of a document, and what became of each segment."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from assistant.model.document import File
from assistant.model.segment import Segment


class Kind(StrEnum):
    SAME = "same"
    EDITED = "edited"  # and perhaps moved as well
    ADDED = "added"
    DELETED = "deleted"
    MOVED = "moved"


class Pairing(NamedTuple):
    """Indexes from 0. A side has several where a sentence was split, or two were joined."""

    kind: Kind
    old: range
    new: range
    move: int = 0  # from 1; segments that moved together share it
    is_departure: bool = False  # a moved segment is listed again where it used to stand

    @property
    def is_gone(self) -> bool:
        """From this place."""
        return self.is_departure or not self.new


@dataclass(frozen=True, slots=True)
class Edition:
    """One version of a document, or of several."""

    name: str
    language: str
    segments: Sequence[Segment]
    files: Sequence[File] = ()
    target_language: str = ""
    left_out: Sequence[str] = ()  # why files of its folder were not read

    def text(self, indexes: range) -> str:
        return " ".join([self.segments[index].source.plain for index in indexes])

    def file_of(self, index: int) -> str:
        if not self.files:
            return self.name
        return self.files[bisect_right(self.files, index + 1, key=lambda f: f.numbers.stop)].name

    def starts_paragraph(self, index: int) -> bool:
        """The end counts as a start too."""
        if index in (0, len(self.segments)) or self.file_of(index - 1) != self.file_of(index):
            return True
        return self.segments[index - 1].place.block != self.segments[index].place.block


@dataclass(frozen=True)
class Comparison:
    old: Edition
    new: Edition
    pairings: Sequence[Pairing]  # in reading order
    translations: Mapping[range, str] = field(default_factory=dict)  # of pairings' old sides

    def translation(self, pairing: Pairing) -> str:
        return "" if pairing.is_gone else self.translations.get(pairing.old, "")

    @cached_property
    def share_kept(self) -> float:
        """Of the text of both versions, how much has a counterpart in the other."""
        texts = ((p, self.old.text(p.old) + self.new.text(p.new)) for p in self.pairings)
        lengths = [(bool(p.old and p.new), len(text)) for p, text in texts if not p.is_departure]
        return sum(n for is_kept, n in lengths if is_kept) / max(sum(n for _, n in lengths), 1)

    @cached_property
    def counts(self) -> Counter[Kind]:
        return Counter(pairing.kind for pairing in self.pairings if not pairing.is_departure)

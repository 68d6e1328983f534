"""Earlier documents, each in all its languages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

REFERENCE_MEMORY = "Reference documents"  # which holds their sure beads
CERTAIN = 1.0  # the confidence of a bead that a person made or approved, and of no other


class NewVersion(NamedTuple):
    """A document in one language, as it was read."""

    name: str  # of its file, or a table's `doc`
    path: str
    sentences: Sequence[str]
    layout: Sequence[tuple[int, str]] = ()  # each sentence's block and context, where known


class Version(NamedTuple):
    id: int
    language: str
    name: str  # of its file, or a table's `doc`
    path: str
    sentences: range  # of ids, which are never used again


@dataclass(frozen=True, slots=True)
class Reference:
    id: int
    name: str  # no other has it
    symbol: str
    title: str
    date: str  # as 2024-05-31, or empty
    versions: tuple[Version, ...]  # each of the others is aligned with the first
    doubts: int = 0  # beads that wait for review

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(version.language for version in self.versions)

    def version(self, language: str) -> Version | None:
        """In that language, or else in another variant of it."""
        base = language.partition("-")[0]
        near = [v for v in self.versions if v.language.partition("-")[0] == base]
        return min(near, key=lambda version: version.language != language, default=None)


class Counterpart(NamedTuple):
    """Sentence ids that say the same thing in two languages."""

    source: range
    target: range
    is_sure: bool


class Row(NamedTuple):
    """The least that says the same thing in all of a document's languages."""

    sentences: Mapping[str, range]  # ids by language; empty where it has no counterpart
    texts: Mapping[str, str]
    is_sure: bool

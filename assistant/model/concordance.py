"""What is asked of the concordancer, and what it finds."""

from dataclasses import dataclass
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.text import Span

DATE = r"([0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?)?"  # in a filter


@dataclass(frozen=True, slots=True)
class Filters:
    memories: tuple[str, ...] | None = None  # None for all
    document: str = ""  # part of its name
    author: str = ""
    since: str = ""  # as 2024, 2024-05 or 2024-05-31
    until: str = ""  # the whole of that year, month or day included


@dataclass(frozen=True, slots=True)
class Query:
    phrase: str  # a * at its end stands for the rest of the word
    languages: LanguagePair  # the phrase's, and that of its translations
    inflected: bool = False
    third: str | None = None  # a language to show beside them
    filters: Filters = Filters()

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.languages, self.third) if self.third else self.languages

    @property
    def pairs(self) -> list[LanguagePair]:
        """The phrase's language with each of the others."""
        return [LanguagePair(self.languages.source, other) for other in self.columns[1:]]


class Line(NamedTuple):
    """A unit's text in one language, and where the phrase or its translation is."""

    text: str
    span: Span | None = None

    @property
    def marked(self) -> str | None:
        return self.span.of(self.text) if self.span else None


@dataclass(frozen=True, slots=True)
class Hit:
    unit: int
    lines: tuple[Line, ...]  # in the query's columns
    memory: str
    document: str
    author: str
    date: str
    server: str = ""  # whose archive has it, if it is not the library's
    remote_unit: int = 0  # its id there; `unit` then only tells it from other hits

    def position(self, column: int) -> Span:
        """Where no translation was found, it is likeliest at the same point of its sentence."""
        found, (text, span) = self.lines[0], self.lines[column]
        near = len(text) * found.span.start // len(found.text) if found.span else 0
        return span or Span(near, near)


class Translation(NamedTuple):
    text: str  # its commonest form
    units: frozenset[int]


@dataclass(frozen=True, slots=True)
class Results:
    hits: tuple[Hit, ...]  # so far, newest first
    translations: tuple[Translation, ...]  # in those hits, commonest first
    total: int
    is_capped: bool  # counting stopped at the total

    @property
    def is_complete(self) -> bool:
        return not self.is_capped and len(self.hits) >= self.total


class Fragment(NamedTuple):
    """Words of a segment that the memory holds together."""

    text: str
    translation: str | None  # the usual one

"""Termbases, the concepts in them, and where a text has one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.model.text import Span

DEFAULT_TERMBASE = "Main"


@dataclass(frozen=True, slots=True)
class Termbase:
    name: str
    priority: int = 0  # where two have the same source term, the higher one's translations hold
    read_only: bool = False


class TermStatus(StrEnum):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    FORBIDDEN = "forbidden"


class Term(NamedTuple):
    """One way of naming a concept in one language, in its dictionary form."""

    language: str
    text: str
    status: TermStatus = TermStatus.PREFERRED
    is_abbreviation: bool = False
    case_sensitive: bool = False
    part_of_speech: str = ""  # "noun", "verb", "adjective", "adverb", "proper noun", or as given
    gender: str = ""  # "masculine", "feminine", "neuter", or as given
    definition: str = ""
    context: str = ""
    source: str = ""
    note: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # whatever else its file said, by name


class Entry(NamedTuple):
    """A concept."""

    terms: tuple[Term, ...]
    do_not_translate: bool = False
    domain: str = ""
    definition: str = ""
    source: str = ""
    note: str = ""
    fields: tuple[tuple[str, str], ...] = ()


class StoredEntry(NamedTuple):
    id: int
    termbase: str
    entry: Entry


class Sense(NamedTuple):
    """An entry that source words stand for."""

    stored: StoredEntry
    priority: int  # its termbase's
    term: Term  # the one that was found
    targets: tuple[Term, ...]  # those in the target language: preferred, admitted, then forbidden


class TermHit(NamedTuple):
    span: Span
    senses: tuple[Sense, ...]  # the one that counts most comes first

"""What the columns of a table of terms mean."""

from enum import StrEnum
from typing import NamedTuple

SIDES = SOURCE, TARGET = "source", "target"  # stand for languages that a header does not name


class Role(StrEnum):
    """What a column holds, or what an element of a termbase file says."""

    TERM = "term"
    EXACT_TERM = "as written"  # one term a cell, with nothing taken for a remark
    ADMITTED_TERM = "admitted term"
    FORBIDDEN_TERM = "forbidden term"
    ABBREVIATION = "abbreviation"
    STATUS = "status"
    IS_FORBIDDEN = "is forbidden"
    IS_ABBREVIATION = "is abbreviation"
    CASE_SENSITIVE = "case sensitive"
    PART_OF_SPEECH = "part of speech"
    GENDER = "gender"
    CONTEXT = "context"
    DEFINITION = "definition"
    SOURCE = "source"
    NOTE = "note"
    DOMAIN = "domain"
    DO_NOT_TRANSLATE = "do not translate"
    TRANSLATABLE = "translatable"
    LANGUAGE = "language"  # of its side's terms in the same row
    CONCEPT = "concept id"  # rows that follow each other with the same one are one entry
    FIELD = "field"
    IGNORED = "ignore"


TERM_ROLES = frozenset(
    (Role.TERM, Role.EXACT_TERM, Role.ADMITTED_TERM, Role.FORBIDDEN_TERM, Role.ABBREVIATION)
)


class Column(NamedTuple):
    """A detail in a language is about the nearest terms in it, those at its left first."""

    role: Role
    language: str = ""  # a tag or a side; empty for the whole entry
    name: str = ""  # which a custom field keeps


class Layout(NamedTuple):
    header_row: int  # from 0, and -1 for none
    columns: tuple[Column, ...]

    @property
    def unnamed_sides(self) -> list[str]:
        """Those whose language has to be given."""
        used = {column.language for column in self.columns if column.role in TERM_ROLES}
        named = {column.language for column in self.columns if column.role is Role.LANGUAGE}
        return [side for side in SIDES if side in used - named]


class Preview(NamedTuple):
    layout: Layout
    rows: list[list[str]]  # the first ones, with the header and whatever is above it
    detected: dict[str, str]  # the language that each unnamed side seems to be in

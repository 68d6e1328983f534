"""Writes entries as a table: a row for each, and a group of columns for each synonym."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import BinaryIO, NamedTuple

from assistant.formats.tables.writing import write_rows
from assistant.formats.termbases.cells import is_plain
from assistant.formats.termbases.headings import ANY_CODE, read_heading
from assistant.language.languages import language_name
from assistant.model.term import Entry, Term
from assistant.model.term_table import Column, Role

_OF_TERM = (
    *(Role.TERM, Role.STATUS, Role.IS_ABBREVIATION, Role.CASE_SENSITIVE, Role.PART_OF_SPEECH),
    *(Role.GENDER, Role.DEFINITION, Role.CONTEXT, Role.SOURCE, Role.NOTE),
)
_OF_ENTRY = (Role.DO_NOT_TRANSLATE, Role.DOMAIN, Role.DEFINITION, Role.SOURCE, Role.NOTE)
_ATTRIBUTES = {role: "text" if role is Role.TERM else role.name.lower() for role in Role}
_RANKS = {role: rank for rank, role in enumerate(dict.fromkeys((*_OF_TERM, *Role)))}
_WIDTHS = {Role.TERM: 36, Role.DEFINITION: 60, Role.CONTEXT: 60, Role.NOTE: 40}


class _Place(NamedTuple):
    """A column."""

    language: str  # empty for the entry
    synonym: int
    role: Role
    name: str = ""  # of a custom field
    repeat: int = 0


def write_table(
    output: BinaryIO, name: str, entries: Callable[[], Iterable[Entry]], languages: Iterable[str]
) -> None:
    """Goes through the entries twice: first to see which columns they need."""
    used, exact = set[_Place](), set[_Place]()
    for entry in entries():
        cells = dict(_cells(entry))
        used.update(cells)
        exact.update(p for p, text in cells.items() if p.role is Role.TERM and not is_plain(text))
    order = {tag: rank for rank, tag in enumerate(languages)}
    last = len(order)
    used = used or {_Place(tag, 0, Role.TERM) for tag in order}
    places = sorted(
        used, key=lambda p: (order.get(p.language, last), *p[:2], _RANKS[p.role], *p[3:])
    )
    header = [_heading(place, place in exact) for place in places]
    rows = ([cells.get(p, "") for p in places] for cells in map(dict, map(_cells, entries())))
    widths = [_WIDTHS.get(place.role, 16) for place in places]
    write_rows(output, name, chain([header], rows), "Terms", widths)


def _cells(entry: Entry) -> Iterator[tuple[_Place, str]]:
    yield from _details(entry, "", 0)
    synonyms = Counter[str]()
    for term in entry.terms:
        yield from _details(term, term.language, synonyms[term.language])
        synonyms[term.language] += 1


def _details(of: Entry | Term, language: str, synonym: int) -> Iterator[tuple[_Place, str]]:
    for role in _OF_TERM if language else _OF_ENTRY:
        if value := getattr(of, _ATTRIBUTES[role]):
            yield _Place(language, synonym, role), "yes" if value is True else str(value)
    repeats: dict[str, int] = {}
    for name, value in of.fields:
        repeats[name] = repeats.get(name, -1) + 1
        yield _Place(language, synonym, Role.FIELD, name, repeats[name]), value


def _heading(place: _Place, is_exact: bool) -> str:
    labels = {
        Role.TERM: f"({Role.EXACT_TERM})" if is_exact else "",
        Role.SOURCE: "reference",
        Role.FIELD: f'field "{place.name}"',
    }
    language = place.language and _language_heading(place.language)
    return f"{language} {labels.get(place.role, place.role)}".strip()


@cache
def _language_heading(tag: str) -> str:
    """A code such as "id" or "no" would not be taken for a language on reading."""
    names = (n for n in (tag, language_name(tag)) if read_heading(n) == Column(Role.TERM, tag, n))
    return next(names, ANY_CODE + tag)

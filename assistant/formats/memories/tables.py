"""Memories as tables: a column for each language, and a row for each unit."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from assistant.formats.listener import Listener
from assistant.formats.markup import cleaned, cleaning_note
from assistant.formats.memories import properties
from assistant.formats.tables.columns import Header, Languages, named_roles, require_languages
from assistant.formats.tables.sheets import cell, open_sheet, read_whole, unguarded
from assistant.formats.tables.writing import write_rows
from assistant.language.languages import find_language, language_name
from assistant.model.errors import InputError
from assistant.model.memory import Problem, Unit, Variant
from assistant.model.text import Text

_PROGRESS_EVERY = 2000


class LanguagesMissing(InputError):
    """The table's columns are headed "source" and "target", and no one has said what those are."""


def read_table(path: Path, listener: Listener, asked: Languages, least: int = 2) -> Iterator[Unit]:
    """`least`: how many languages a row must have."""
    sheet = open_sheet(path.name, read_whole(path), asked, tolerant=True)
    languages = _language_columns(path.name, sheet.header, asked, least)
    names = [name.strip() for name in sheet.rows[sheet.header.row]]
    others = {at: name for at, name in enumerate(names) if name and at not in languages}
    document, author, date = (
        next((at for at, name in others.items() if is_it(name.lower())), None)
        for is_it in (properties.names_document, "author".__eq__, "date".__eq__)
    )
    custom = [(at, name) for at, name in others.items() if at not in (document, author)]
    is_guarded = path.name.lower().removesuffix(".gz").endswith(".csv")
    for title in sheet.left_out:
        message = "Only the first sheet with a header is imported."
        listener.report(Problem(f'sheet "{title}"', message, False))
    for index in range(sheet.header.row + 1, len(sheet.rows)):
        row = [*map(unguarded, sheet.rows[index])] if is_guarded else sheet.rows[index]
        if not (whole := "".join(row)).isprintable() and (note := cleaning_note(whole)):
            listener.report(Problem(f"row {index + 1}", note, False))
            row = [*map(cleaned, row)]
        variants = [Variant(tag, Text(t)) for at, tag in languages.items() if (t := cell(row, at))]
        if fault := sheet.faults.get(index):
            listener.report(Problem(f"row {index + 1}", fault[0].upper() + fault[1:], True))
        elif len(variants) >= least:
            # A date that is not ISO 8601 could be read in two ways, so it stays a custom field.
            when = properties.iso_date(cell(row, date))
            fields = [
                (n, v) for at, n in custom if (v := cell(row, at)) and (at != date or not when)
            ]
            yield Unit(tuple(variants), cell(row, document), cell(row, author), when, tuple(fields))
        elif variants:
            listener.report(Problem(f"row {index + 1}", "It has text in one language only.", True))
        if index % _PROGRESS_EVERY == 0:
            listener.progress(index, len(sheet.rows))


def write_table(
    output: BinaryIO, name: str, units: Iterable[Unit], languages: Sequence[str]
) -> None:
    write_rows(output, name, _rows(units, languages), "Memory", [60] * len(languages) + [22] * 3)


def _language_columns(name: str, header: Header, asked: Languages, least: int) -> dict[int, str]:
    roles = named_roles(name, header)
    columns = dict(header.languages)
    sides = [
        (role, tag) for role, tag in zip(("source", "target"), asked, strict=True) if role in roles
    ]
    if len(columns) + len(sides) < least:
        raise InputError(
            f"{name} has a column for one language only. Head two columns with their languages, "
            'such as "en" and "fr".'
        )
    for role, tag in sides:
        if not tag:
            raise LanguagesMissing(
                f'{name} does not say which language its "{role}" column is in. '
                "Give both languages, as in --from en --to fr."
            )
        columns[roles[role]] = tag
    require_languages(name, asked, columns.values())
    return dict(sorted(columns.items()))


def _rows(units: Iterable[Unit], languages: Sequence[str]) -> Iterator[list[str]]:
    # A code such as "id" or "no" would not be taken for a language on reading.
    headings = [tag if find_language(tag) else language_name(tag) for tag in languages]
    yield [*headings, "doc", "author", "date"]
    for unit in units:
        texts = [[v.text.plain for v in unit.variants if v.language == tag] for tag in languages]
        for n in range(max(map(len, texts), default=0)):  # a second translation gets its own row
            cells = [own[min(n, len(own) - 1)] if own else "" for own in texts]
            yield [*map(cleaned, (*cells, unit.document, unit.author, unit.date))]

"""The answers and comments on a sheet that has come back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.formats.documents import split_name
from assistant.formats.tables.columns import Languages, choose_columns
from assistant.formats.tables.sheets import Sheet, cell, open_sheet, unguarded
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.question import Occurrence
from assistant.model.text import Span

COMMENT = "comment"
PLACES = "only at"  # the occurrences of a question about one sense

_READABLE = (".csv", ".tsv", ".txt", ".xlsx", ".csv.gz", ".tsv.gz", ".txt.gz")
# In any of a spreadsheet's number formats. "1.000" is left out: it may be one or a thousand.
_SEGMENT_NUMBER = re.compile(r"\d{1,9}(?:[.,]0{1,2})?|\d(?:[.,]\d+)?[Ee]\+?0?\d")
_PLACE = re.compile(r"s(\d{1,9}):(\d{1,9})[-–](\d{1,9})", re.I)  # the letter keeps it from dates


@dataclass(frozen=True, slots=True)
class AnswerRow:
    row: int  # as a spreadsheet numbers it
    source: str
    target: str  # empty if there is only a comment
    segment: int | None = None
    places: tuple[Occurrence, ...] = ()
    comment: str = ""


def read_answers(name: str, data: bytes, languages: LanguagePair) -> list[AnswerRow]:
    sheet = _open(name, data, languages)
    columns = choose_columns(name, sheet.header, languages)
    comments, places = _headed(sheet, COMMENT), _headed(sheet, PLACES)
    if columns.target is None and not comments:
        raise InputError(f'{name} has no column of answers. Add one with the header "target".')

    def text(row: Sequence[str], column: int | None) -> str:
        is_workbook = name.lower().endswith(".xlsx")
        return cell(row, column) if is_workbook else unguarded(cell(row, column))

    answers = []
    first = sheet.header.row + 1
    for number, row in enumerate(sheet.rows[first:], first + 1):
        source, target = text(row, columns.source), text(row, columns.target)
        comment = "\n".join(filter(None, (text(row, column) for column in comments)))
        if not (target or comment):
            continue
        where = f"{name}, row {number}"
        if not source:
            raise InputError(
                f'{where}: "{target or comment}" has no source. '
                "Add the phrase that it is for, or delete the row."
            )
        segment = _segment_number(cell(row, columns.segment), where)
        limited = (_place(word, where) for column in places for word in cell(row, column).split())
        answers.append(AnswerRow(number, source, target, segment, tuple(limited), comment))
    return answers


def is_filled_in(name: str, data: bytes, source_language: str) -> bool:
    """Whether it has a comment, or an answer in any language."""
    sheet = _open(name, data, (source_language, None))
    columns = [*sheet.header.languages, *_headed(sheet, "target"), *_headed(sheet, COMMENT)]
    rows = sheet.rows[sheet.header.row + 1 :]
    return any(cell(row, column) for row in rows for column in columns)


def spelled_places(places: Sequence[Occurrence]) -> str:
    return " ".join(f"s{number}:{span.start}-{span.end}" for number, span in places)


def _open(name: str, data: bytes, languages: Languages) -> Sheet:
    if split_name(name)[1].lower() not in _READABLE:
        raise InputError(f"{name} is not a table of answers. Save it as .xlsx, .csv or .tsv.")
    return open_sheet(name, data, languages)


def _headed(sheet: Sheet, start: str) -> list[int]:
    """People add columns such as "Comments (Ann)"."""
    headers = sheet.rows[sheet.header.row] if sheet.header.row >= 0 else ()
    names = (" ".join(header.lower().replace("_", " ").split()) for header in headers)
    return [column for column, name in enumerate(names) if name.startswith(start)]


def _place(text: str, where: str) -> Occurrence:
    if not (match := _PLACE.fullmatch(text)):
        raise InputError(
            f'{where}: "{text}" is not a place. Leave the column "{PLACES}" as it was sent, '
            "or empty the cell for an answer that holds everywhere."
        )
    number, start, end = map(int, match.groups())
    return Occurrence(number, Span(start, end))


def _segment_number(text: str, where: str) -> int | None:
    if not text:
        return None
    number = Decimal(text.replace(",", ".")) if _SEGMENT_NUMBER.fullmatch(text) else 0
    if number >= 1 and number % 1 == 0:
        return int(number)
    raise InputError(
        f'{where}: "{text}" is not a segment number. Give one number from 1 up, '
        "or leave the cell empty for an answer that holds everywhere."
    )

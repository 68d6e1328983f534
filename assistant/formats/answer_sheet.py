"""Questions as a sheet to fill in, and the answers read back from one."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.formats.documents import split_name
from assistant.formats.encoding import writable
from assistant.formats.tables.columns import choose_columns
from assistant.formats.tables.sheets import cell, guarded, open_sheet, unguarded
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.question import Question
from assistant.model.segment import Segment

_READABLE = (".csv", ".tsv", ".txt", ".xlsx", ".csv.gz", ".tsv.gz", ".txt.gz")
_COLUMN_WIDTHS = {
    "source": 30,
    "target": 34,
    "segment": 11,
    "draft": 30,
    "candidates": 42,
    "reasons": 32,
    "count": 9,
    "example": 70,
}
# In any of a spreadsheet's number formats. "1.000" is left out: it may be one or a thousand.
_SEGMENT_NUMBER = re.compile(r"\d{1,9}(?:[.,]0{1,2})?|\d(?:[.,]\d+)?[Ee]\+?0?\d")

_Row = list[str | int]


@dataclass(frozen=True, slots=True)
class AnswerRow:
    row: int  # as a spreadsheet numbers it
    source: str
    target: str
    segment: int | None = None  # None for the whole project


def read_answers(name: str, data: bytes, languages: LanguagePair) -> list[AnswerRow]:
    ending = split_name(name)[1].lower()
    if ending not in _READABLE:
        raise InputError(f"{name} is not a table of answers. Save it as .xlsx, .csv or .tsv.")
    sheet = open_sheet(name, data, languages)
    columns = choose_columns(name, sheet.header, languages)
    if columns.target is None:
        raise InputError(f'{name} has no column of answers. Add one with the header "target".')

    answers = []
    first = sheet.header.row + 1
    for number, row in enumerate(sheet.rows[first:], first + 1):
        source, target = cell(row, columns.source), cell(row, columns.target)
        if not target:
            continue
        if not source:
            raise InputError(
                f'{name}, row {number}: the answer "{target}" has no source. '
                "Add the phrase that it translates, or delete the row."
            )
        if ending != ".xlsx":
            source, target = unguarded(source), unguarded(target)
        segment = _segment_number(cell(row, columns.segment), f"{name}, row {number}")
        answers.append(AnswerRow(number, source, target, segment))
    return answers


def write_questions(name: str, questions: Sequence[Question], segments: Sequence[Segment]) -> bytes:
    ending = split_name(name)[1].lower()
    sources = {segment.number: segment.source.plain for segment in segments}
    rows: list[_Row] = [[*_COLUMN_WIDTHS], *(_row(question, sources) for question in questions)]
    if ending == ".xlsx":
        return _workbook(rows)
    if ending not in (".csv", ".tsv"):
        raise InputError(f"Questions cannot be written to {name}. End it in .xlsx, .csv or .tsv.")

    from assistant.formats.tables.delimited import CSV, TSV

    # Without the byte order mark, Excel reads a .csv in the local code page.
    dialect, line_end, encoding = (
        (CSV, "\r\n", "utf-8-sig") if ending == ".csv" else (TSV, "\n", "utf-8")
    )
    lines = (
        dialect.line([guarded(writable(str(value))) for value in row]) + line_end for row in rows
    )
    return "".join(lines).encode(encoding)


def _segment_number(text: str, place: str) -> int | None:
    if not text:
        return None
    number = Decimal(text.replace(",", ".")) if _SEGMENT_NUMBER.fullmatch(text) else 0
    if number >= 1 and number % 1 == 0:
        return int(number)
    raise InputError(
        f'{place}: "{text}" is not a segment number. Give one number from 1 up, '
        "or leave the cell empty for an answer that holds everywhere."
    )


def _row(question: Question, sources: Mapping[int, str]) -> _Row:
    return [
        question.source,
        "",
        "",
        question.draft,
        " | ".join(candidate.text for candidate in question.candidates),
        "; ".join(question.reasons),
        len(question.occurrences),
        next((sources[number] for number in question.segments if number in sources), ""),
    ]


def _workbook(rows: Sequence[_Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Questions"
    for number, row in enumerate(rows, 1):
        for column, (header, value) in enumerate(zip(_COLUMN_WIDTHS, row, strict=True), 1):
            box = sheet.cell(number, column)
            box.value = value if isinstance(value, int) else writable(value) or None
            box.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
            if header not in ("segment", "count"):
                box.number_format = "@"  # what is typed here stays text too
                if box.value:
                    box.data_type = "s"
            if number == 1:
                box.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
                box.fill = PatternFill("solid", fgColor="1F3A5F")
                sheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTHS[header]
            elif header == "target":
                box.fill = PatternFill("solid", fgColor="FFF8DC")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()

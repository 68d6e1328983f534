"""Writes a new table, row by row, in the format that its name says."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple

from assistant.formats.tables.delimited import CSV, TSV
from assistant.formats.tables.sheets import guarded
from assistant.model.errors import InputError

MAX_WORKBOOK_ROWS = 1_048_576
MAX_WORKBOOK_COLUMNS = 16_384
MAX_WORKBOOK_CELL = 32_767

# Excel spells what XML cannot hold as "_x000B_", and would read "_x0041_" as "A".
_SPELLED_OUT = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]")

Row = Sequence[str | float | None]


class Page(NamedTuple):
    """A sheet of a workbook. Its first row is the header."""

    title: str
    widths: Sequence[int]
    rows: Iterable[Row]


def write_rows(
    output: BinaryIO, name: str, rows: Iterable[list[str]], title: str, widths: Sequence[int]
) -> None:
    """The first row is the header. A workbook's sheet gets the title and the widths."""
    ending = name.lower().removesuffix(".gz")
    if ending.endswith(".xlsx"):
        write_workbook(output, name, [Page(title, widths, rows)])
    elif ending.endswith(".csv"):
        output.write("\ufeff".encode())  # or Excel reads it in the local code page
        output.writelines(f"{CSV.line([*map(guarded, row)])}\r\n".encode() for row in rows)
    else:
        output.writelines(f"{TSV.line(row)}\n".encode() for row in rows)


def write_workbook(output: BinaryIO, name: str, pages: Iterable[Page]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(vertical="top", wrap_text=True)

    def box(value: str | float, is_heading: bool) -> Cell:
        made = WriteOnlyCell(sheet)
        made.value, made.alignment = value, wrapped
        if isinstance(value, str):
            made.data_type = "s"  # text, whatever it starts with
        if is_heading:
            made.font = Font(name="Calibri", size=11, bold=True)
        return made

    try:
        for title, widths, rows in pages:
            sheet = book.create_sheet(title)
            sheet.freeze_panes = "A2"
            for column, width in enumerate(widths[:MAX_WORKBOOK_COLUMNS], 1):
                sheet.column_dimensions[get_column_letter(column)].width = width
            for number, row in enumerate(rows, 1):
                values = _for_workbook(name, number, row)
                sheet.append([None if v in ("", None) else box(v, number == 1) for v in values])
    finally:
        book.save(output)  # which also removes openpyxl's temporary file


def _for_workbook(name: str, number: int, row: Row) -> list[Any]:
    values = [
        _SPELLED_OUT.sub(lambda c: f"_x{ord(c[0]):04X}_", v) if isinstance(v, str) else v
        for v in row
    ]
    is_too_large = number > MAX_WORKBOOK_ROWS or len(row) > MAX_WORKBOOK_COLUMNS
    if is_too_large or any(isinstance(v, str) and len(v) > MAX_WORKBOOK_CELL for v in values):
        raise InputError(
            f"{name}, row {number}: Excel takes {MAX_WORKBOOK_ROWS:,} rows, "
            f"{MAX_WORKBOOK_COLUMNS:,} columns, and {MAX_WORKBOOK_CELL:,} characters in a "
            "cell. Export to another format."
        )
    return values

"""Writes a new table, row by row, in the format that its name says."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from assistant.formats.tables.delimited import CSV, TSV
from assistant.formats.tables.sheets import guarded
from assistant.model.errors import InputError

MAX_WORKBOOK_ROWS = 1_048_576
MAX_WORKBOOK_COLUMNS = 16_384
MAX_WORKBOOK_CELL = 32_767

# Excel spells what XML cannot hold as "_x000B_", and would read "_x0041_" as "A".
_SPELLED_OUT = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def write_rows(
    output: BinaryIO, name: str, rows: Iterable[list[str]], title: str, widths: Sequence[int]
) -> None:
    """The first row is the header. A workbook's sheet gets the title and the widths."""
    ending = name.lower().removesuffix(".gz")
    if ending.endswith(".xlsx"):
        _write_workbook(output, name, rows, title, widths)
    elif ending.endswith(".csv"):
        output.write("\ufeff".encode())  # or Excel reads it in the local code page
        output.writelines(f"{CSV.line([*map(guarded, row)])}\r\n".encode() for row in rows)
    else:
        output.writelines(f"{TSV.line(row)}\n".encode() for row in rows)


def _write_workbook(
    output: BinaryIO, name: str, rows: Iterable[list[str]], title: str, widths: Sequence[int]
) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths[:MAX_WORKBOOK_COLUMNS], 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(vertical="top", wrap_text=True)

    def box(text: str, is_heading: bool) -> Cell:
        made = WriteOnlyCell(sheet, text)
        made.data_type, made.alignment = "s", wrapped  # text, whatever it starts with
        if is_heading:
            made.font = Font(name="Calibri", size=11, bold=True)
        return made

    try:
        for number, row in enumerate(rows, 1):
            texts = [_SPELLED_OUT.sub(lambda c: f"_x{ord(c[0]):04X}_", text) for text in row]
            is_too_large = number > MAX_WORKBOOK_ROWS or len(row) > MAX_WORKBOOK_COLUMNS
            if is_too_large or max(map(len, texts), default=0) > MAX_WORKBOOK_CELL:
                raise InputError(
                    f"{name}, row {number}: Excel takes {MAX_WORKBOOK_ROWS:,} rows, "
                    f"{MAX_WORKBOOK_COLUMNS:,} columns, and {MAX_WORKBOOK_CELL:,} characters in a "
                    "cell. Export to another format."
                )
            sheet.append([box(text, number == 1) if text else None for text in texts])
    finally:
        book.save(output)  # which also removes openpyxl's temporary file

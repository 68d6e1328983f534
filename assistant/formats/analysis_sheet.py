"""An analysis as a spreadsheet: a row for each band of each document, and their totals."""

import io
from collections.abc import Iterator

from assistant.formats.encoding import writable
from assistant.formats.tables.delimited import CSV, TSV
from assistant.formats.tables.sheets import guarded
from assistant.model.analysis import Analysis, Band, Weights, with_total
from assistant.model.errors import InputError

_WIDTHS = {
    "Document": 36,
    "Band": 14,
    "Segments": 12,
    "Words": 12,
    "Weight %": 12,
    "Weighted words": 17,
}
_TOTAL = "total"

_Row = tuple[str | float | None, ...]


def check_name(name: str) -> None:
    if not name.lower().endswith((".xlsx", ".csv", ".tsv")):
        raise InputError(f"An analysis cannot be written to {name}. End it in .xlsx, .csv or .tsv.")


def write_analyses(name: str, analyses: list[Analysis], weights: Weights) -> bytes:
    check_name(name)
    rows = [tuple(_WIDTHS), *(row for one in with_total(analyses) for row in _rows(one, weights))]
    if name.lower().endswith(".xlsx"):
        return _workbook(rows)
    cells = ([guarded("" if value is None else str(value)) for value in row] for row in rows)
    if name.lower().endswith(".csv"):  # without the mark, Excel reads it in the local code page
        return "".join(f"{CSV.line(row)}\r\n" for row in cells).encode("utf-8-sig")
    return "".join(f"{TSV.line(row)}\n" for row in cells).encode()


def _rows(analysis: Analysis, weights: Weights) -> Iterator[_Row]:
    name, segments, words = writable(analysis.document), analysis.segments, analysis.words
    for band in Band:
        weighted = analysis.weighted(weights, [band])
        yield name, band.value, segments[band], words[band], weights[band], weighted
    yield name, _TOTAL, segments.total(), words.total(), None, analysis.weighted(weights)


def _workbook(rows: list[_Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Analysis", "A2"
    for number, row in enumerate(rows, 1):
        for letter, width, value in zip("ABCDEF", _WIDTHS.values(), row, strict=True):
            sheet.column_dimensions[letter].width = width
            box = sheet[f"{letter}{number}"]
            box.value = value
            box.font = Font(name="Calibri", size=11, bold=number == 1 or row[1] == _TOTAL)
            box.alignment = Alignment(horizontal="left" if letter in "AB" else "right")
            if isinstance(value, str):
                box.data_type = "s"  # a file's name may begin with "="
            else:
                box.number_format = "#,##0.0" if letter == "F" else "#,##0"
    book.save(output := io.BytesIO())
    return output.getvalue()

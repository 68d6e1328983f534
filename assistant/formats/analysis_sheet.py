"""An analysis as a spreadsheet: a row for each band of each document, and their totals."""

import io
from collections.abc import Iterator

from assistant.formats.encoding import writable
from assistant.formats.tables.delimited import CSV, TSV
from assistant.formats.tables.sheets import guarded
from assistant.model.analysis import Analysis, Band, Weights, with_total
from assistant.model.difficulty_profile import Forecast
from assistant.model.errors import InputError

_WIDTHS = {
    "Document": 36,
    "Band": 14,
    "Segments": 12,
    "Words": 12,
    "Weight %": 12,
    "Weighted words": 17,
}
_DIFFICULTY_WIDTHS = {
    "Document": 36,
    "Factor": 24,
    "Score": 9,
    "In 1,000 words": 16,
    "Basis": 28,
    "Examples": 80,
}
_TOTAL = "total"

_Row = tuple[str | float | None, ...]


def check_name(name: str) -> None:
    if not name.lower().endswith((".xlsx", ".csv", ".tsv")):
        raise InputError(f"An analysis cannot be written to {name}. End it in .xlsx, .csv or .tsv.")


def write_analyses(
    name: str, analyses: list[Analysis], weights: Weights, forecasts: list[Forecast]
) -> bytes:
    """Only a workbook has room for the difficulty, on a second sheet."""
    check_name(name)
    rows = [tuple(_WIDTHS), *(row for one in with_total(analyses) for row in _rows(one, weights))]
    if name.lower().endswith(".xlsx"):
        return _workbook(rows, list(_difficulty(forecasts)))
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


def _difficulty(forecasts: list[Forecast]) -> Iterator[_Row]:
    yield tuple(_DIFFICULTY_WIDTHS)
    for document, profile, hours, _ in forecasts:
        name = writable(document)
        for rating in profile.ratings:
            examples = "; ".join(f"{number}: {writable(text)}" for number, text in rating.examples)
            yield name, rating.factor.value, rating.score, rating.rate, rating.basis.value, examples
        yield name, _TOTAL, profile.total, None, None, None
        rate = None if profile.edit_rate is None else round(100 * profile.edit_rate)
        yield name, "predicted edit rate, %", rate, None, None, None
        yield name, "hours to expect", round(hours, 1), None, None, None


def _workbook(rows: list[_Row], difficulty: list[_Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.worksheets[0].title = "Analysis"
    sheets = [(book.worksheets[0], rows, _WIDTHS, "AB")]
    if difficulty[1:]:
        sheets.append((book.create_sheet("Difficulty"), difficulty, _DIFFICULTY_WIDTHS, "ABEF"))
    for sheet, lines, widths, worded in sheets:
        sheet.freeze_panes = "A2"
        for number, row in enumerate(lines, 1):
            for letter, width, value in zip("ABCDEF", widths.values(), row, strict=True):
                sheet.column_dimensions[letter].width = width
                box = sheet[f"{letter}{number}"]
                box.value = value
                box.font = Font(name="Calibri", size=11, bold=number == 1 or row[1] == _TOTAL)
                box.alignment = Alignment(horizontal="left" if letter in worded else "right")
                if isinstance(value, str):
                    box.data_type = "s"  # a file's name may begin with "="
                else:
                    box.number_format = "#,##0.0" if isinstance(value, float) else "#,##0"
    book.save(output := io.BytesIO())
    return output.getvalue()

"""Questions as a sheet to fill in."""

import io
from collections.abc import Mapping, Sequence

from assistant.formats.answer_sheet import COMMENT, PLACES, spelled_places
from assistant.formats.documents import split_name
from assistant.formats.encoding import writable
from assistant.formats.tables.sheets import guarded
from assistant.model.errors import InputError
from assistant.model.question import SharedQuestion
from assistant.model.segment import Segment

_WIDTHS = {"segment": 11, "candidates": 42, "count": 9, "example": 70, "languages": 13}
_WIDTH = 30
_MOST_EXAMPLES = 2

_Row = list[str | int]


def write_questions(
    name: str,
    questions: Sequence[SharedQuestion],
    languages: Sequence[str],
    segments: Sequence[Segment],
) -> bytes:
    ending = split_name(name)[1].lower()
    sources = {segment.number: segment.source.plain for segment in segments}
    answers = list(languages) if len(languages) > 1 else ["target"]
    rows = [_header(answers), *(_row(shared, languages, sources) for shared in questions)]
    if ending == ".xlsx":
        return _workbook(rows, [*answers, COMMENT])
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


def _header(answers: Sequence[str]) -> _Row:
    endings = [f" ({language})" for language in answers] if answers[1:] else [""]
    return [
        *("source", *answers, COMMENT, "segment", "example"),
        *["languages"] * bool(answers[1:]),
        *(name + ending for ending in endings for name in ("draft", "candidates")),
        *("reasons", "count", PLACES),
    ]


def _row(shared: SharedQuestion, languages: Sequence[str], sources: Mapping[int, str]) -> _Row:
    question = shared.question
    examples = [sources[number] for number in question.segments if number in sources]
    row: _Row = [question.source, *[""] * len(languages), "", ""]
    row.append(" ¶ ".join([*dict.fromkeys(examples)][:_MOST_EXAMPLES]))
    row += [", ".join(shared.by_language)] * bool(languages[1:])
    for own in map(shared.by_language.get, languages):
        row += [own.draft, " | ".join(c.text for c in own.candidates)] if own else ["", ""]
    places = spelled_places(question.limited_to)
    reasons: list[str] = [*shared.reasons]
    if (passage := question.passage) and passage.is_changed:
        reasons.append(f"{passage.document} has “{passage.original}”")
    return [*row, "; ".join(reasons), len(question.occurrences), places]


def _workbook(rows: Sequence[_Row], to_fill_in: Sequence[str]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Questions"
    for number, row in enumerate(rows, 1):
        for column, (header, value) in enumerate(zip(rows[0], row, strict=True), 1):
            box = sheet.cell(number, column)
            box.value = value if isinstance(value, int) else writable(value) or None
            box.alignment = Alignment(horizontal="left", vertical="top", wrap_text=header != PLACES)
            if header not in ("segment", "count"):
                box.number_format = "@"  # what is typed here stays text too
                if box.value:
                    box.data_type = "s"
            if number == 1:
                box.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
                box.fill = PatternFill("solid", fgColor="1F3A5F")
                width = _WIDTHS.get(str(header).split()[0], _WIDTH)
                sheet.column_dimensions[get_column_letter(column)].width = width
            elif header in to_fill_in:
                box.fill = PatternFill("solid", fgColor="FFF8DC")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()

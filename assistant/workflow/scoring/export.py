"""The score sheets as a workbook, laid out as the WTO's are."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.formats.tables.writing import Page, Row, write_workbook
from assistant.model.errors import InputError
from assistant.model.scoring import Card, Category, Fault, Grade, Score, Sheets
from assistant.store.files import replacing
from assistant.workflow.delivery import check_place
from assistant.workflow.job import Job

GRADES = {
    Grade.RIGHT: "No correction",
    Grade.QUICK: "Quickly corrected (1 or 2 errors)",
    Grade.SLOW: "More work (3 or more errors)",
    Grade.USELESS: "Not worth correcting",
}
CATEGORIES = {
    Category.TERM: "Wrong term or meaning (WT)",
    Category.SYNTAX: "Wrong syntax (WS)",
    Category.OMISSION: "Omission (OM)",
    Category.STRUCTURE: "Structural error (SE)",
    Category.SPELLING: "Misspelling (SP)",
    Category.PUNCTUATION: "Punctuation or parenthesis (PE)",
    Category.OTHER: "Miscellaneous (ME)",
}


def write_sheets(job: Job, cards: Sequence[Card], sheets: Sheets, path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"{path.name}: score sheets are a workbook. End its name with .xlsx.")
    check_place(job, path)
    pages = [
        Page("Simple", (38, 12, 10, 12, 12), _simple(sheets)),
        Page("Detailed", (38, *[12] * 7), _detailed(sheets)),
        Page("Segments", (10, 50, 50, 50, 30, 8, 10), _segments(cards, sheets)),
        Page("Errors", (10, 24, 12, 32, 10, 8), _errors(cards, sheets)),
    ]
    with replacing(path) as scratch, scratch.open("wb") as output:
        write_workbook(output, path.name, pages)


def _simple(sheets: Sheets) -> Iterator[Row]:
    yield "Correction", "Sentences", "In %", "Points each", "Score"
    for grade, name in GRADES.items():
        count, points = sheets.grades[grade], sheets.scale.points[grade]
        yield name, count, round(100 * count / max(sheets.graded, 1), 1), points, count * points
    yield "Total", sheets.graded, None, None, sheets.simple.total
    yield from _outcome(sheets.simple, "Greatest possible score", sheets.scale.least_simple)
    yield "Reusable sentences, %", sheets.reusable and round(sheets.reusable, 1)
    yield "Proposed from the edits, and not checked", sheets.proposed


def _detailed(sheets: Sheets) -> Iterator[Row]:
    minor, serious = (
        (f"{level} errors", f"{level} weight", f"{level} score") for level in ("Minor", "Serious")
    )
    yield "Category", *minor, *serious, "Weighted score"
    lines = [_line(sheets, category) for category in Category]
    for name, line in zip(CATEGORIES.values(), lines, strict=True):
        yield name, *line
    columns = enumerate(zip(*lines, strict=True))
    yield "Total", *(None if at in (1, 4) else sum(column) for at, column in columns)
    yield from _outcome(sheets.detailed, "Words in the source", sheets.scale.most_detailed)
    yield "Segments read", sheets.read
    yield ("A lower score is better.",)


def _line(sheets: Sheets, category: Category) -> list[float]:
    line: list[float] = []
    for kind in (Fault(category, False), Fault(category, True)):
        count, weight = sheets.faults[kind], sheets.scale.weights[kind]
        line += count, weight, count * weight
    return [*line, sheets.weighted(category)]


def _outcome(score: Score, whole: str, mark: float | None) -> Iterator[Row]:
    yield ()
    yield whole, score.out_of
    yield "Overall score, %", score.percent and round(score.percent, 1)
    if score.passes is not None:
        yield "Pass mark, %", mark, "Passes" if score.passes else "Fails"


def _segments(cards: Sequence[Card], sheets: Sheets) -> Iterator[Row]:
    yield "Segment", "Source", "Scored text", "Corrected", "Correction", "Points", "Proposed"
    for card in cards:
        if card.grade or card.faults is not None:
            marks: Row = ()
            if grade := card.grade:
                marks = GRADES[grade], sheets.scale.points[grade], "no" if card.given else "yes"
            yield card.number, card.source, card.text, card.corrected, *marks


def _errors(cards: Sequence[Card], sheets: Sheets) -> Iterator[Row]:
    yield "Segment", "Word", "In", "Category", "Severity", "Weight"
    for card in cards:
        for word, fault in sorted((card.faults or {}).items()):
            text, side = (card.source, "source") if word.is_source else (card.text, "translation")
            kind = CATEGORIES[fault.category], "serious" if fault.is_serious else "minor"
            yield card.number, word.span.of(text), side, *kind, sheets.scale.weights[fault]

"""An evaluation as a workbook or as a chart."""

from collections.abc import Iterator
from pathlib import Path

from assistant.formats.bars import bar_chart as bar_chart
from assistant.formats.svg import Inks as Inks
from assistant.formats.tables.writing import Page, Row, write_workbook
from assistant.model.errors import InputError
from assistant.model.evaluation import Evaluation, Metric
from assistant.store.files import replacing, write_file


def check_output(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".svg"):
        raise InputError(f"{path.name}: end the name with .xlsx, or with .svg for the chart.")
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")


def write_evaluation(evaluation: Evaluation, path: Path) -> None:
    check_output(path)
    if path.suffix.lower() == ".svg":
        titles = {m: m.label + " (lower is better)" * m.is_better_lower for m in Metric}
        write_file(path, bar_chart(evaluation, titles, Inks()))
        return
    headings = "Segment", "Source", "Reference", *evaluation.figures
    pages = [
        Page("Figures", (34, 16, 9, 12, 18, 90), _figures(evaluation)),
        Page("Segments", (10, *[50] * len(headings)), [headings, *evaluation.rows]),
    ]
    with replacing(path) as scratch, scratch.open("wb") as output:
        write_workbook(output, path.name, pages)


def _figures(evaluation: Evaluation) -> Iterator[Row]:
    yield "System", "Metric", "Score", "± at 95%", "p against the first", "Signature"
    for name, figures in evaluation.figures.items():
        for metric, (score, margin, p) in figures.items():
            found = round(score, 2), round(margin, 2), p and round(p, 4)
            yield name, metric.label, *found, evaluation.signatures.get(metric)
    yield ()
    yield "Test set", evaluation.name
    yield "Segments", evaluation.segments
    yield "Terms", evaluation.terms
    yield from ((note,) for note in evaluation.notes)

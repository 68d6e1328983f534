"""The `analyse` command."""

from collections.abc import Iterator
from pathlib import Path

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import PATH, json_option, refuse_overwriting
from assistant.model.analysis import FULL_WEIGHT, Analysis, Band, Weights, with_total
from assistant.model.errors import InputError


@click.command()
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE…")
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="The target language, as in fr.")
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@click.option("--weight", "asked", multiple=True, metavar="BAND=N", help="For this run: 95-99=30.")
@click.option("-o", "--output", type=PATH, help="Write a spreadsheet: .xlsx, .csv or .tsv.")
@json_option
def analyse(
    files: tuple[Path, ...],
    source: str | None,
    target: str | None,
    lines: bool,
    asked: tuple[str, ...],
    output: Path | None,
    as_json: bool,
) -> None:
    """Count words by match band, and weigh them."""
    from assistant.workflow import analysis, opening

    refuse_overwriting(output, *files)
    if output:
        analysis.check_sheet(output)
    weights = {**analysis.load_weights(), **dict(map(_weight, asked))}
    jobs = (opening.borrow(file, source, target, lines=lines) for file in files)
    with progress_bar("Analysing") as progress:
        analyses = list(analysis.analyse(map(analysis.Subject.of, jobs), progress))
    if output:
        analysis.write_sheet(output, analyses, weights)
        tell(f"Wrote {output}.")
    if as_json:
        print_json(_record(one, weights) for one in analyses)
    else:
        rows = list(_rows(analyses, weights))
        print_table(rows, list(rows[0]))


def _weight(asked: str) -> tuple[Band, int]:
    band, _, weight = asked.lower().removesuffix("%").partition("=")
    if band not in list(Band) or weight not in map(str, range(FULL_WEIGHT + 1)):
        raise InputError(
            f"“{asked}” is not a weight. Give a band ({', '.join(Band)}) and a whole number "
            f"from 0 to {FULL_WEIGHT}, as in 95-99=30."
        )
    return Band(band), int(weight)


def _record(analysis: Analysis, weights: Weights) -> Record:
    bands = {
        band: {"segments": analysis.segments[band], "words": analysis.words[band], "weight": weight}
        for band, weight in weights.items()
    }
    return {
        "document": analysis.document,
        "segments": analysis.segments.total(),
        "words": analysis.words.total(),
        "weighted": analysis.weighted(weights),
        "bands": bands,
    }


def _rows(analyses: list[Analysis], weights: Weights) -> Iterator[Record]:
    for analysis in with_total(analyses):
        yield {
            "document": analysis.document,
            **{band.value: analysis.words[band] for band in Band},
            "words": analysis.words.total(),
            "weighted": round(analysis.weighted(weights)),
        }

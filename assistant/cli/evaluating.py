"""`evaluate`: engines side by side on a test set."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.document import Chosen
from assistant.model.errors import InputError
from assistant.model.evaluation import (
    MOST_SEGMENTS,
    USUAL_SEGMENTS,
    Evaluation,
    Kind,
    Metric,
    System,
    Trial,
)


@click.command()
@options.document_options
@options.termbases_option
@click.option("--engine", "engines", metavar="NAME", multiple=True, help="May be repeated.")
@click.option("--with-terms", is_flag=True, help="Run each engine with the termbases' terms too.")
@click.option("--column", "columns", metavar="NAME", multiple=True, help="Output in the table.")
@click.option("--file", "files", type=options.PATH, multiple=True, help="Output in a file.")
@click.option("--drafts", is_flag=True, help="A project's drafts, against its translations.")
@click.option(
    "--postedit",
    "postedits",
    type=(str, str),
    metavar="SYSTEM COLUMN|FILE",
    multiple=True,
    help="That system's output as corrected, for HTER.",
)
@click.option("--baseline", metavar="SYSTEM", help="Test the others against this, not the first.")
@click.option(
    "--limit",
    type=click.IntRange(1, MOST_SEGMENTS),
    default=USUAL_SEGMENTS,
    show_default=True,
    help="Of more segments, a random sample is taken.",
)
@click.option("--ignore-typography", is_flag=True, help="Make quotes and spaces plain first.")
@click.option("-o", "--output", "outputs", type=options.PATH, multiple=True, help=".xlsx or .svg.")
def evaluate(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    termbases: tuple[str, ...],
    engines: tuple[str, ...],
    with_terms: bool,
    columns: tuple[str, ...],
    files: tuple[Path, ...],
    drafts: bool,
    postedits: tuple[tuple[str, str], ...],
    baseline: str | None,
    limit: int,
    ignore_typography: bool,
    outputs: tuple[Path, ...],
) -> None:
    """Measure engines on a bilingual file, a table or a project. They are given no memory."""
    from assistant.workflow.evaluating import evaluating, export, measured

    for output in outputs:
        options.refuse_overwriting(output, file, files, *(Path(name) for _, name in postedits))
        export.check_output(output)
    if with_terms and not engines:
        raise InputError("--with-terms needs an engine. Name one with --engine.")
    kinds = Kind.ENGINE, *[Kind.WITH_TERMS] * with_terms
    systems = [
        *(System(kind, name) for name in engines for kind in kinds),
        *[measured.DRAFTS] * drafts,
        *(System(Kind.COLUMN, name) for name in columns),
        *(System(Kind.FILE, str(path)) for path in files),
    ]
    for name, corrected in postedits:
        at = _place(systems, name)
        systems[at] = systems[at]._replace(postedit=corrected)
    if baseline:
        systems.insert(0, systems.pop(_place(systems, baseline)))
    trial = Trial(file, source, target, tuple(systems), limit, termbases, ignore_typography)
    with progress_bar("Measuring") as progress:
        found = evaluating.evaluate(trial, progress, lambda model: options.install(model, None))
    for output in outputs:
        export.write_evaluation(found, output)
    if as_json:
        print_json(_record(found, name) for name in found.figures)
    else:
        _print(found)
    for note in (*found.notes, *(f"Wrote {output}." for output in outputs)):
        tell(note)


def _place(systems: list[System], name: str) -> int:
    for at, system in enumerate(systems):
        if name in (system.label, system.name):
            return at
    raise InputError(f"“{name}” is not among the engines, columns and files that are named.")


def _print(found: Evaluation) -> None:
    rows = (
        {"system": name} | {metric.label: own.get(metric) for metric in Metric}
        for name, own in found.figures.items()
    )
    print_table(rows, ["system", *(metric.label for metric in found.metrics)])
    key = " * BLEU, chrF or TER differs from the first's (p < 0.05)." * (len(found.figures) > 1)
    click.echo(f"\nSegments: {found.segments:,}. ± is the 95% interval.{key}")
    click.echo("\n".join(dict.fromkeys(found.signatures.values())))


def _record(found: Evaluation, name: str) -> Record:
    own = found.figures[name]
    return {
        "system": name,
        "segments": found.segments,
        **{metric: round(own[metric].score, 2) if metric in own else None for metric in Metric},
        "margins": {metric: round(figure.margin, 2) for metric, figure in own.items()},
        "p": {metric: round(figure.p, 4) for metric, figure in own.items() if figure.p},
        "signatures": {metric: text for metric, text in found.signatures.items() if metric in own},
    }

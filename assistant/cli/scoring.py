"""`score`: a project's score sheets and correction rate, or those of a table of post-edits."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, tell
from assistant.model.document import Chosen
from assistant.model.errors import InputError
from assistant.model.scoring import Corrections, Decision, Grade, Score, Sheets, Subject


@click.command()
@options.document_options
@click.option(
    "--of",
    "subject",
    type=click.Choice([subject.value for subject in Subject]),
    help="What the translator started from, or the translations before revision.",
)
@click.option("--revised", type=options.PATH, help="A revised file, to score FILE by its changes.")
@click.option(
    "--set",
    "changed",
    type=(str, float),
    metavar="NAME N",
    multiple=True,
    help="A weight or pass mark for this run: quick 3, term-serious 6, simple-pass 70.",
)
@click.option(
    "-o",
    "--output",
    "outputs",
    type=options.PATH,
    multiple=True,
    help="The sheets (.xlsx), or the revision report (.docx, .html).",
)
def score(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    subject: str | None,
    revised: Path | None,
    changed: tuple[tuple[str, float], ...],
    outputs: tuple[Path, ...],
) -> None:
    """Add up the score sheets and the correction rate. FILE stays as it is.

    FILE is a project, a table with the columns mt and postedit, or with --revised any
    bilingual file.
    """
    from assistant.workflow import opening
    from assistant.workflow.reviewing import report, reviewing
    from assistant.workflow.scoring import export, files, scoring

    for output in outputs:
        options.refuse_overwriting(output, file, revised)
        if output.suffix.lower() not in (".xlsx", ".docx", ".html"):
            raise InputError(f"{output.name}: end the name with .xlsx, .docx or .html.")
    job = opening.borrow(file, source, target, lines=lines)
    options.tell_left_out(job)
    scale = scoring.rescaled(scoring.scale(job), dict(changed))
    is_revised = files.take_in(job, revised, tell)
    scorer = scoring.Scorer(job, Subject(subject) if subject else None, is_revised=is_revised)
    sheets = scoring.add_up(cards := scorer.cards(), scale)
    corrections = reviewing.survey(job).corrections
    if not (sheets.graded or sheets.read or any(corrections.decisions.values())):
        raise InputError(
            f"{job.name} has no edits or marks to score its {scorer.subject} by. Mark them in the "
            "Review step, or give a revised file with --revised."
        )
    for output in outputs:
        if output.suffix.lower() == ".xlsx":
            export.write_sheets(job, cards, sheets, output)
        else:
            report.write_revision(job, output)
        tell(f"Wrote {output}.")
    if as_json:
        faults = {scoring.fault_name(fault): count for fault, count in sheets.faults.items()}
        print_json([_record(scorer.subject, sheets, corrections) | {"errors": faults}])
        return
    names = export.GRADES
    rows = ({"correction": names[grade], "sentences": sheets.grades[grade]} for grade in Grade)
    print_table(rows, ["correction", "sentences"])
    click.echo("\n".join(["", *_summary(scorer.subject, sheets, corrections)]))


def _summary(subject: Subject, sheets: Sheets, corrections: Corrections) -> list[str]:
    lines = [f"Scored: the {subject}."]
    if sheets.graded:
        lines.append(f"Simple sheet: {_worded(sheets.simple)}; proposed: {sheets.proposed:,}.")
        lines.append(f"Reusable sentences: {sheets.reusable:.1f}%.")
    if sheets.detailed.out_of:
        lines.append(f"Detailed sheet (lower is better): {_worded(sheets.detailed)}.")
    if any(corrections.decisions.values()):
        lines.append(
            f"Correction rate: ({corrections.changes:,} - "
            f"{corrections.decisions[Decision.VARIANT]:,}) / {corrections.words:,} = "
            f"{corrections.rate:.2f}%."
        )
    return lines


def _worded(found: Score) -> str:
    verdict = {None: "", True: ", which passes", False: ", which fails"}[found.passes]
    return f"{found.total:,.10g} / {found.out_of:,.10g} = {found.percent:.1f}%{verdict}"


def _record(subject: Subject, sheets: Sheets, corrections: Corrections) -> dict[str, object]:
    def figures(found: Score) -> Record | None:
        percent = found.percent and round(found.percent, 2)
        return found._asdict() | {"percent": percent} if found.out_of else None

    is_revised = any(corrections.decisions.values())
    return {
        "of": subject,
        "simple": figures(sheets.simple),
        "sentences": {grade: sheets.grades[grade] for grade in Grade},
        "proposed": sheets.proposed,
        "reusable": sheets.reusable and round(sheets.reusable, 2),
        "detailed": figures(sheets.detailed),
        "correction_rate": round(corrections.rate, 2) if is_revised else None,
        "changes": {decision: corrections.decisions[decision] for decision in Decision},
        "words": corrections.words,
    }

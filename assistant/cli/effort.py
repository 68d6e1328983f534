"""`effort`: the report of what translating has cost, and the say over what is recorded."""

from datetime import datetime
from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, progress_bar, tell
from assistant.model.effort import EffortReport, Saving, Start, Sum
from assistant.model.errors import InputError
from assistant.model.segment import Origin

_STARTS = {
    Start(Origin.ENGINE, True): "Engine, learning on",
    Start(Origin.ENGINE): "Engine, learning off",
    Start(Origin.REPAIRED): "Repaired match",
    Start(Origin.MEMORY): "Exact match",
    Start(Origin.FILE): "From the file",
    Start(Origin.NONE): "No draft",
    Start(Origin.TRANSLATOR): "Earlier translation",
}


@click.command()
@click.argument("project", type=options.PATH, required=False)
@click.option(
    "-o",
    "--output",
    "outputs",
    type=options.PATH,
    multiple=True,
    help="A row for each segment (.csv), or the charts (.svg).",
)
@click.option("--record", type=click.Choice(["on", "off"]), help="Switch recording, and stop.")
@click.option("--erase", is_flag=True, help="Erase PROJECT's record, or all of it, and stop.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@options.json_option
def effort(
    project: Path | None,
    outputs: tuple[Path, ...],
    record: str | None,
    erase: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Report the time, keys and edits that the window has recorded on this machine.

    Without PROJECT it covers all projects, and its CSV holds no segment's text.
    """
    from assistant.workflow import opening
    from assistant.workflow.effort import effort, export, static

    for output in outputs:
        options.refuse_overwriting(output, project)
        if output.suffix.lower() not in (".csv", ".svg"):
            raise InputError(f"{output.name}: end the name with .csv or .svg.")
    if outputs and (record or erase):
        raise InputError("Export in one run, and switch or erase in another.")
    if project and record:
        raise InputError("Recording is switched for all projects. Leave out the project.")
    if project and not opening.is_project(project):
        raise InputError(f"{project.name} is not a project. Give a .foreword file.")
    job = opening.borrow(project, None, None) if project else None
    if record:
        effort.set_recording(record == "on")
        tell(f"Recording is {record}.")
    if erase:
        whose = job.name if job else "all projects"
        if yes or click.confirm(f"Erase the record of {whose}?", abort=True, err=True):
            effort.erase(job)
            tell(f"Erased the record of {whose}.")
    if record or erase:
        return
    if job and (dues := static.awaiting(job)):
        with progress_bar("Drafting without learning") as progress:
            static.measure(dues, progress)
    if not (report := effort.report(job)):
        cure = "Confirm some in the window." if effort.is_recorded() else "Recording is off."
        raise InputError(f"No confirmed segment has been recorded on this machine. {cure}")
    for output in outputs:
        if output.suffix.lower() == ".csv":
            export.write_table(job, output)
        else:
            legend = export.Legend(
                ("Words an hour", "Keys a word", "HTER"),
                *("By origin", _STARTS, "Over time"),
                f"Segments for each point: {report.over_time[0].segments:,}",
                lambda number, decimals: f"{number:,.{decimals}f}",
                lambda moment: f"{datetime.fromtimestamp(moment).astimezone():%Y-%m-%d %H:%M}",
            )
            export.write_chart(report, legend, output)
        tell(f"Wrote {output}.")
    (_print_json if as_json else _print)(report)


def _print(report: EffortReport) -> None:
    sums = {_STARTS[start]: own for start, own in report.by_start.items()} | {"All": report.total}
    names = {"hter": "HTER", "hbleu": "HBLEU+1"}
    rows = [
        {"origin": name} | {names.get(k, k.replace("_", " ")): v for k, v in _figures(own).items()}
        for name, own in sums.items()
    ]
    print_table(rows, list(rows[0]))
    answers, (seconds, keys, clicks, _) = report.asking
    click.echo(f"\nTime on questions: {seconds:,.0f} s.", nl=False)
    click.echo(f" Answers: {answers:,}. Keys: {keys:,}. Clicks: {clicks:,}.")
    for name, saving in (("Answers and terms", report.answers), ("Learning", report.learning)):
        if saving.segments:
            click.echo(
                f"{name} saved {saving.edits:,} of {saving.before:,} edits, "
                f"in {saving.segments:,} segments."
            )
    if report.unmeasured:
        click.echo(
            f"Learning is not measured in {report.unmeasured:,} segments. "
            "Run this on their project, with its engine installed."
        )


def _print_json(report: EffortReport) -> None:
    def saved(saving: Saving) -> dict[str, int]:
        return saving._asdict() | {"saved": saving.edits}

    record = {
        **_figures(report.total),
        "by_origin": [start._asdict() | _figures(own) for start, own in report.by_start.items()],
        "over_time": [{"until": round(run.until)} | _figures(run) for run in report.over_time],
        "questions": {"answers": report.asking.answers} | report.asking.spent._asdict(),
        "answers": saved(report.answers),
        "learning": saved(report.learning) | {"unmeasured": report.unmeasured},
    }
    print_json([record])


def _figures(own: Sum) -> dict[str, object]:
    return {
        "segments": own.segments,
        "words": own.words,
        "seconds": round(own.spent.seconds),
        "keys": own.spent.keys,
        "clicks": own.spent.clicks,
        "words_an_hour": own.words_an_hour and round(own.words_an_hour),
        "hter": own.hter and round(own.hter, 1),
        "hbleu": own.hbleu and round(own.hbleu, 1),
    }

"""The commands for versions of a document: `compare` and `update`."""

from contextlib import closing
from pathlib import Path

import click

from assistant.cli.console import Record, numbered, print_json, print_table, tell
from assistant.cli.options import PATH, json_option, refuse_overwriting
from assistant.model.comparison import Comparison, Kind, Pairing
from assistant.model.errors import InputError
from assistant.model.report import Style

_BRACKETS = {Style.DELETED: "[-{}-]", Style.ADDED: "{{+{}+}}"}


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH, required=False)
@click.option("-o", "--output", type=PATH, help="NAME.docx or NAME.html.")
@click.option("--side-by-side", is_flag=True, help="Write two columns, not one marked text.")
@click.option("--changes-only", is_flag=True, help="Leave out what is unchanged.")
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="Of a reference document's translation.")
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@json_option
def compare(
    old: Path,
    new: Path | None,
    output: Path | None,
    side_by_side: bool,
    changes_only: bool,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
) -> None:
    """Compare two versions: documents, folders or projects.

    Given one, it looks for the earlier version among the reference documents.
    """
    from assistant.workflow.comparing import comparing

    refuse_overwriting(output, old, new)
    if output:
        comparing.check_output(output)
    if new:
        comparison = comparing.compare_files(old, new, source, lines=lines)
    else:
        from assistant.workflow.comparing.earlier import compare_with_likeliest

        comparison = compare_with_likeliest(old, source, target, lines=lines)
        tell(f"The earlier version seems to be {comparison.old.name}.")
    if output:
        for folder, edition in ((old, comparison.old), (new or old, comparison.new)):
            refuse_overwriting(output, [folder / file.name for file in edition.files])
        comparing.export(comparison, output, is_inline=not side_by_side, changes_only=changes_only)
    _report(comparison, as_json=as_json, changes_only=changes_only, is_quiet=bool(output))
    if output:
        tell(f"Wrote {output}.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("new", type=PATH, nargs=-1, required=True)
@click.option("-o", "--output", type=PATH, help="NAME.foreword; beside NEW if left out.")
@json_option
def update(project: Path, new: tuple[Path, ...], output: Path | None, as_json: bool) -> None:
    """Carry a project's work over to a new version of its documents.

    It writes a new project, and leaves the old one as it is.
    """
    from assistant.workflow import opening
    from assistant.workflow.updating import updating

    if not opening.is_project(project):
        raise InputError(f"{project.name} is not a project. Name a .foreword file first.")
    with closing(opening.borrow(project, None, None)) as job:
        reading = updating.read_version(job, new)
    done = updating.update(project, reading, output)
    _report(done.comparison, as_json=as_json, changes_only=False, is_quiet=True)
    if updating.is_unrelated(done.comparison):
        tell(f"{reading.heading.name} has little in common with {job.name}. Is it the right file?")
    if done.to_check:
        tell(f"Changed, with the old translation to correct: {numbered('segment', done.to_check)}.")
    tell(f"Wrote {done.path} (translations carried over: {done.carried:,}).")


def _report(comparison: Comparison, *, as_json: bool, changes_only: bool, is_quiet: bool) -> None:
    listed = [pairing for pairing in comparison.pairings if not pairing.is_departure]
    changed = [pairing for pairing in listed if pairing.kind is not Kind.SAME]
    if as_json:
        print_json(_record(comparison, each) for each in (changed if changes_only else listed))
    elif changed and not is_quiet:
        print_table((_line(comparison, each) for each in changed), ["old", "new", "change", "text"])
    for message in (*comparison.old.left_out, *comparison.new.left_out):
        tell(message)
    counts = comparison.counts
    tell("Segments: " + ", ".join(f"{counts[kind]:,} {kind}" for kind in Kind) + ".")


def _record(comparison: Comparison, pairing: Pairing) -> Record:
    return {
        "change": pairing.kind,
        "old": comparison.old.text(pairing.old) or None,
        "new": comparison.new.text(pairing.new) or None,
        "old_segments": [index + 1 for index in pairing.old],
        "new_segments": [index + 1 for index in pairing.new],
        "moved": bool(pairing.move),
        "translation": comparison.translation(pairing) or None,
    }


def _line(comparison: Comparison, pairing: Pairing) -> Record:
    from assistant.workflow.comparing.comparing import inline

    record, runs = _record(comparison, pairing), inline(comparison, pairing)
    return {
        "old": record["old_segments"],
        "new": record["new_segments"],
        "change": pairing.kind + ", moved" * (pairing.kind is Kind.EDITED and pairing.move > 0),
        "text": "".join(_BRACKETS.get(run.style, "{}").format(run.text) for run in runs),
    }

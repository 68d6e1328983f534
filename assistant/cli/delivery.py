"""The commands of the Deliver step: `deliver`, `export` and `take-back`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from assistant.cli.console import Record, numbered, print_json, print_table, tell
from assistant.cli.documents import free_output, report_delivery
from assistant.cli.options import (
    PATH,
    document_options,
    json_option,
    refuse_overwriting,
    tell_left_out,
)
from assistant.model.document import Chosen
from assistant.model.errors import InputError
from assistant.model.revision import Amendment, Outcome


@click.command()
@click.argument("project", type=PATH)
@click.option("-o", "--output", type=PATH, help="The translation, or the folder for several.")
def deliver(project: Path, output: Path | None) -> None:
    """Write a project's documents as they stand, drafting nothing."""
    from assistant.workflow import delivery, opening

    refuse_overwriting(output, project)
    job = opening.borrow(as_project(project), None, None)
    output = output or free_output(job, project)
    report_delivery(job, output, delivery.deliver(job, output))


@click.command()
@document_options
@click.option("-o", "--output", type=PATH, required=True, help="NAME.docx, NAME.xlf or NAME.tmx.")
@click.option("--xliff", "version", type=click.Choice(["1.2", "2.0"]), default="1.2")
@click.option("--replace", is_flag=True, help="Write over a file that is there.")
def export(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    output: Path,
    version: str,
    replace: bool,
) -> None:
    """Write a Word table or XLIFF for a reviser, or a TMX of the confirmed segments."""
    from assistant.workflow import opening
    from assistant.workflow.revision import sending

    refuse_overwriting(output, file)
    can_return = sending.form_of(output) is not sending.Form.TMX
    if output.exists() and not replace:
        raise InputError(f"{output} exists, and may hold a reviser's work. Pass --replace.")
    job = opening.borrow(file, source, target, lines=lines)
    if can_return and isinstance(file, Path) and opening.is_project(file):
        job = opening.open_project(file)  # to remember what went
    with closing(job):
        sending.dispatch(job, outgoing := sending.compose(job, output, version))
    tell_left_out(job)
    if as_json:
        print_json([{"file": str(output), "segments": outgoing.segments}])
    tell(f"Wrote {output} (segments: {outgoing.segments:,}).")
    if can_return and not job.path:
        tell("Only a project's export can be taken back. Make one with translate -o NAME.foreword.")


@click.command("take-back")
@click.argument("project", type=PATH)
@click.argument("file", type=PATH)
@click.option("--apply", "applies", is_flag=True, help="Store the changes in the project.")
@click.option("--theirs", is_flag=True, help="In a conflict, take the reviser's version.")
@click.option("--except", "kept", type=int, multiple=True, metavar="N", help="Leave segment N.")
@json_option
def take_back(
    project: Path, file: Path, applies: bool, theirs: bool, kept: tuple[int, ...], as_json: bool
) -> None:
    """List a reviser's changes, and with --apply take them.

    FILE is the delivered translation, its folder, or an exported Word table or XLIFF file.
    In a conflict your version stays, and the other becomes a note on the segment.
    """
    from assistant.workflow import opening, recall
    from assistant.workflow.revision import merging, returning

    as_project(project)
    job = opening.open_project(project) if applies else opening.borrow(project, None, None)
    with closing(job):
        revision = returning.compare(job, file)
        due = [
            a for a in revision.amendments if a.is_taken_by_default or (theirs and a.can_be_taken)
        ]
        taken = {amendment.segment.number for amendment in due} - set(kept)
        if applies and (warning := recall.follow(job, merging.apply(job, revision, taken))):
            tell(warning)
    records = [amendment_record(a, a.segment.number in taken) for a in revision.amendments]
    if as_json:
        print_json(records)
    elif records:
        print_table(records, ["segment", "change", "yours", "revised", "comments"])
    for warning in revision.warnings:
        tell(warning)
    if damaged := [a.segment.number for a in revision.amendments if a.has_damaged_tags]:
        tell(f"Tags were damaged, so check them: {numbered('segment', damaged)}.")
    if doubtful := [a.segment.number for a in revision.amendments if a.caution]:
        tell(f"Joined, extended or rewritten, so confirm again: {numbered('segment', doubtful)}.")
    counts = Counter(amendment.outcome for amendment in revision.amendments)
    summary = ", ".join(f"{outcome}: {counts[outcome]:,}" for outcome in Outcome if counts[outcome])
    if not summary:
        tell(f"{file.name} has no change that {project.name} lacks.")
    elif applies:
        tell(f"Applied to {project.name} ({summary}).")
    else:
        tell(f"Nothing was changed yet ({summary}). Pass --apply to take them.")


def as_project(path: Path) -> Path:
    from assistant.workflow.opening import is_project

    if not is_project(path):
        raise InputError(f"{path.name} is not a project. Name a .foreword file first.")
    return path


def amendment_record(amendment: Amendment, is_taken: bool) -> Record:
    segment = amendment.segment
    return {
        "segment": segment.number,
        "change": amendment.outcome,
        "source": segment.source.plain,
        "yours": segment.target.plain if segment.target else None,
        "revised": amendment.target.plain if amendment.target else None,
        "comments": [": ".join(filter(None, (c.author, c.text))) for c in amendment.comments],
        "taken": is_taken,
        "damaged_tags": amendment.has_damaged_tags,
        "caution": amendment.caution,
    }

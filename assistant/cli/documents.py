"""The commands that work on a document: `segments` and `translate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.console import Record, numbered, print_json, print_table, progress_bar, tell
from assistant.cli.lifting import ask_archives, reference_options
from assistant.cli.options import (
    PATH,
    confidential_option,
    document_options,
    engine_option,
    get_engine_ready,
    memories_option,
    profile_option,
    refuse_overwriting,
    termbases_option,
)
from assistant.cli.questions import report_settled
from assistant.model.document import Chosen, File
from assistant.model.errors import InputError
from assistant.model.segment import Segment

if TYPE_CHECKING:
    from assistant.workflow.job import Job


@click.command()
@document_options
def segments(
    file: Chosen, source: str | None, target: str | None, lines: bool, as_json: bool
) -> None:
    """List the translatable segments of a document or project."""
    from assistant.workflow import opening

    if opening.is_project(file):
        job = opening.borrow(file, source, target)
        name, found, notices, files = job.name, job.segments, job.notices, job.files
    else:
        reading = opening.read(file, source, target, lines=lines)
        name, found = reading.heading.name, reading.segments
        notices, files = reading.notices, reading.files
    for notice in notices:
        tell(notice.message)
    if not found:
        tell(f"{name} has no text to translate.")
    records = _records(found, files)
    if as_json:
        print_json(records)
    else:
        has_targets = any(segment.target for segment in found)
        sides = ["source", *["target"] * has_targets]
        print_table(records, ["segment", *["file"] * (len(files) > 1), *sides, "tags"])


@click.command()
@document_options
@engine_option
@memories_option
@termbases_option
@profile_option
@reference_options
@click.option("-o", "--output", type=PATH, help="The translation, its folder, or NAME.foreword.")
@click.option("--answers", type=PATH, metavar="TABLE", help="A sheet of answers and comments.")
@click.option("--overwrite", is_flag=True, help="Draft segments that have a target, too.")
@confidential_option
@click.option("--forbid-mt", "forbids_mt", is_flag=True, help="Refuse every engine.")
def translate(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    engine: str | None,
    memories: tuple[str, ...],
    termbases: tuple[str, ...],
    profile: str | None,
    preferred: tuple[str, ...],
    excluded: tuple[str, ...],
    output: Path | None,
    answers: Path | None,
    overwrite: bool,
    confidential: bool,
    forbids_mt: bool,
) -> None:
    """Draft a document with answers and terms obeyed, and write it in its own format."""
    from assistant.workflow import batch, delivery, opening, sheets
    from assistant.workflow.lifting import lifting

    refuse_overwriting(output, file, answers)
    job = opening.borrow(file, source, target, lines=lines)
    output = output or free_output(job, file)
    warnings = list(sheets.answer_from(job, answers)) if answers else []
    delivery.check_output(job, output)
    if overwrite:
        job.release([segment.number for segment in job.segments], unlock=True)
    batch.choose_resources(job, profile, memories, termbases)
    batch.restrict(job, confidential=confidential, forbids_mt=forbids_mt)
    lifting.choose(job, preferred, excluded)
    get_engine_ready(job, engine)
    ask_archives(job)
    with progress_bar("Drafting") as progress:
        batch.draft(job, progress)
    if numbers := lifting.unsettled(job):
        warnings.append(
            f"Check the quotations in {numbered('segment', numbers)}: they are changed or in "
            "doubt. The questions command shows how."
        )
    mended = delivery.deliver(job, output)
    if as_json:
        print_json(_records(job.segments, job.files))
    for warning in warnings:
        tell(warning)
    report_delivery(job, output, mended)


def free_output(job: "Job", opened: Chosen) -> Path:
    from assistant.workflow.delivery import default_output

    if (output := default_output(job, opened)).exists():
        raise InputError(f"{output} exists. Remove it, or name the output with -o.")
    return output


def _records(found: Sequence[Segment], files: Sequence[File]) -> list[Record]:
    return [_record(found[number - 1], file.name) for file in files for number in file.numbers]


def _record(segment: Segment, file: str) -> Record:
    return {
        "segment": segment.number,
        "file": file,
        "source": segment.source.plain,
        "target": segment.target.plain if segment.target else None,
        "tags": len(segment.source.tags),
        "status": segment.status,
        "origin": segment.origin,
        "score": segment.score,
    }


def report_delivery(job: "Job", output: Path, mended: tuple[int, ...]) -> None:
    from assistant.workflow.delivery import readiness

    state = readiness(job)
    conflicting = [n for n in state.unconfirmed if (reuse := job.reuse(n)) and reuse.conflicts]
    report_settled(job.settled)
    for notice in state.notices:
        tell(notice.message)
    for numbers, message in (
        (state.breaking_answers, "Kept, though it does not follow an answer"),
        (state.breaking_terms, "Kept, though it lacks a term or has a forbidden one"),
        (state.incomplete, "The draft may leave out part of the source"),
        (conflicting, "The memories have another translation too"),
        (mended, "Tags were put back"),
    ):
        if numbers:
            tell(f"{message}: {numbered('segment', numbers)}.")
    counts = (
        f"{len(numbers):,} {name}"
        for name, numbers in (
            ("confirmed", state.confirmed),
            ("unconfirmed", state.unconfirmed),
            ("untranslated", state.untranslated),
            ("locked", state.locked),
        )
        if numbers
    )
    files = f"files: {len(job.files):,}; " * job.heading.is_folder
    tell(f"Wrote {output} ({files}segments: {', '.join(counts) or 'none'}; engine: {job.engine}).")

"""The commands that work on a document: `segments`, `questions` and `translate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.console import Record, numbered, print_json, print_table, progress_bar, tell
from assistant.cli.options import (
    PATH,
    document_options,
    engine_option,
    get_engine_ready,
    memories_option,
    profile_option,
    refuse_overwriting,
    termbases_option,
)
from assistant.model.errors import InputError
from assistant.model.question import Answer
from assistant.model.segment import Segment

if TYPE_CHECKING:
    from assistant.workflow.job import Job

_SHOWN = 10


@click.command()
@document_options
def segments(
    file: Path, source: str | None, target: str | None, lines: bool, as_json: bool
) -> None:
    """List the translatable segments of a document or project."""
    from assistant.workflow import opening

    if opening.is_project(file):
        job = opening.borrow(file, source, target)
        found, notices = job.segments, job.notices
    else:
        reading = opening.read(file, source, target, lines=lines)
        found, notices = reading.segments, reading.document.notices
    for notice in notices:
        tell(notice.message)
    if not found:
        tell(f"{file.name} has no text to translate.")
    records = [_record(segment) for segment in found]
    if as_json:
        print_json(records)
    else:
        has_targets = any(segment.target for segment in found)
        print_table(records, ["segment", "source", *["target"] * has_targets, "tags"])


@click.command()
@document_options
@engine_option
@memories_option
@termbases_option
@profile_option
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Only the best N.")
@click.option("-o", "--output", type=PATH, help="Write a sheet to fill in: .xlsx, .csv or .tsv.")
def questions(
    file: Path,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    engine: str | None,
    memories: tuple[str, ...],
    termbases: tuple[str, ...],
    profile: str | None,
    limit: int | None,
    output: Path | None,
) -> None:
    """List the phrases worth answering before drafting, best first."""
    from assistant.workflow import batch, opening

    refuse_overwriting(output, file)
    job = opening.borrow(file, source, target, lines=lines)
    if output:
        batch.check_sheet(job, output)
    batch.choose_resources(job, profile, memories, termbases)
    get_engine_ready(job, engine)
    with progress_bar("Reading") as progress:
        asked, settled, *_ = batch.questions(job, limit, progress)
    _report_settled(settled)
    if output:
        batch.write_sheet(job, asked, output)
        tell(f"Wrote {output}. Fill in its target column and give it to translate --answers.")
    records = [
        {
            "source": question.source,
            "segments": question.segments,
            "reasons": list(question.reasons),
            "draft": question.draft,
            "candidates": [candidate.text for candidate in question.candidates],
            "provenance": [candidate.provenance for candidate in question.candidates],
            "worth": question.worth,
            "pays": question.pays,
            "limited": bool(question.limited_to),
        }
        for question in asked
    ]
    if as_json:
        print_json(records)
    elif not asked:
        tell(f"{file.name} has nothing worth asking about.")
    elif not output:
        print_table(records, ["source", "segments", "reasons", "candidates"])


@click.command()
@document_options
@engine_option
@memories_option
@termbases_option
@profile_option
@click.option("-o", "--output", type=PATH, help="The translation, or a NAME.foreword project.")
@click.option("--answers", type=PATH, metavar="TABLE", help="Columns: source, target, segment.")
@click.option("--overwrite", is_flag=True, help="Draft segments that have a target, too.")
def translate(
    file: Path,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    engine: str | None,
    memories: tuple[str, ...],
    termbases: tuple[str, ...],
    profile: str | None,
    output: Path | None,
    answers: Path | None,
    overwrite: bool,
) -> None:
    """Draft a document with answers and terms obeyed, and write it in its own format."""
    from assistant.workflow import batch, delivery, opening

    refuse_overwriting(output, file, answers)
    job = opening.borrow(file, source, target, lines=lines)
    if output is None:
        output = delivery.default_output(job, file)
        if output.exists():
            raise InputError(f"{output} exists. Remove it, or name the output with -o.")
    warnings = batch.answer_from(job, answers) if answers else []
    delivery.check_output(job, output)
    if overwrite:
        job.release([segment.number for segment in job.segments])
    batch.choose_resources(job, profile, memories, termbases)
    get_engine_ready(job, engine)
    with progress_bar("Drafting") as progress:
        batch.draft(job, progress)
    mended = delivery.deliver(job, output)
    if as_json:
        print_json(map(_record, job.segments))
    for warning in warnings:
        tell(warning)
    _report(job, output, mended)


def _report_settled(settled: Sequence[Answer]) -> None:
    if settled:
        shown = "; ".join(f"{answer.source} → {answer.target}" for answer in settled[:_SHOWN])
        more = f" and {len(settled) - _SHOWN} more" * (len(settled) > _SHOWN)
        tell(f"Settled by the memory, unless you answer otherwise: {shown}{more}.")


def _record(segment: Segment) -> Record:
    return {
        "segment": segment.number,
        "source": segment.source.plain,
        "target": segment.target.plain if segment.target else None,
        "tags": len(segment.source.tags),
        "status": segment.status,
        "origin": segment.origin,
        "score": segment.score,
    }


def _report(job: "Job", output: Path, mended: tuple[int, ...]) -> None:
    from assistant.workflow.delivery import readiness

    state = readiness(job)
    conflicting = [n for n in state.unconfirmed if (reuse := job.reuse(n)) and reuse.conflicts]
    _report_settled(job.settled)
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
        )
        if numbers
    )
    tell(f"Wrote {output} (segments: {', '.join(counts) or 'none'}; engine: {job.engine}).")

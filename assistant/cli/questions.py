"""The `questions` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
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
    tell_left_out,
    termbases_option,
)
from assistant.model.document import Chosen
from assistant.model.question import Answer, Question, SharedQuestion

if TYPE_CHECKING:
    from assistant.workflow.job import Job

_SHOWN = 10
_LEAST_COMPARED = 50  # questions of each language, among which the shared ones are found


@click.command()
@document_options
@engine_option
@memories_option
@termbases_option
@profile_option
@reference_options
@confidential_option
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="Only the best N.")
@click.option("-o", "--output", type=PATH, help="Write a sheet to fill in: .xlsx, .csv or .tsv.")
def questions(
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
    confidential: bool,
    limit: int | None,
    output: Path | None,
) -> None:
    """List the phrases worth answering before drafting, best first.

    With several targets, as in --to fr,de, those that the languages share come first.
    """
    from assistant.workflow import batch, opening, several_targets, sheets
    from assistant.workflow.lifting import lifting

    refuse_overwriting(output, file)
    first, *further = several_targets.parse_targets(target or "") or [""]
    job = opening.borrow(file, source, first or None, lines=lines)
    tell_left_out(job)
    if output:
        sheets.check_sheet(output, job.languages.source)
    batch.choose_resources(job, profile, memories, termbases)
    batch.restrict(job, confidential=confidential, forbids_mt=False)
    lifting.choose(job, preferred, excluded)
    get_engine_ready(job, engine)
    others = [several_targets.Original.of(job).into(tag) for tag in further]
    for other in others:
        get_engine_ready(other, engine)
    depth = max(limit, _LEAST_COMPARED) if limit and further else limit
    lists = {}
    for each in (job, *others):
        ask_archives(each)
        with progress_bar(f"Reading for {each.languages.target}") as progress:
            lists[each.languages.target], settled, *_ = batch.questions(each, depth, progress)
        report_settled(settled)
    shared = several_targets.shared_first(lists)[:limit]
    if output:
        sheets.write_sheet(output, lists, job.segments, limit)
        tell(f"Wrote {output}. Fill in answers or comments, and give it to translate --answers.")
    if as_json:
        print_json(_record(job, one) for one in shared)
    elif not shared:
        tell(f"{job.name} has nothing worth asking about.")
    elif not output:
        _print(job, shared, list(lists))


def report_settled(settled: Sequence[Answer]) -> None:
    if settled:
        shown = "; ".join(f"{answer.source} → {answer.target}" for answer in settled[:_SHOWN])
        more = f" and {len(settled) - _SHOWN} more" * (len(settled) > _SHOWN)
        tell(f"Settled by the memory, unless you answer otherwise: {shown}{more}.")


def _print(job: "Job", shared: Sequence[SharedQuestion], languages: Sequence[str]) -> None:
    from assistant.workflow.asking import difference

    rows = [
        {
            **_record(job, one),
            "source": one.question.name,
            "reasons": [*one.reasons, *filter(None, [difference(one.question)])],
            **{tag: _candidates(one.by_language.get(tag)) for tag in languages},
        }
        for one in shared
    ]
    offered = languages if languages[1:] else ["candidates"]
    comments = ["comments"] * any(row["comments"] for row in rows)
    print_table(rows, ["source", "segments", "reasons", *offered, *comments])
    if 0 < (paying := sum(one.question.pays for one in shared)) < len(shared):
        tell(f"{paying} of these save more edits a key than post-editing would.")


def _record(job: "Job", shared: SharedQuestion) -> Record:
    from assistant.workflow.asking import comments_on, difference

    question = shared.question
    return {
        "source": question.source,
        "segments": question.segments,
        "reasons": list(shared.reasons),
        **_offer(question),
        "difference": difference(question) or None,
        "limited": bool(question.limited_to),
        "comments": [c.text for c in comments_on(job, question.source, question.occurrences)],
        "languages": list(shared.by_language),
        "targets": {language: _offer(own) for language, own in shared.by_language.items()},
    }


def _offer(question: Question) -> Record:
    return {
        "draft": question.draft,
        "candidates": _candidates(question),
        "provenance": [candidate.provenance for candidate in question.candidates],
        "worth": question.worth,
        "original": question.passage and question.passage.original,
        "pays": question.pays,
    }


def _candidates(question: Question | None) -> list[str]:
    return [candidate.text for candidate in question.candidates] if question else []

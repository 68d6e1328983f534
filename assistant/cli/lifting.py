"""The `references find` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import (
    PATH,
    confidential_option,
    document_options,
    refuse_overwriting,
    tell_left_out,
)
from assistant.model.document import Chosen
from assistant.model.lifting import Lifted

if TYPE_CHECKING:
    from assistant.workflow.job import Job
    from assistant.workflow.lifting.lifting import Survey

_SHOWN = 20  # documents; the highlighted copy lists them all


def reference_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for flag, name, purpose in (
        ("--exclude", "excluded", "Take nothing from this reference document."),
        ("--prefer", "preferred", "Quote this reference document before others."),
    ):
        option = click.option(flag, name, metavar="NAME", multiple=True, help=purpose)
        command = option(command)
    return command


def ask_archives(job: "Job") -> None:
    """Once the job's settings are final: a confidential one asks nobody."""
    if problem := job.rulebook.quotations.ask_archives():
        tell(problem)


@click.command()
@document_options
@reference_options
@confidential_option
@click.option("-o", "--output", type=PATH, help="Write the highlighted copy: .docx or .html.")
def find(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    preferred: tuple[str, ...],
    excluded: tuple[str, ...],
    confidential: bool,
    output: Path | None,
) -> None:
    """List the passages that are lifted from reference documents, with their translations."""
    from assistant.workflow import batch, opening
    from assistant.workflow.lifting import highlighted, lifting

    refuse_overwriting(output, file)
    if output:
        highlighted.check_ending(output.suffix)
    job = opening.borrow(file, source, target, lines=lines)
    tell_left_out(job)
    lifting.choose(job, preferred, excluded)
    batch.restrict(job, confidential=confidential, forbids_mt=False)
    ask_archives(job)
    with progress_bar("Searching") as progress:
        found = lifting.survey(job.rulebook.quotations, progress)
    if output:
        highlighted.write_copy(output, job, found)
        tell(f"Wrote {output}.")
    records = [_record(job, number, passage) for number, passage in found.passages]
    if as_json:
        print_json(records)
    elif records and not output:
        print_table(records, ["segment", "passage", "document", "translation", "doubt"])
        click.echo()
    if found.contributors and not as_json:
        _print_documents(found)
    if not job.rulebook.quotations.has_documents:
        tell("The library has no reference documents. Add some with: foreword references add")
    else:
        advice = " Work from the earlier documents." * found.is_mostly_lifted
        tell(f"{found.share:.0%} of {job.name} is lifted.{advice}")


def _record(job: "Job", number: int, passage: Lifted) -> Record:
    return {
        "segment": number,
        "passage": passage.span.of(job.segment(number).source.plain),
        "start": passage.span.start,
        "end": passage.span.end,
        "document": passage.document,
        "server": passage.holders[0].server or None,
        "documents": [holder.document for holder in passage.holders],
        "translation": None if passage.is_changed else passage.translation,
        "original": passage.original,
        "officials": [{"text": o.text, "document": o.holder.document} for o in passage.officials],
        "doubt": passage.doubt,
        "forced": passage.is_forced,
    }


def _print_documents(found: "Survey") -> None:
    rows = [
        {
            "document": reference.name,
            "share": f"{share:.1%}" if share else "cited",
            "passages": count,
        }
        for reference, share, count, _ in found.contributors[:_SHOWN]
    ]
    print_table(rows, ["document", "share", "passages"])
    if (more := len(found.contributors) - _SHOWN) > 0:
        tell(f"And {more:,} more documents, which -o lists.")

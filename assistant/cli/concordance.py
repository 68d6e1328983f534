"""`memory search` and `align-words`."""

from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.concordance import Filters, Hit, Results

_LEARNING = "Learning word translations"
_TOLD_TRANSLATIONS = 8

_from_option = click.option("--from", "source", metavar="LANGUAGE", help="Needed if not plain.")
_to_option = click.option("--to", "target", metavar="LANGUAGE", help="Needed if not plain.")


@click.command()
@click.argument("phrase")
@_from_option
@_to_option
@click.option("--in-target", is_flag=True, help="The phrase is in the target language.")
@click.option("--inflected", is_flag=True, help="Find the other forms of its words too.")
@click.option("--also", "third", metavar="LANGUAGE", help="Show a third language.")
@options.memories_option
@click.option("--project", type=options.PATH, help="Also the units that came in its package.")
@click.option("--document", metavar="TEXT", default="", help="Only documents named with this.")
@click.option("--author", metavar="TEXT", default="", help="Only authors named with this.")
@click.option("--since", metavar="DATE", default="", help="As in 2024, 2024-05 or 2024-05-31.")
@click.option("--until", metavar="DATE", default="", help="That day, month or year included.")
@click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True)
@options.json_option
def search(
    phrase: str,
    source: str | None,
    target: str | None,
    in_target: bool,
    inflected: bool,
    third: str | None,
    memories: tuple[str, ...],
    project: Path | None,
    limit: int,
    as_json: bool,
    **details: str,
) -> None:
    """List the units that hold a phrase, newest first, with the words that translate it.

    A * at the end of PHRASE stands for the rest of the word.
    """
    from assistant.workflow import concordance
    from assistant.workflow.profiles import known_memories
    from assistant.workflow.sharing.archives import archives
    from assistant.workflow.sharing.standing import usual_memories

    filters = Filters(known_memories(memories) or usual_memories(), **details)
    with ExitStack() as held, progress_bar(_LEARNING) as progress:
        enclosed = None
        if project:
            from assistant.cli.delivery import as_project
            from assistant.workflow.opening import borrow

            job = held.enter_context(closing(borrow(as_project(project), source, target)))
            (source, target), enclosed = job.languages, job.enclosed_folder
        results = concordance.search(
            phrase,
            (source, target, third),
            in_target=in_target,
            inflected=inflected,
            filters=filters,
            limit=limit,
            progress=progress,
            servers=() if memories else archives(),
            tell=cache(tell),  # each problem once
            enclosed=enclosed,
        )
    records = [_record(hit, in_target) for hit in results.hits]
    if as_json:
        print_json(records)
    elif records:
        tell(_summary(results))
        columns = ["source", "target", *["also"] * bool(third), "translation", "document"]
        print_table(records, columns)
    else:
        tell("No unit holds that phrase.")


@click.command("align-words")
@click.argument("table", type=options.PATH)
@_from_option
@_to_option
@options.json_option
def align_words(table: Path, source: str | None, target: str | None, as_json: bool) -> None:
    """Link the space-separated words of each row's source and target.

    It uses what the library has learned, and what the table itself shows.
    """
    from assistant.workflow.concordance import align_table

    with progress_bar(_LEARNING) as progress:
        rows = list(enumerate(align_table(table, source, target, progress), 1))
    if as_json:
        print_json({"row": number, "links": links} for number, (_, _, links) in rows)
    else:
        records = (
            {"row": number, "links": ", ".join(f"{one[i]} = {other[j]}" for i, j in links)}
            for number, (one, other, links) in rows
        )
        print_table(records, ["row", "links"])


def _record(hit: Hit, in_target: bool) -> Record:
    found, other, *third = hit.lines
    source, target = (other, found) if in_target else (found, other)
    return {
        "source": source.text,
        "target": target.text,
        "also": third[0].text if third else None,
        "document": hit.document,
        "translation": other.marked,
        "found": found.marked,
        "memory": hit.memory,
        "author": hit.author,
        "date": hit.date,
        "server": hit.server or None,
    }


def _summary(results: Results) -> str:
    total = f"{'More than ' if results.is_capped else ''}{results.total:,}"
    sample = "" if results.is_complete else f" in the newest {len(results.hits):,}"
    counts = ", ".join(
        f"{t.text} {len(t.units)}" for t in results.translations[:_TOLD_TRANSLATIONS]
    )
    return f"{total} found. Translations{sample}: {counts or 'none told apart'}."

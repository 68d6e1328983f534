"""`feedback`: other people's ratings and corrections, and the entries that they yield."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.feedback import Pile
from assistant.model.term import DEFAULT_TERMBASE

_NUMBER = click.IntRange(1, 2**62)
_numbers = click.argument("numbers", type=_NUMBER, nargs=-1, required=True)
_limit = click.option(
    "--limit", type=_NUMBER, default=100, show_default=True, help="For each pair of languages."
)


@click.group()
def feedback() -> None:
    """Filter other people's feedback, and take entries from it into a termbase."""


@feedback.command("import")
@click.argument("table", type=options.PATH)
@click.option("--from", "source", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--to", "target", metavar="LANGUAGE", help="Detected if left out.")
@click.option("--reverse-engine", metavar="NAME", help="For back-translation, or none.")
@options.json_option
def import_table(
    table: Path, source: str | None, target: str | None, reverse_engine: str | None, as_json: bool
) -> None:
    """Read a table with source, translation, and rating, comment or correction."""
    from assistant.workflow.feedback import feedback

    with progress_bar("Filtering") as progress:
        received = feedback.import_table(table, source, target, progress, reverse_engine)
    for place, message, *_ in received.problems:
        tell(f"{table.name}, {place}: {message}")
    record = received._asdict()
    record["skipped"] = sum(problem.is_skipped for problem in record.pop("problems"))
    _print([record], [*record], as_json)


@feedback.command()
@_limit
@options.json_option
def queue(limit: int, as_json: bool) -> None:
    """List the entries that wait for a decision, best first."""
    from assistant.workflow.feedback import queue as feedback_queue

    records = (
        {"number": id, "languages": "-".join(languages), "items": items}
        | {"source": offer.source, "target": offer.target, "corrected": " → ".join(offer.core)}
        | {"context": evidence[0][0].feedback.source}
        for languages in feedback_queue.counts()
        for id, offer, items, evidence, settled in feedback_queue.queue(languages, limit).proposals
        if not settled
    )
    _print(records, ["number", "languages", "source", "target", "corrected", "items"], as_json)


@feedback.command()
@_numbers
@click.option("--termbase", metavar="NAME", default=DEFAULT_TERMBASE, show_default=True)
@click.option("--source", metavar="TEXT", help="Instead of the source that is proposed.")
@click.option("--target", metavar="TEXT", help="Instead of the translation that is proposed.")
def accept(numbers: Sequence[int], termbase: str, source: str | None, target: str | None) -> None:
    """Add entries of the queue to a termbase."""
    from assistant.workflow.feedback.queue import queue_of

    if len(numbers) > 1 and (source or target):
        raise click.UsageError("--source and --target edit one entry. Give one number.")
    for one in [*map(queue_of, dict.fromkeys(numbers))]:
        offer = one.proposals[0].offer
        words = source or offer.source, target or offer.target
        one.accept(0, *words, termbase)
        tell(f"Accepted into {one.decisions[0].termbase}: {' → '.join(words)}")


@feedback.command()
@_numbers
def reject(numbers: Sequence[int]) -> None:
    """Reject entries of the queue, for good."""
    from assistant.workflow.feedback.queue import queue_of

    for one in [*map(queue_of, dict.fromkeys(numbers))]:
        one.reject(0)


@feedback.command()
@_numbers
def reopen(numbers: Sequence[int]) -> None:
    """Take back the decisions on entries."""
    from assistant.workflow.feedback.queue import queue_of

    for one in [*map(queue_of, dict.fromkeys(numbers))]:
        one.take_back(0)


@feedback.command("list")
@click.argument("pile", type=click.Choice([*map(str, Pile)]))
@_limit
@options.json_option
def list_items(pile: str, limit: int, as_json: bool) -> None:
    """List items: the useful, the filtered, or the remarks that correct nothing."""
    from assistant.workflow.feedback import queue as feedback_queue

    records = (
        item._asdict()
        | {"number": id, "languages": "-".join(languages), "origin": origin, "ruled": is_ruled}
        | {"usefulness": usefulness and round(usefulness, 2)}
        for languages in feedback_queue.counts()
        for id, item, origin, _, usefulness, is_ruled in feedback_queue.pile(
            languages, Pile(pile), limit
        )
    )
    judged = [] if pile == Pile.REMARKS else ["correction", "usefulness"]
    _print(records, ["number", "source", "translation", *judged, "rating", "comment"], as_json)


@feedback.command()
@_numbers
def rescue(numbers: Sequence[int]) -> None:
    """Take filtered items as useful, so that they yield entries."""
    from assistant.workflow.feedback import queue as feedback_queue

    feedback_queue.rule(numbers, is_useful=True)


@feedback.command()
@_numbers
def discard(numbers: Sequence[int]) -> None:
    """Filter out items that passed, with their entries."""
    from assistant.workflow.feedback import queue as feedback_queue

    feedback_queue.rule(numbers, is_useful=False)


@feedback.command()
def refilter() -> None:
    """Judge the stored items again, by the decisions made since they came."""
    from assistant.workflow.feedback import feedback

    tell(f"Items that changed piles: {feedback.filter_again():,}.")


@feedback.command()
@click.argument("name")
@click.confirmation_option(prompt="Remove its feedback, and the decisions on it?")
def remove(name: str) -> None:
    """Remove the feedback that came from the table of that name. Termbases keep their entries."""
    from assistant.workflow.feedback import queue as feedback_queue

    tell(f"Items removed: {feedback_queue.remove(name):,}.")


def _print(records: Iterable[Record], columns: Sequence[str], as_json: bool) -> None:
    if as_json:
        print_json(records)
    else:
        print_table(records, columns)

"""`memory`: the group of commands, and `memory match`."""

import click

from assistant.cli import concordance, corpus, memory_files
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.cli.options import document_options, memories_option, tell_left_out
from assistant.model.document import Chosen


@click.group()
def memory() -> None:
    """Import, export, search and clean translation memories."""


for _command in (*memory_files.commands, corpus.clean, corpus.split, concordance.search):
    memory.add_command(_command)


@memory.command()
@document_options
@memories_option
@click.option("--min", "least", type=click.IntRange(0, 101), default=50, help="The least score.")
@click.option("--limit", type=click.IntRange(min=1), default=5, help="Matches for each segment.")
def match(
    file: Chosen,
    source: str | None,
    target: str | None,
    lines: bool,
    as_json: bool,
    memories: tuple[str, ...],
    least: int,
    limit: int,
) -> None:
    """List the best matches for each segment of a document."""
    from assistant.workflow import lookups

    job = lookups.borrow_to_match(file, source, target, memories, lines=lines)
    tell_left_out(job)
    with progress_bar("Matching") as progress:
        found = lookups.matches(job, least, limit, progress, None if memories else tell)
    listed: list[list[Record]] = [
        [
            {
                "source": offer.match.source.plain,
                "target": offer.match.target.plain,
                "score": offer.match.score,
                "repaired": offer.target.plain if offer.is_repaired else None,
                "penalties": dict(offer.match.penalties),
                "conflicts": offer.match.conflicts,
                "memory": offer.match.memory,
                "document": offer.match.document,
                "server": offer.match.server or None,
            }
            for offer in offers
        ]
        for offers in found
    ]
    pairs = list(zip(job.segments, listed, strict=True))
    if as_json:
        print_json({"segment": s.number, "source": s.source.plain, "matches": m} for s, m in pairs)
    else:
        rows = ({"segment": s.number, **record} for s, records in pairs for record in records)
        print_table(rows, ["segment", "score", "source", "target", "repaired"])

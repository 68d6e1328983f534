"""`memory clean` and `memory split`: a memory made ready to train an engine."""

from pathlib import Path
from typing import Any

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar
from assistant.cli.holdings import Command, language_options
from assistant.cli.memory_files import memory_option
from assistant.model.corpus import MAX_WORDS, Cleaning, Flaw, Split, Tally
from assistant.model.errors import InputError

_COUNT = click.IntRange(min=0)


def _cleaning_options(command: Command) -> Command:
    for option in (
        options.json_option,
        click.option(
            "--keep",
            type=click.Choice([flaw.value for flaw in Flaw]),
            multiple=True,
            help="Do not drop pairs for this. May be repeated.",
        ),
        click.option(
            "--max-words", type=click.IntRange(min=1), default=MAX_WORDS, show_default=True
        ),
        language_options,
        memory_option,
    ):
        command = option(command)
    return command


@click.command()
@_cleaning_options
@click.option("--into", metavar="NAME", help="Copy the clean pairs into this new memory.")
@click.option("-o", "--output", type=options.PATH, help="Write them to a .tmx or a table.")
@click.option("--dropped", type=options.PATH, help="Write the others, with their flaws, likewise.")
def clean(
    into: str | None, output: Path | None, dropped: Path | None, as_json: bool, **cleaning: Any
) -> None:
    """Count the pairs that would harm an engine's training. The memory stays as it is.

    They are untranslated, in capitals, too long, duplicates, in the wrong language or misaligned.
    """
    from assistant.workflow import corpus

    if output and dropped and output.resolve() == dropped.resolve():
        raise InputError(f"{output} cannot hold both the clean pairs and the dropped ones.")
    with progress_bar("Cleaning") as progress:
        tally = corpus.clean(_cleaning(**cleaning), into, output, dropped, progress)
    _show(cleaning["memory"], tally, {}, as_json)


@click.command()
@_cleaning_options
@click.option("-o", "--output", required=True, type=options.PATH, help="A folder.")
@click.option("--tune", type=_COUNT, default=Split().tune, show_default=True, help="Pairs.")
@click.option("--test", type=_COUNT, default=Split().test, show_default=True, help="Pairs.")
@click.option("--seed", type=int, default=Split().seed, show_default=True)
@click.option("--tokenise", "--tokenize", is_flag=True, help="As Moses does.")
@click.option("--lowercase", is_flag=True)
def split(output: Path, as_json: bool, **settings: Any) -> None:
    """Write a memory's clean pairs as training, tuning and test files that share no text."""
    from assistant.workflow import corpus

    how = Split(*map(settings.pop, Split._fields))
    with progress_bar("Splitting") as progress:
        tally = corpus.split(_cleaning(**settings), how, output, progress)
    sizes = {"train": tally.kept - how.tune - how.test, "tune": how.tune, "test": how.test}
    _show(settings["memory"], tally, sizes, as_json)


def _cleaning(keep: tuple[str, ...], **others: Any) -> Cleaning:
    return Cleaning(flaws=frozenset(flaw for flaw in Flaw if flaw not in keep), **others)


def _show(memory: str, tally: Tally, sizes: Record, as_json: bool) -> None:
    dropped = {flaw.value: tally.dropped[flaw] for flaw in Flaw}
    counts = {"pairs": tally.pairs, **dropped, "kept": tally.kept, **sizes}
    if as_json:
        source, target = tally.languages
        print_json([{"memory": memory, "from": source, "to": target, **counts}])
    else:
        rows = (
            {"pairs": name.replace("pairs", "all").replace("_", " "), "count": n}
            for name, n in counts.items()
        )
        print_table(rows, ["pairs", "count"])

"""What the commands for memories and for termbases have in common."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.errors import InputError

if TYPE_CHECKING:
    from assistant.workflow.exchange import Imported, Progress

Command = Callable[..., Any]

_TOLD_PROBLEMS = 50  # --json lists more


def language_options(command: Command) -> Command:
    command = click.option("--to", "target", metavar="LANGUAGE")(command)
    return click.option("--from", "source", metavar="LANGUAGE")(command)


def import_each(
    files: Sequence[Path],
    import_file: Callable[[Path, "Progress"], "Imported"],
    destination: Record,
    as_json: bool,
) -> None:
    if absent := next((path for path in files if not path.is_file()), None):
        raise InputError(f"{absent} cannot be read: there is no such file.")
    records: list[Record] = []
    try:
        for path in files:
            with progress_bar(f"Importing {path.name}") as progress:
                done = import_file(path, progress)
            for place, message, is_skipped, _ in done.problems[:_TOLD_PROBLEMS]:
                tell(f"{path.name}, {place}: {'Skipped. ' if is_skipped else ''}{message}")
            if (more := done.broken + done.notes - _TOLD_PROBLEMS) > 0:
                tell(f"{path.name} has {more:,} more problems.")
            record = {"file": str(path), **destination, "imported": done.imported}
            skipped = {"known": done.known, "broken": done.broken, "unfinished": done.unfinished}
            record |= {"skipped": sum(skipped.values()), **skipped}
            problems = [
                {"place": place, "message": message, "skipped": is_skipped}
                for place, message, is_skipped, _ in done.problems
            ]
            records.append(record | {"problems": problems})
    finally:  # the files before one that is refused stay imported
        if records:
            rare = ["unfinished"] * any(record["unfinished"] for record in records)
            show(records, as_json, ("file", "imported", "skipped", "known", "broken", *rare))


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def show(records: Sequence[Record], as_json: bool, columns: Sequence[str] = ()) -> None:
    if as_json:
        print_json(records)
    else:
        print_table(records, columns or list(records[0]))

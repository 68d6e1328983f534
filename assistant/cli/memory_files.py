"""`memory import`, `export`, `list`, `new`, `set`, `clean` and `delete`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from assistant.cli import options
from assistant.cli.console import Record, print_json, print_table, progress_bar, tell
from assistant.model.errors import InputError
from assistant.model.memory import DEFAULT_MEMORY, Memory

_TOLD_PROBLEMS = 50  # --json lists more

_Command = Callable[..., Any]

_memory_option = click.option("--memory", metavar="NAME", default=DEFAULT_MEMORY, show_default=True)


def _language_options(command: _Command) -> _Command:
    command = click.option("--to", "target", metavar="LANGUAGE")(command)
    return click.option("--from", "source", metavar="LANGUAGE")(command)


def _setting_options(command: _Command) -> _Command:
    for option in (
        click.option("--confidential/--not-confidential", default=None),
        click.option("--read-only/--writable", default=None),
        click.option("--penalty", type=int, help="Points off each of its matches."),
        click.option("--priority", type=int, help="Of equal matches, the higher one's is first."),
        click.argument("name"),
    ):
        command = option(command)
    return command


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@_memory_option
@_language_options
@options.json_option
def import_files(
    files: tuple[Path, ...], memory: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Add TMX files, tables, Trados memories or projects' confirmed segments to a memory.

    A table headed "source" and "target" needs --from and --to.
    """
    from assistant.workflow.exchange import import_file

    if absent := next((path for path in files if not path.is_file()), None):
        raise InputError(f"{absent} cannot be read: there is no such file.")
    records: list[Record] = []
    try:
        for path in files:
            with progress_bar(f"Importing {path.name}") as progress:
                done = import_file(path, memory, source, target, progress)
            for place, message, is_skipped in done.problems[:_TOLD_PROBLEMS]:
                tell(f"{path.name}, {place}: {'Skipped. ' if is_skipped else ''}{message}")
            if (more := done.broken + done.notes - _TOLD_PROBLEMS) > 0:
                tell(f"{path.name} has {more:,} more problems.")
            record = {"file": str(path), "memory": memory, "imported": done.imported}
            record |= {"skipped": done.known + done.broken, "known": done.known}
            problems = [
                {"place": place, "message": message, "skipped": is_skipped}
                for place, message, is_skipped in done.problems
            ]
            records.append(record | {"broken": done.broken, "problems": problems})
    finally:  # the files before one that is refused stay imported
        if records:
            _show(records, ("file", "imported", "skipped", "known", "broken"), as_json)


@click.command()
@click.option("-o", "--output", required=True, type=options.PATH, help=".tmx, .xlsx, .csv or .tsv.")
@_memory_option
@_language_options
@options.json_option
def export(
    output: Path, memory: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Write a memory to a TMX file or a table; with --from and --to, only that pair."""
    from assistant.workflow.exchange import export_memory

    with progress_bar(f"Exporting {memory}") as progress:
        written = export_memory(memory, output, source, target, progress)
    _show([{"file": str(output), "exported": written}], ("file", "exported"), as_json)


@click.command("list")
@options.json_option
def list_memories(as_json: bool) -> None:
    """List the memories, with their sizes, languages and settings."""
    from assistant.workflow.library import holdings

    records = [
        {"name": memory.name, "units": units, "languages": list(languages)} | asdict(memory)
        for memory, units, languages in holdings()
    ]
    if records:
        _show(records, list(records[0]), as_json)
    else:
        tell("The library has no memory yet. Import one with: foreword memory import FILE")


@click.command()
@_setting_options
def new(name: str, **settings: Any) -> None:
    """Make an empty memory."""
    from assistant.workflow.library import create_memory

    create_memory(_with(Memory(name), settings))


@click.command("set")
@_setting_options
@click.option("--rename", metavar="NEW_NAME")
def change(name: str, rename: str | None, **settings: Any) -> None:
    """Change a memory's settings or name."""
    from assistant.workflow.library import change_memory, holding

    change_memory(name, _with(holding(name).memory, {**settings, "name": rename}))


@click.command()
@_memory_option
@click.option("--dry-run", is_flag=True, help="Only count them.")
@options.json_option
def clean(memory: str, dry_run: bool, as_json: bool) -> None:
    """Remove duplicates: of units with the same text in every language, the last added stays."""
    from assistant.workflow.library import count_duplicates, remove_duplicates

    found = (count_duplicates if dry_run else remove_duplicates)(memory)
    record = {"memory": memory, "duplicates": found, "removed": 0 if dry_run else found}
    _show([record], list(record), as_json)


@click.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Needed if the memory holds any unit.")
def delete(name: str, yes: bool) -> None:
    """Delete a memory and all its units, for good."""
    from assistant.workflow.library import delete_memory, holding

    if holding(name).units and not yes:
        raise InputError(f"“{name}” is not empty. Add --yes to delete it with all its units.")
    delete_memory(name)


def _with(memory: Memory, settings: dict[str, Any]) -> Memory:
    return replace(memory, **{key: value for key, value in settings.items() if value is not None})


def _show(records: Sequence[Record], columns: Sequence[str], as_json: bool) -> None:
    if as_json:
        print_json(records)
    else:
        print_table(records, columns)


commands = [import_files, export, list_memories, new, change, clean, delete]

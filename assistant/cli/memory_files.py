"""`memory import`, `export`, `list`, `new`, `set`, `deduplicate` and `delete`."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli import options
from assistant.cli.console import progress_bar, tell
from assistant.cli.holdings import Command, given, import_each, language_options, show
from assistant.model.errors import InputError
from assistant.model.memory import DEFAULT_MEMORY, Memory

if TYPE_CHECKING:
    from assistant.workflow.exchange import Imported

memory_option = click.option("--memory", metavar="NAME", default=DEFAULT_MEMORY, show_default=True)


def _setting_options(command: Command) -> Command:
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
@memory_option
@language_options
@options.json_option
def import_files(
    files: tuple[Path, ...], memory: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Add TMX files, tables, Trados memories or projects' confirmed segments to a memory.

    A table headed "source" and "target" needs --from and --to.
    """
    from assistant.workflow.exchange import import_file

    def import_one(path: Path, progress: Callable[[int, int], None]) -> "Imported":
        return import_file(path, memory, source, target, progress)

    import_each(files, import_one, {"memory": memory}, as_json)


@click.command()
@click.option("-o", "--output", required=True, type=options.PATH, help=".tmx, .xlsx, .csv or .tsv.")
@memory_option
@language_options
@options.json_option
def export(
    output: Path, memory: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Write a memory to a TMX file or a table; with --from and --to, only that pair."""
    from assistant.workflow.exchange import export_memory

    with progress_bar(f"Exporting {memory}") as progress:
        written = export_memory(memory, output, source, target, progress)
    show([{"file": str(output), "exported": written}], as_json)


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
        show(records, as_json)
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
@memory_option
@click.option("--dry-run", is_flag=True, help="Only count them.")
@options.json_option
def deduplicate(memory: str, dry_run: bool, as_json: bool) -> None:
    """Remove duplicates: of units with the same text in every language, the last added stays."""
    from assistant.workflow.library import count_duplicates, remove_duplicates

    found = (count_duplicates if dry_run else remove_duplicates)(memory)
    record = {"memory": memory, "duplicates": found, "removed": 0 if dry_run else found}
    show([record], as_json)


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
    return replace(memory, **given(settings))


commands = [import_files, export, list_memories, new, change, deduplicate, delete]

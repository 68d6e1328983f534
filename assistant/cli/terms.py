"""`terms`: the group of commands, and those that deal with whole termbases."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli import options, term_entries, term_extraction, term_finding
from assistant.cli.console import progress_bar, tell
from assistant.cli.holdings import Command, given, import_each, language_options, show
from assistant.cli.term_entries import termbase_option
from assistant.model.errors import InputError
from assistant.model.term import Termbase

if TYPE_CHECKING:
    from assistant.model.term_table import Layout
    from assistant.workflow.exchange import Imported, Progress


@click.group()
def terms() -> None:
    """Import, export, edit and find terms."""


for _command in (
    term_entries.add,
    term_entries.search,
    term_finding.find,
    term_extraction.extract,
    term_extraction.rejected,
):
    terms.add_command(_command)


def _table_options(command: Command) -> Command:
    for option in (
        options.json_option,
        click.option(
            "--columns", metavar="HEADINGS", help='In the place of a table\'s: "en,fr,ignore,note".'
        ),
        click.option(
            "--header-row", type=click.IntRange(min=0), metavar="N", help="Of a table; 0 for none."
        ),
        language_options,
    ):
        command = option(command)
    return command


def _setting_options(command: Command) -> Command:
    command = click.option("--read-only/--writable", default=None)(command)
    priority = click.option("--priority", type=int, help="The higher one's translations hold.")
    return click.argument("name")(priority(command))


@terms.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@termbase_option
@_table_options
def import_files(
    files: tuple[Path, ...],
    termbase: str,
    source: str | None,
    target: str | None,
    as_json: bool,
    **table: Any,
) -> None:
    """Add TBX files, MultiTerm XML, OmegaT glossaries or spreadsheets to a termbase.

    A table that does not name its languages needs --from and --to.
    """
    from assistant.workflow.term_exchange import import_file
    from assistant.workflow.termbases import spelled_name

    def import_one(path: Path, progress: "Progress") -> "Imported":
        layout = _layout(path, source, target, **table) if given(table) else None
        return import_file(path, termbase, source, target, layout, progress)

    import_each(files, import_one, {"termbase": spelled_name(termbase)}, as_json)


@terms.command("columns")
@click.argument("file", type=options.PATH)
@_table_options
def show_columns(
    file: Path, source: str | None, target: str | None, as_json: bool, **table: Any
) -> None:
    """Show how the columns of a table would be imported."""
    layout = _layout(file, source, target, **table)
    records = [
        {"column": number, "heading": name, "holds": role.value, "language": language or None}
        for number, (role, language, name) in enumerate(layout.columns, 1)
    ]
    show(records, as_json, ("column", "heading", "holds", "language"))


@terms.command()
@click.option("-o", "--output", required=True, type=options.PATH, help=".tbx, .xlsx, .csv or .tsv.")
@termbase_option
@language_options
@options.json_option
def export(
    output: Path, termbase: str, source: str | None, target: str | None, as_json: bool
) -> None:
    """Write a termbase to a TBX file or a table; with --from and --to, only those languages."""
    from assistant.workflow.term_exchange import export_termbase

    with progress_bar(f"Exporting {termbase}") as progress:
        written = export_termbase(termbase, output, source, target, progress)
    show([{"file": str(output), "exported": written}], as_json)


@terms.command("list")
@options.json_option
def list_termbases(as_json: bool) -> None:
    """List the termbases, with their sizes, languages and settings."""
    from assistant.workflow.termbases import holdings

    records = [
        {"name": termbase.name, "entries": entries, "languages": list(languages)} | asdict(termbase)
        for termbase, entries, languages in holdings()
    ]
    if records:
        show(records, as_json)
    else:
        tell("The library has no termbase yet. Import one with: foreword terms import FILE")


@terms.command()
@_setting_options
def new(name: str, **settings: Any) -> None:
    """Make an empty termbase."""
    from assistant.workflow.termbases import create_termbase

    create_termbase(Termbase(name.strip(), **given(settings)))


@terms.command("set")
@_setting_options
@click.option("--rename", metavar="NEW_NAME")
def change(name: str, rename: str | None, **settings: Any) -> None:
    """Change a termbase's settings or name."""
    from assistant.workflow.termbases import change_termbase, holding

    changes = given({**settings, "name": rename and rename.strip()})
    change_termbase(name, replace(holding(name).termbase, **changes))


@terms.command()
@click.argument("name", required=False)
@click.option(
    "--entry", "ids", type=int, metavar="ID", multiple=True, help="As `terms search` lists it."
)
@click.option("--yes", is_flag=True, help="Needed if the termbase holds any entry.")
def delete(name: str | None, ids: tuple[int, ...], yes: bool) -> None:
    """Delete a termbase with all its entries or, with --entry, only those. It is for good."""
    from assistant.workflow import termbases

    if ids:
        within = termbases.known_termbases([name]) if name else ()
        found = {e.id for e in termbases.read_entries(ids) if not within or e.termbase in within}
        if absent := [id for id in ids if id not in found]:
            raise InputError(f"There is no entry {absent[0]}{f' in “{name}”' if name else ''}.")
        termbases.delete_entries(ids)
    elif not name:
        raise click.UsageError("Name a termbase, or give --entry ID.")
    elif termbases.holding(name).entries and not yes:
        raise InputError(f"“{name}” is not empty. Add --yes to delete it with all its entries.")
    else:
        termbases.delete_termbase(name)


def _layout(
    path: Path, source: str | None, target: str | None, header_row: int | None, columns: str | None
) -> "Layout":
    from assistant.workflow.term_exchange import preview

    row = None if header_row is None else header_row - 1
    return preview(path, source, target, row, columns.split(",") if columns else ()).layout

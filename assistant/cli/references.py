"""`references add`, `list`, `review`, `separate`, `export` and `remove`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from assistant.cli import lifting, options
from assistant.cli.console import print_json, print_table, progress_bar, tell
from assistant.cli.holdings import language_options, show
from assistant.model.errors import InputError
from assistant.model.reference import Reference

_COLUMNS = ("document", "symbol", "date", "languages", "files", "sentences", "doubtful")
_MOST_SHOWN = 200  # rows of a table; --json has all
_GIVEN = re.compile(r"([^=/\\]{2,30})=(.+)", re.DOTALL)


@click.group()
def references() -> None:
    """Earlier documents in all their languages, and the passages lifted from them."""


references.add_command(lifting.find)


@references.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@language_options
@click.option("--lines", is_flag=True, help="A text file holds one segment a line.")
@click.option(
    "--processes", type=click.IntRange(1, 60), help="By default, a core each for many files."
)
@options.json_option
def add(
    paths: tuple[str, ...],
    source: str | None,
    target: str | None,
    lines: bool,
    processes: int | None,
    as_json: bool,
) -> None:
    """Add folders or files, one document as en=FILE fr=FILE, or a table with a "doc" column.

    Language versions are paired and aligned. Adding again reads only what has changed.
    """
    from assistant.workflow.archive.adding import add_references
    from assistant.workflow.archive.archive import parse_language
    from assistant.workflow.archive.reading import Options

    files, documents = [], list[dict[str, Path]]()
    for path in paths:
        if Path(path).exists() or not (given := _GIVEN.fullmatch(path)):
            files.append(Path(path))
            continue
        language = parse_language(given[1])
        if not documents or language in documents[-1]:  # a language again begins another
            documents.append({})
        documents[-1][language] = Path(given[2]).expanduser()
    asked = Options(source and parse_language(source), target and parse_language(target), lines)
    with progress_bar("Adding references") as progress:
        added = add_references(files, documents, asked, processes, progress)
    for file, message, is_left_out in added.troubles:
        tell(f"Left out, in {file.parent}: {message}" if file and is_left_out else message)
    _show(sorted(added.documents), as_json, added.documents)
    counts = (f"{added.count(change):,} {change}" for change in ("added", "updated", "unchanged"))
    tell(f"Documents: {', '.join(counts)}.")
    if added.doubts:
        tell(f"Doubtful beads, which stay out of the memory until reviewed: {added.doubts:,}.")


@references.command("list")
@click.argument("words", nargs=-1)
@click.option("--doubtful", is_flag=True, help="Only those with beads to review.")
@click.option("--lone", is_flag=True, help="Only those in one language.")
@options.json_option
def list_references(words: tuple[str, ...], doubtful: bool, lone: bool, as_json: bool) -> None:
    """List the documents, or those with these words in their name, symbol, title or date."""
    from assistant.workflow.archive.archive import Wanted, find_ids

    if ids := find_ids(Wanted(" ".join(words), doubtful, lone)):
        _show(ids, as_json, {})
    else:
        tell("There is no such document. Add some with: foreword references add FOLDER")


@references.command()
@click.argument("name")
@click.option("--to", "language", metavar="LANGUAGE", help="By default, the one with most doubts.")
@click.option("--all", "shows_all", is_flag=True, help="List the sure beads too.")
@click.option(
    "--approve", "approved", type=int, multiple=True, metavar="BEAD", help="May be repeated."
)
@options.json_option
def review(
    name: str, language: str | None, shows_all: bool, approved: tuple[int, ...], as_json: bool
) -> None:
    """List a document's doubtful beads, or approve some. The window can reshape them too."""
    from assistant.workflow.archive import archive
    from assistant.workflow.archive.archive import parse_language
    from assistant.workflow.archive.review import Review

    opened = Review(archive.named(name), language and parse_language(language))
    if approved and not language and len(opened.reference.versions) > 2:
        raise InputError(f"{name} has several translations. Say whose beads these are (--to).")
    for number in approved:
        if not 0 < number <= len(opened.beads):
            raise InputError(f"{name} has no bead {number}: it has {len(opened.beads):,}.")
        opened.approve(number - 1)
    if approved:
        opened.store(opened.beads)
        archive.settle()
    records = [
        {
            "bead": number,
            "language": opened.versions[1].language,
            "source": opened.sentences(bead, 0),
            "target": opened.sentences(bead, 1),
            "confidence": bead.confidence,
            "doubtful": bead.is_doubtful,
        }
        for number, bead in enumerate(opened.beads, 1)
        if shows_all or bead.is_doubtful
    ]
    if records:
        show(records, as_json)
    else:
        tell("No bead is doubtful.")


@references.command()
@click.argument("name")
@click.argument("language")
def separate(name: str, language: str) -> None:
    """Make a version that was paired wrongly a document of its own."""
    from assistant.workflow.archive import archive
    from assistant.workflow.archive.archive import parse_language

    reference = archive.named(name)
    if not (version := reference.version(parse_language(language))):
        raise InputError(f"{name} is not in {language}, but in {', '.join(reference.languages)}.")
    archive.separate(reference, version)


@references.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("-o", "--output", required=True, type=options.PATH, help=".tmx, .xlsx, .csv or .tsv.")
@options.json_option
def export(names: tuple[str, ...], output: Path, as_json: bool) -> None:
    """Write the sure beads of these documents, or of all, to a TMX file or a table."""
    from assistant.workflow.archive import archive
    from assistant.workflow.archive.memory import export_references

    ids = [archive.named(name).id for name in names] or archive.find_ids(archive.Wanted())
    with progress_bar("Exporting") as progress:
        written = export_references(ids, output, progress)
    show([{"file": str(output), "exported": written}], as_json)


@references.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Take documents out of the library, with their units. Their files stay."""
    from assistant.workflow.archive import archive

    archive.remove([archive.named(name) for name in names])


def _show(ids: list[int], as_json: bool, changes: Mapping[int, str]) -> None:
    from assistant.workflow.archive.archive import read_references

    shown = read_references(ids if as_json else ids[-_MOST_SHOWN:])
    records = (_record(reference, changes.get(reference.id)) for reference in shown)
    if as_json:
        print_json(records)
        return
    rows = (each | {"sentences": [f"{n:,}" for n in each["sentences"]]} for each in records)
    print_table(rows, (*_COLUMNS, "change") if changes else _COLUMNS)
    if len(ids) > _MOST_SHOWN:
        tell(f"These are the last {_MOST_SHOWN} of {len(ids):,}. --json lists all.")


def _record(reference: Reference, change: str | None) -> dict[str, Any]:
    return {
        "document": reference.name,
        "symbol": reference.symbol or None,
        "title": reference.title,
        "date": reference.date or None,
        "languages": list(reference.languages),
        "files": [version.name for version in reference.versions],
        "sentences": [len(version.sentences) for version in reference.versions],
        "doubtful": reference.doubts,
    } | ({"change": change} if change else {})

"""`models`: the embedded engine's models, and the sentence encoder."""

from pathlib import Path
from typing import Any

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell


@click.group()
def models() -> None:
    """List, install and remove the embedded engine's models and the sentence encoder."""


@models.command("list")
@click.option("--from", "source", metavar="LANGUAGE", help="Only those from this language.")
@click.option("--to", "target", metavar="LANGUAGE", help="Only those into this language.")
@click.option("--all", "is_whole", is_flag=True, help="Every OPUS-MT model too.")
@options.json_option
def list_models(source: str | None, target: str | None, is_whole: bool, as_json: bool) -> None:
    """List the models, and which are installed. Those of a pair come best first."""
    from assistant.workflow.downloads import Model, listed

    # A program wants them all; a person could not read them all.
    found = listed(source, target, is_whole=is_whole or as_json)
    records: list[dict[str, Any]] = [
        {
            "name": model.name,
            "from": model.sources if isinstance(model, Model) else [],
            "to": model.targets if isinstance(model, Model) else [],
            "megabytes": model.megabytes,
            "installed": model.is_installed,
            "description": model.description,
        }
        for model in found
    ]
    if as_json:
        print_json(records)
    elif records:
        for record in records:
            record |= {side: " ".join(record[side]) for side in ("from", "to")}
        print_table(records, list(records[0]))
    if not records:
        tell("The catalogue has no such model. A Marian model can be installed from a folder.")
    elif not (source or target or is_whole or as_json):
        tell("OPUS-MT has models for hundreds of pairs. List them with --from, --to or --all.")


@models.command()
@click.argument("name")
@click.option("--folder", type=options.PATH, help="Take its files from here, with no connection.")
@click.option("--from", "sources", metavar="LANGUAGE", multiple=True, help="Of your own model.")
@click.option("--to", "targets", metavar="LANGUAGE", multiple=True, help="Of your own model.")
def install(
    name: str, folder: Path | None, sources: tuple[str, ...], targets: tuple[str, ...]
) -> None:
    """Install a model, so that using it needs no connection.

    With --folder, a NAME that the catalogue lacks names a Marian model of your own.
    """
    from assistant.workflow import downloads

    model = downloads.named(name, folder, sources, targets)
    if not model.is_installed or (folder and not model.repository):
        options.install(model, folder)
    tell(f"{model.name} is installed in {model.folder}.")


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an installed model. Projects and their drafts stay."""
    from assistant.workflow import downloads

    downloads.remove(model := downloads.named(name))
    tell(f"{model.name} is removed.")

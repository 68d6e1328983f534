"""`models`: the embedded engine's models, and the sentence encoder."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell
from assistant.model.errors import InputError


@click.group()
def models() -> None:
    """List and install the embedded engine's models and the sentence encoder."""


@models.command("list")
@options.json_option
def list_models(as_json: bool) -> None:
    """List the models, and which are installed."""
    from assistant.workflow.downloads import Model, all_downloads

    records = [
        {
            "name": model.name,
            "from": model.sources[0] if isinstance(model, Model) else None,
            "to": list(model.prompts) if isinstance(model, Model) else [],
            "megabytes": model.megabytes,
            "installed": model.is_installed,
            "description": model.description,
        }
        for model in all_downloads()
    ]
    if as_json:
        print_json(records)
    else:
        print_table(records, list(records[0]))


@models.command()
@click.argument("name")
@click.option("--folder", type=options.PATH, help="Take its files from here, with no connection.")
def install(name: str, folder: Path | None) -> None:
    """Install a model, so that using it needs no connection."""
    from assistant.workflow.downloads import all_downloads

    model = next((model for model in all_downloads() if model.name == name), None)
    if model is None:
        names = ", ".join(model.name for model in all_downloads())
        raise InputError(f"There is no model called “{name}”. The models are: {names}.")
    if not model.is_installed:
        options.install(model, folder)
    tell(f"{name} is installed in {model.folder}.")

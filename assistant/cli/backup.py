"""`backup` and `restore`: the whole library in one file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli import options
from assistant.cli.console import print_json, progress_bar, tell

if TYPE_CHECKING:
    from assistant.workflow.backup import Backup


@click.command()
@click.option("-o", "--output", type=options.PATH, required=True, help="As in monday.fwbackup.")
@options.json_option
def backup(output: Path, as_json: bool) -> None:
    """Copy the library into one file, even while a server or a window is using it."""
    from assistant.workflow.backup import back_up

    with progress_bar("Backing up") as progress:
        made = back_up(output, progress)
    if as_json:
        print_json([_record(output, made)])
    else:
        tell(f"The library ({made.size / 10**6:,.1f} MB) is backed up in {output}.")


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="For a server or a window to end.",
)
@options.json_option
def restore(file: Path, wait: int, as_json: bool) -> None:
    """Put a backup in the place of the library, which is set aside."""
    from assistant.workflow import backup

    with progress_bar("Restoring") as progress:
        restored, aside = backup.restore(file, progress, patience=wait)
    if as_json:
        print_json([_record(file, restored) | {"set_aside": aside and str(aside)}])
        return
    tell(f"The library is as it was on {restored.created.astimezone():%Y-%m-%d at %H:%M}.")
    if aside:
        tell(f"What it held until now is in {aside}. Delete that once all is well.")


def _record(file: Path, backup: "Backup") -> dict[str, object]:
    return {
        "file": str(file),
        "created": backup.created.isoformat(),
        "files": list(backup.files),
        "bytes": backup.size,
    }

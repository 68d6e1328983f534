"""The entry point: the command line, with the window behind it."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from assistant.cli.main import foreword
from assistant.cli.main import main as run_command
from assistant.cli.support import logged
from assistant.model.errors import InputError
from assistant.workflow.support import log
from assistant_resources import SAMPLE
from assistant_ui.support.probe import has_display, try_qt

RESTORING = "FOREWORD_RESTORING"  # by which a window hands a backup to the next


def main() -> None:
    logged(lambda: run_command(_open_window, check_window=try_qt), foreword)


def _open_window(paths: Sequence[Path]) -> int:
    if not has_display():
        command = os.environ.get("FOREWORD_COMMAND", "foreword")
        raise InputError(
            "There is no display, so the window cannot open. To translate the sample without it, "
            f"run: {command} translate {shlex.quote(_short(SAMPLE))} --to fr -o sample.fr.docx"
        )
    log.start("window")
    from assistant_ui.app import run  # Qt loads only for the window

    restoring = os.environ.pop(RESTORING, "")
    return run(paths, Path(restoring) if restoring else None)


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

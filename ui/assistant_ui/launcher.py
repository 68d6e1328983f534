"""The entry point: the command line, with the window behind it."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from assistant.cli.main import main as run_command
from assistant.model.errors import InputError
from assistant_resources import SAMPLE


def main() -> None:
    run_command(_open_window)


def _open_window(paths: Sequence[Path]) -> int:
    if not _has_display():
        command = os.environ.get("FOREWORD_COMMAND", "foreword")
        raise InputError(
            "There is no display, so the window cannot open. To translate the sample without it, "
            f"run: {command} translate {shlex.quote(_short(SAMPLE))} --to fr -o sample.fr.docx"
        )
    from assistant.workflow.presence import using_library
    from assistant_ui.app import run  # Qt loads only for the window

    with using_library():
        return run(paths)


def _has_display() -> bool:
    """Qt would abort without one, with a message for programmers."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

"""Finding the projects that a package or a return has to do with."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.model.errors import InputError
from assistant.store.project import EXTENSION, Project
from assistant.workflow import preferences


def around(*folders: Path) -> list[Path]:
    """The projects in these folders, then the recent ones."""
    near = (path for folder in folders for path in sorted(folder.glob(f"*{EXTENSION}")))
    return list({path.resolve(): path for path in (*near, *preferences.recent_projects())}.values())


def stating(name: str, projects: list[Path]) -> Iterator[tuple[Path, Any]]:
    """Those that can be read and have that preference, each with its value."""
    for path in projects:
        with suppress(InputError):
            yield path, Project.preference_of(path, name)


def with_identity(identity: str, projects: list[Path]) -> Path | None:
    return next((path for path, own in stating("identity", projects) if own == identity), None)


def latest_version(identity: str, projects: list[Path]) -> Path | None:
    """Of those that were made from it by updates."""
    later = {path: len(line) for path, line in stating("ancestors", projects) if identity in line}
    return max(later, key=later.__getitem__, default=None)

"""Writing several files into a folder: all of them, or none."""

import secrets
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path, PureWindowsPath

from assistant.model.errors import InputError
from assistant.store.files import write_file


def place_in(folder: Path, name: str) -> Path:
    """Projects travel between people, so a name in one is not trusted to stay inside."""
    path, strict = folder / name, PureWindowsPath(name)  # which parts names at either slash
    if strict.root or ".." in strict.parts or "\0" in name or folder not in path.parents:
        raise InputError(f"The project is damaged: “{name}” is not the name of a file in it.")
    return path


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """What else the folder holds stays. After a failure it is as it was, or is not there."""
    places = [place_in(folder, name) for name in files]
    scratch = (folder if folder.is_dir() else folder.parent) / f".{secrets.token_hex(8)}.part"
    place = folder
    try:
        with ExitStack() as undoing:
            scratch.mkdir()
            undoing.callback(_remove_unless_it_holds_old_files, scratch)
            for number, (place, data) in enumerate(zip(places, files.values(), strict=True)):
                _stage(scratch / f"{number}.new", data, place)
            for number, place in enumerate(places):
                _move_in(scratch / f"{number}.new", place, undoing)
            undoing.pop_all()
    except OSError as error:
        raise InputError(
            f"{place} cannot be written: {error.strerror}. Nothing was delivered. "
            "Close it in other programs, or choose another place."
        ) from error
    shutil.rmtree(scratch, ignore_errors=True)


def _stage(staged: Path, data: bytes, place: Path) -> None:
    if place.is_dir():
        raise InputError(f"{place} cannot be written: a folder has its name.")
    try:
        write_file(staged, data)
    except InputError as error:
        raise error.__cause__ or error from None  # to be told of under the file's own name


def _move_in(staged: Path, place: Path, undoing: ExitStack) -> None:
    for parent in reversed(place.parents):
        if not parent.is_dir():
            parent.mkdir()
            undoing.callback(parent.rmdir)
    if place.exists():
        undoing.callback(place.replace(staged.with_suffix(".old")).replace, place)
    undoing.callback(staged.replace(place).unlink)


def _remove_unless_it_holds_old_files(scratch: Path) -> None:
    with suppress(OSError):
        for staged in scratch.glob("*.new"):
            staged.unlink()
        scratch.rmdir()

"""Errands that read and write the files of the library's memories and termbases."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from assistant.model.errors import InputError
from assistant.store.files import replacing
from assistant.workflow.errands import Errand
from assistant.workflow.worker import Bench

Transfer = Callable[..., object]  # a module's function, which takes `progress` by name


def with_progress(transfer: Transfer, *arguments: object) -> Errand:
    return Errand(_transfer, transfer, *arguments)


class Export(Errand):
    """A killed process cannot tidy up, so it writes in a folder that this one removes."""

    def __init__(self, export: Transfer, what: object, path: Path) -> None:
        try:
            self._folder = tempfile.TemporaryDirectory(
                ".part", ".", path.parent, ignore_cleanup_errors=True
            )
        except OSError as error:
            raise InputError(f"{path.parent} cannot be written to: {error.strerror}.") from error
        super().__init__(_export, export, what, Path(self._folder.name, path.name), path)

    def stop(self) -> None:
        super().stop()
        self._folder.cleanup()


def _transfer(bench: Bench, transfer: Transfer, *arguments: object) -> object:
    return transfer(*arguments, progress=bench.report_progress)


def _export(bench: Bench, export: Transfer, what: object, scratch: Path, path: Path) -> object:
    tempfile.tempdir = str(scratch.parent)  # openpyxl keeps a sheet there until it is whole
    written = _transfer(bench, export, what, scratch)
    with replacing(path) as whole:
        scratch.replace(whole)
    return written

"""Long work on the library, each piece in a process of its own. Stopping one is always safe."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Self

from assistant.model.errors import InputError
from assistant.store.files import replacing
from assistant.workflow import exchange
from assistant.workflow.worker import Bench, Progress, Report, Task, Worker


class Errand:
    """Starts at once. Nothing here blocks."""

    def __init__(self, task: Task, *arguments: object) -> None:
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._worker = Worker()
        self._worker.submit(task, *arguments)

    @classmethod
    def calling(cls, function: Callable[[str], object], memory: str) -> Self:
        return cls(_call, function, memory)

    @classmethod
    def importing(cls, path: Path, memory: str, source: str | None, target: str | None) -> Self:
        """Its result is what was imported, or None if the table's languages must be given."""
        return cls(_import, path, memory, source, target)

    @classmethod
    def exporting(cls, memory: str, path: Path) -> Self:
        """A killed process cannot tidy up, so it writes in a folder that this one removes."""
        try:
            scratch = tempfile.TemporaryDirectory(
                ".part", ".", path.parent, ignore_cleanup_errors=True
            )
        except OSError as error:
            raise InputError(f"{path.parent} cannot be written to: {error.strerror}.") from error
        errand = cls(_export, memory, Path(scratch.name, path.name), path)
        errand._scratch = scratch
        return errand

    def poll(self) -> Report | None:
        """The latest news."""
        latest = None
        while report := self._worker.poll():
            latest = report
            if not isinstance(report, Progress):
                break
        return latest

    def stop(self) -> None:
        self._worker.stop()
        if self._scratch:
            self._scratch.cleanup()


def _call(bench: Bench, function: Callable[[str], object], memory: str) -> object:
    return function(memory)


def _import(
    bench: Bench, path: Path, memory: str, source: str | None, target: str | None
) -> exchange.Imported | None:
    try:
        return exchange.import_file(path, memory, source, target, bench.report_progress)
    except exchange.LanguagesMissing:
        return None


def _export(bench: Bench, memory: str, scratch: Path, path: Path) -> int:
    tempfile.tempdir = str(scratch.parent)  # openpyxl keeps a sheet there until it is whole
    written = exchange.export_memory(memory, scratch, progress=bench.report_progress)
    with replacing(path) as whole:
        scratch.replace(whole)
    return written

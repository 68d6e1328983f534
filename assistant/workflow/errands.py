"""Long work on the library, each piece in a process of its own. Stopping one is always safe."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from assistant.workflow import exchange
from assistant.workflow.worker import Bench, Progress, Report, Task, Worker


class Errand:
    """Starts at once. Nothing here blocks."""

    def __init__(self, task: Task, *arguments: object) -> None:
        self._worker = Worker()
        self._worker.submit(task, *arguments)

    @classmethod
    def calling(cls, function: Callable[..., object], *arguments: object) -> Self:
        return cls(_call, function, *arguments)

    @classmethod
    def importing(cls, path: Path, memory: str, source: str | None, target: str | None) -> Self:
        """Its result is what was imported, or None if the table's languages must be given."""
        return cls(_import, path, memory, source, target)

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


def _call(bench: Bench, function: Callable[..., object], *arguments: object) -> object:
    return function(*arguments)


def _import(
    bench: Bench, path: Path, memory: str, source: str | None, target: str | None
) -> exchange.Imported | None:
    try:
        return exchange.import_file(path, memory, source, target, bench.report_progress)
    except exchange.LanguagesMissing:
        return None

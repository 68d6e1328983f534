"""Long work on the library, each piece in a process of its own. Stopping one is always safe."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from assistant.model.errors import ForewordError
from assistant.workflow.worker import Bench, Died, Done, Failed, Progress, Report, Task, Worker

if TYPE_CHECKING:
    from assistant.workflow.exchange import Imported

_POLL_S = 0.05


class Errand:
    """Starts at once. Nothing here blocks."""

    def __init__(self, task: Task, *arguments: object) -> None:
        self._worker = Worker(gives_way=True)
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


def call_apart(
    is_cancelled: Callable[[], bool], function: Callable[..., object], *arguments: object
) -> Any:
    """For a thread of the window, which then only has to wait."""
    return wait_for(Errand.calling(function, *arguments), is_cancelled)


def wait_for(
    errand: Errand,
    is_cancelled: Callable[[], bool],
    follow: Callable[[Progress], object] = lambda progress: None,
) -> Any:
    try:
        while not (is_cancelled() or isinstance(report := errand.poll(), Done | Failed | Died)):
            if isinstance(report, Progress):
                follow(report)
            time.sleep(_POLL_S)
    finally:
        errand.stop()
    if is_cancelled():
        raise ForewordError
    if isinstance(report, Done):
        return report.result
    stopped = "The work stopped unexpectedly. The machine may be short of memory."
    raise ForewordError(report.message if isinstance(report, Failed) else stopped)


def _call(bench: Bench, function: Callable[..., object], *arguments: object) -> object:
    return function(*arguments)


def _import(
    bench: Bench, path: Path, memory: str, source: str | None, target: str | None
) -> "Imported | None":
    from assistant.workflow import exchange

    try:
        return exchange.import_file(path, memory, source, target, bench.report_progress)
    except exchange.LanguagesMissing:
        return None

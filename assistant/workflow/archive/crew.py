"""The reading and aligning of many documents, shared among the processor's cores."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from assistant.workflow.worker import follow_parent

_Result = TypeVar("_Result")

_WORTH_IT = 200  # files; starting a process takes as long as reading some dozens
_MOST_PROCESSES = 8


class Crew:
    """The window's worker may start no process, and so leaves a core to the translator."""

    def __init__(self, files: int, processes: int | None = None) -> None:
        size = processes or (min(os.cpu_count() or 1, _MOST_PROCESSES) if files >= _WORTH_IT else 1)
        self._pool, self._ahead = None, 2 * size
        if size > 1 and not multiprocessing.current_process().daemon:
            self._pool = ProcessPoolExecutor(
                size, multiprocessing.get_context("spawn"), follow_parent
            )

    def map(
        self, work: Callable[..., _Result], jobs: Iterable[tuple[Any, ...]]
    ) -> Iterator[_Result]:
        """In order, and only a few jobs ahead. If a process dies, this one does the rest."""
        waiting: deque[tuple[tuple[Any, ...], Future[_Result] | None]] = deque()
        for job in jobs:
            waiting.append((job, self._submit(work, job)))
            if len(waiting) > (self._ahead if self._pool else 0):
                yield _result(work, *waiting.popleft())
        while waiting:
            yield _result(work, *waiting.popleft())

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _submit(self, work: Callable[..., _Result], job: tuple[Any, ...]) -> Future[_Result] | None:
        try:
            return self._pool.submit(work, *job) if self._pool else None
        except BrokenProcessPool:
            return None


def _result(
    work: Callable[..., _Result], job: tuple[Any, ...], future: Future[_Result] | None
) -> _Result:
    try:
        return future.result() if future else work(*job)
    except BrokenProcessPool:
        return work(*job)

"""A process for heavy work, so that the window never waits and a crash there loses nothing."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from assistant.model.errors import ForewordError

Task = Callable[..., Any]  # a module's function; it gets the worker's Bench first


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Done:
    result: Any


@dataclass(frozen=True, slots=True)
class Failed:
    message: str


@dataclass(frozen=True, slots=True)
class Died:
    """The process is gone, and with it what was on its bench."""


Report = Progress | Done | Failed | Died


class Bench:
    """What a task has to work with, inside the worker."""

    def __init__(self, tasks: Connection, reports: Connection) -> None:
        self.kept: Any = None  # lasts from task to task
        self._tasks, self._reports = tasks, reports

    def is_next_waiting(self) -> bool:
        return self._tasks.poll()

    def report_progress(self, done: int, total: int) -> None:
        self._reports.send(Progress(done, total))


class Worker:
    """Runs one task at a time. Nothing here blocks."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a process that runs Qt is unsafe
        receiver, self._tasks = context.Pipe(duplex=False)
        self._reports, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(receiver, sender), daemon=True)
        self._process.start()
        receiver.close()
        sender.close()
        self._sending: threading.Thread | None = None

    def submit(self, task: Task, *arguments: object) -> None:
        """It waits for the earlier ones, which may look whether it does."""
        earlier = self._sending

        def send() -> None:
            if earlier:
                earlier.join()
            with suppress(OSError):  # the process is gone, as `poll` will say
                self._tasks.send((task, arguments))

        self._sending = threading.Thread(target=send, daemon=True)
        self._sending.start()

    def poll(self) -> Report | None:
        try:
            report: Report | None = self._reports.recv() if self._reports.poll() else None
        except (EOFError, OSError):
            return Died()
        return report

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        if self._sending:
            self._sending.join()
        self._tasks.close()
        self._reports.close()


def follow_parent() -> None:
    """Makes this process end when the one that started it does, and not before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _serve(tasks: Connection, reports: Connection) -> None:
    follow_parent()
    bench = Bench(tasks, reports)
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            reports.send(_perform(bench, *tasks.recv()))


def _perform(bench: Bench, task: Task, arguments: tuple[object, ...]) -> Done | Failed:
    try:
        return Done(task(bench, *arguments))
    except ForewordError as error:
        return Failed(str(error))
    except Exception as error:
        traceback.print_exc()
        return Failed(f"The work stopped on an unexpected fault: {error!r}.")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

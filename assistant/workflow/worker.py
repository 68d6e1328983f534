"""A process for heavy work, so that the window never waits and a crash there loses nothing."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from assistant.model.errors import ForewordError
from assistant.model.remote import Away
from assistant.workflow.support import log

Task = Callable[..., Any]  # a module's function; it gets the worker's Bench first

_NICER = 15
_DYING_S = 0.05  # between its pipes closing and its exit status being there
_SET_INFORMATION = 0x200  # the right that Windows asks for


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
    away_for: float | None = None  # seconds, at the least, if it is an engine that may be back
    trace: str = ""  # of a fault that nothing foresaw


@dataclass(frozen=True, slots=True)
class Died:
    """The process is gone, and with it what was on its bench."""


@dataclass(frozen=True, slots=True)
class Asked:
    """The task waits for a `reply`."""

    question: Any


Report = Progress | Asked | Done | Failed | Died


class Bench:
    """What a task has to work with, inside the worker."""

    def __init__(self, tasks: Connection, reports: Connection) -> None:
        self.kept: Any = None  # lasts from task to task
        self._tasks, self._reports = tasks, reports

    def is_next_waiting(self) -> bool:
        return self._tasks.poll()

    def report_progress(self, done: int, total: int) -> None:
        self._reports.send(Progress(done, total))

    def ask(self, question: object) -> Any:
        """Only where no further task is submitted until this one is done."""
        self._reports.send(Asked(question))
        (reply,) = self._tasks.recv()
        if isinstance(reply, ForewordError):
            raise reply
        return reply


class Worker:
    """Runs one task at a time."""

    def __init__(self, *, gives_way: bool = False, by: int = _NICER) -> None:
        """One that `gives_way` leaves the processor to the window, and to what a key waits for."""
        context = multiprocessing.get_context("spawn")  # forking a process that runs Qt is unsafe
        receiver, self._tasks = context.Pipe(duplex=False)
        self._reports, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(receiver, sender), daemon=True)
        self._process.start()
        if gives_way and self._process.pid:
            _lower_priority(self._process.pid, by)
        receiver.close()
        sender.close()
        self._is_over = False  # as far as the log is concerned
        self._unsent: SimpleQueue[object] = SimpleQueue()
        self._sending = threading.Thread(target=self._send, daemon=True)
        self._sending.start()

    def submit(self, task: Task, *arguments: object) -> None:
        """It waits for the earlier ones, which may look whether it does."""
        self._unsent.put((task, arguments))

    def reply(self, reply: object) -> None:
        """An error is raised in the task that asked."""
        self._unsent.put((reply,))

    def poll(self) -> Report | None:
        try:
            report: Report | None = self._reports.recv() if self._reports.poll() else None
        except (EOFError, OSError):
            self._note_death()
            return Died()
        if isinstance(report, Failed) and report.trace:
            log.announce(report.trace)
        return report

    def wait(self) -> Report:
        """The one call that blocks: for a thread that has nothing else to do."""
        with suppress(OSError):
            self._reports.poll(None)
        return self.poll() or Died()

    def kill(self) -> None:
        """Any thread may. One that waits is told of a death."""
        self._is_over = True
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.join()
        self._unsent.put(None)
        self._sending.join()
        self._tasks.close()
        self._reports.close()

    def _note_death(self) -> None:
        if not self._is_over:
            self._is_over = True
            self._process.join(_DYING_S)
            log.note("A worker DIED", process=self._process.pid, status=self._process.exitcode)
            log.note_crashes()

    def _send(self) -> None:
        with suppress(OSError):  # the process is gone, as `poll` will say
            while order := self._unsent.get():
                self._tasks.send(order)


def follow_parent() -> None:
    """Makes this process end when the one that started it does, and not before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is the parent's to handle
    log.follow()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _lower_priority(pid: int, by: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            system = ctypes.windll.kernel32
            process = system.OpenProcess(_SET_INFORMATION, False, pid)
            classes = subprocess.BELOW_NORMAL_PRIORITY_CLASS, subprocess.IDLE_PRIORITY_CLASS
            system.SetPriorityClass(process, classes[by > _NICER])
            system.CloseHandle(process)
        else:
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + by)


def _serve(tasks: Connection, reports: Connection) -> None:
    follow_parent()
    bench = Bench(tasks, reports)
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            try:
                reports.send(_perform(bench, *tasks.recv()))
            except (EOFError, OSError):
                raise
            except Exception as error:  # a task or a result that cannot cross
                reports.send(Failed(log.report(error), trace=log.trace_of(error)))


def _perform(bench: Bench, task: Task, arguments: tuple[object, ...]) -> Done | Failed:
    try:
        return Done(task(bench, *arguments))
    except ForewordError as error:
        log.note_error("Refused", error)
        return Failed(str(error), error.seconds if isinstance(error, Away) else None)
    except Exception as error:
        return Failed(log.report(error), trace=log.trace_of(error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

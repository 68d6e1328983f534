"""The life of a job's worker process: its state, its reports, and its deaths."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from assistant.mt.catalogue import find_model
from assistant.workflow import tasks
from assistant.workflow.job import Change, Job
from assistant.workflow.worker import Died, Done, Failed, Progress, Task, Worker

_MAX_RESTARTS = 3


class State(Enum):
    NO_ENGINE = auto()  # the pair has no model, or the user wants none
    NOT_INSTALLED = auto()  # call `install`
    INSTALLING = auto()
    LOADING = auto()
    DRAFTING = auto()
    IDLE = auto()
    WITHHELD = auto()  # the text may not go to the engine, or not yet; `objection` says why
    AWAY = auto()  # `problem` says why; it is tried again by itself
    FAILED = auto()  # `problem` says why; `restart` tries again


class Runner(ABC):
    def __init__(self, job: Job) -> None:
        self._job = job
        self._worker: Worker | None = None
        self._on_done: Callable[[Any], Change] | None = None
        self._is_loaded = False
        self._deaths = 0
        self.state = State.NO_ENGINE
        self.problem = ""
        self.progress = Progress(0, 0)  # bytes while installing, segments while drafting

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def _do_without(self, problem: str, seconds: float) -> None:
        """The engine is away."""

    def install(self, folder: Path | None = None) -> None:
        """Downloads the job's model, or takes it from a folder. `restart` cancels."""
        self.close()
        self.state, self.progress = State.INSTALLING, Progress(0, 0)
        self._run(self._installed, tasks.install, find_model(self._job.engine), folder)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._on_done = None
        self.problem, self._is_loaded = "", False

    def _collect(self) -> Change:
        change = Change()
        while self._worker and (report := self._worker.poll()):
            match report:
                case Progress():
                    self.progress = report
                case Done(result) if self._on_done:
                    on_done, self._on_done = self._on_done, None
                    change |= on_done(result)
                case Failed(message, seconds) if seconds is not None:
                    self._do_without(message, seconds)
                case Failed(message):
                    self._fail(message)
                case Died():
                    self._revive()
        return change

    def _run(self, on_done: Callable[[Any], Change], task: Task, *arguments: object) -> None:
        self._worker = self._worker or Worker(gives_way=True)
        self._on_done = on_done
        self._worker.submit(task, *arguments)

    def _installed(self, _: None) -> Change:
        self.restart()  # a fresh process gives back the memory that conversion took
        return Change()

    def _fail(self, message: str) -> None:
        self.close()
        self.state, self.problem = State.FAILED, message

    def _revive(self) -> None:
        self._deaths += 1
        if self.state is State.INSTALLING or self._deaths > _MAX_RESTARTS:
            self._deaths = 0
            self._fail("The engine stopped unexpectedly. The machine may be short of memory.")
        else:
            self.restart()

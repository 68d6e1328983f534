"""The life of a job's worker process: its state, its reports, and its deaths."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from assistant.model.errors import EngineError
from assistant.model.typography import Typography
from assistant.mt.catalogue import find_model
from assistant.workflow import tasks
from assistant.workflow.downloads import Choices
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
        self.problem = ""  # while installing, why an earlier model was given up
        self.installing = ""  # the name of the model, or of its folder
        self.progress = Progress(0, 0)  # bytes while installing, segments while drafting

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def _do_without(self, problem: str, seconds: float) -> None:
        """The engine is away."""

    @abstractmethod
    def draft_with(self, engine: str, typography: Typography) -> None: ...

    def install(self, folder: Path | None = None) -> None:
        """Downloads the job's model or the next best, or takes a folder's. `restart` cancels."""
        self.close()
        self.state, self.progress = State.INSTALLING, Progress(0, 0)
        if folder:
            self.installing = folder.name
            self._run(self._installed, tasks.install_folder, folder, self._job.languages)
        elif model := find_model(self._job.engine):
            self._download(Choices(model, self._job.languages))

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

    def _download(self, choices: Choices) -> None:
        def ended(result: str | EngineError) -> Change:
            if isinstance(result, str):
                return self._installed(result)
            try:
                self.problem = choices.go_on(result)
                self._download(choices)
            except EngineError as error:
                self._fail(str(error))
            return Change()

        self.installing, self.progress = choices.model.name, Progress(0, 0)
        self._run(ended, tasks.download, choices.model)

    def _installed(self, name: str) -> Change:
        if name != self._job.engine:
            self.draft_with(name, self._job.typography)
            return self._job.everything()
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

"""An engine in a process of its own, so that a key never waits for a batch of drafts."""

from collections import deque
from typing import NamedTuple

from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.typography import Typography
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Interrupted, Request
from assistant.mt.engines import open_engine
from assistant.workflow.predicting.setting import Setting
from assistant.workflow.worker import Bench, Done, Failed, Worker

__all__ = ["PredictingProcess", "Request"]

_MAX_RESTARTS = 3

_Recipe = tuple[str, LanguagePair, Typography]


class Reply(NamedTuple):
    request: Request
    drafts: list[Draft]


class PredictingProcess:
    """It starts when first asked. A request interrupts those before it. Nothing here blocks."""

    def __init__(self) -> None:
        self.problem = ""  # why it has given up; clear it to try again
        self._worker: Worker | None = None
        self._asked: deque[tuple[_Recipe, Request]] = deque()
        self._deaths = 0

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    @property
    def is_busy(self) -> bool:
        return bool(self._asked)

    def ask(self, setting: Setting, request: Request) -> None:
        self._submit((setting.engine, setting.languages, setting.typography), request)

    def poll(self) -> Reply | None:
        while self._worker and self._asked and (report := self._worker.poll()):
            match report:
                case Done(drafts):
                    self._deaths, (_, request) = 0, self._asked.popleft()
                    if drafts:
                        return Reply(request, drafts)
                case Failed(message):
                    self._stop(message)
                case _:
                    self._revive()
        return None

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None
        self._asked.clear()

    def _submit(self, recipe: _Recipe, request: Request) -> None:
        is_asked = self._asked and self._asked[-1] == (recipe, request)
        if not (is_asked or self.problem):
            self._worker = self._worker or Worker()
            self._asked.append((recipe, request))
            self._worker.submit(_answer, recipe, request)

    def _revive(self) -> None:
        latest = self._asked[-1]
        self._deaths += 1
        if self._deaths > _MAX_RESTARTS:
            self._stop("It stopped unexpectedly. The machine may be short of memory.")
        else:
            self.close()
            self._submit(*latest)

    def _stop(self, problem: str) -> None:
        self.close()
        self.problem = problem


def _answer(bench: Bench, recipe: _Recipe, request: Request) -> list[Draft]:
    if not bench.kept or bench.kept[0] != recipe:
        name, languages, typography = recipe
        engine = open_engine(name, languages, threads=1, is_outdated=bench.is_next_waiting)
        bench.kept = recipe, Drafter(engine, languages, typography)
    drafter: Drafter = bench.kept[1]
    try:
        return [] if bench.is_next_waiting() else drafter.continuations(request)
    except Interrupted:
        return []

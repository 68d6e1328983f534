"""Keeps what is learned from the library up to date while a project is open."""

import time
from contextlib import suppress

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant.store.library import Library
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.worker import Done, Progress

_PAUSE = 20  # seconds that the engine must have rested, since training drafts much itself
_INTERVAL = 300


class Retraining:
    """A failure is left unsaid: what was learned before goes on, and a command would name it."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._errand: Errand | None = None
        self._due_at = time.monotonic() + _PAUSE
        self._has_lexicon = False

    def poll(self, *, is_planned: bool, is_idle: bool) -> bool:
        """Whether something new has been learned that changes risks and questions."""
        now = time.monotonic()
        if self._errand:
            report = self._errand.poll()
            if report and not isinstance(report, Progress):
                self.stop()
                return isinstance(report, Done) and bool(report.result)
        elif is_planned and not self._has_lexicon:
            self._has_lexicon = True
            with suppress(ForewordError):
                self._learn_lexicon()
        elif not is_idle:
            self._due_at = max(self._due_at, now + _PAUSE)
        elif now >= self._due_at:
            self._due_at = now + _INTERVAL
            with suppress(ForewordError):
                self._learn_difficulty()
        return False

    def look_again(self) -> None:
        """The library has changed."""
        self._has_lexicon, self._due_at = False, 0

    def stop(self) -> None:
        if self._errand:
            self._errand.stop()
        self._errand = None

    def _learn_lexicon(self) -> None:
        from assistant.memory.lexicons import is_current, is_usable  # slow to load

        languages = self._job.languages
        with Library.open() as library:
            if not (is_current(library, languages) or is_usable(library, languages)):
                self._errand = Errand.calling(_learn, languages)

    def _learn_difficulty(self) -> None:
        from assistant.workflow.difficulty import difficulty

        if not self._job.assignment and difficulty.is_due(self._job.languages, self._job.engine):
            self._errand = difficulty.start_training(self._job.languages, self._job.engine)


def _learn(languages: LanguagePair) -> bool:
    from assistant.memory.lexicons import learn

    with Library.open() as library:
        learn(library, languages)
    return True

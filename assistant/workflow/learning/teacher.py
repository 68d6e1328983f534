"""The part of the background work that takes a project's lessons to the learner."""

import threading
from collections.abc import Mapping
from functools import partial

from assistant.model.errors import ForewordError
from assistant.model.learning import Lesson
from assistant.model.question import Question
from assistant.workflow.job import Change, Job
from assistant.workflow.learning import tasks
from assistant.workflow.learning.learning import Report, Teaching, remaining
from assistant.workflow.planning import Planning
from assistant.workflow.runner import Runner


class Teacher(Runner):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._planning, self._teaching = Planning(job), Teaching(job)
        self._has_engine = False  # without one, the worker still finds matches
        self.learning_problem = ""

    @property
    def corrected(self) -> list[Question]:
        """The open questions about what was corrected twice."""
        return self._planning.corrected

    def relearn(self) -> None:
        """Tell it when a rule has been edited or dropped."""
        self._teaching.ask_again()

    def _teach(self, lessons: Mapping[str, Lesson | None], *, is_new: bool) -> bool:
        if lessons:
            noted = partial(self._reported, is_new=is_new)
            self._run(noted, tasks.teach, lessons, self._has_engine)
        return bool(lessons)

    def _check(self) -> bool:
        if (claims := self._teaching.take_claims()) is not None:
            self._run(partial(self._reported, is_new=False), tasks.check, claims)
        return claims is not None

    def _reported(self, report: Report, *, is_new: bool) -> Change:
        self._teaching.note(report, is_new=is_new)
        self.learning_problem = report.problem
        if report.problem:
            return Change(questions=True)
        return self._planning.take_corrected(remaining(self._job, report.questions))

    def _withdraw(self) -> None:
        """On a thread that ends only when it is done: there may be no worker, nor soon a window."""
        job = self._job
        names = [*map(job.unit_name, job.ever_confirmed), *job.left_units]

        def take_back() -> None:
            from assistant.workflow.learning.withdrawal import withdraw

            try:
                withdraw(job.languages, job.path, names, had_units=job.sharing.confidential)
            except ForewordError as error:  # the worker tries again at each opening
                self.learning_problem = str(error)

        if names:
            threading.Thread(target=take_back, name="withdrawal").start()

"""Learning from a whole project at one go, as the window does bit by bit."""

from collections.abc import Mapping
from contextlib import closing
from functools import cache
from typing import NamedTuple

from assistant.model.errors import InputError
from assistant.model.learning import Lesson
from assistant.model.question import Question
from assistant.mt.catalogue import find_model
from assistant.workflow.desk import desk_for
from assistant.workflow.job import Job
from assistant.workflow.learning.learning import Report, claim, lesson, remaining, scope_of
from assistant.workflow.learning.register import Register
from assistant.workflow.lookups import Progress
from assistant.workflow.orders import Brief


class Outcome(NamedTuple):
    learned: int
    unlearned: int
    known: int  # it had them already
    questions: list[Question]  # about what was corrected twice


def learn(job: Job, progress: Progress) -> Outcome:
    """The engine takes part if it is installed, and is loaded only if there is something new."""

    def learner(lessons: Mapping[str, Lesson | None]) -> None:
        desk().learn(lessons)

    if not job.sharing.adapts:
        raise InputError(f"{job.name} is set not to learn. Change that in its settings.")
    brief, model = Brief.of(job), find_model(job.engine)
    desk = cache(lambda: desk_for(brief))
    keys = {job.unit_name(key): key for key in sorted(job.ever_confirmed)}
    claims = {name: claim(job, key) for name, key in keys.items()}
    with closing(
        Register(brief.open_sources, job.languages, scope_of(job), adapts=True)
    ) as register:
        wanted = (report := _sound(register.check(claims))).wanted
        for done, name in enumerate(wanted):
            progress(done, len(wanted))
            taught = {name: lesson(job, keys[name])}
            report = _sound(
                register.teach(taught, learner if model and model.is_installed else None)
            )
    learned = sum(claims[name] is not None for name in wanted)
    known = sum(map(bool, claims.values())) - learned
    questions = filter(job.is_open, remaining(job, report.questions))
    return Outcome(learned, len(wanted) - learned, known, list(questions))


def _sound(report: Report) -> Report:
    if report.problem:
        raise InputError(report.problem)
    return report

"""Checks on a thread, and what the user does with a finding."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from assistant.model.errors import ForewordError
from assistant.model.finding import Finding
from assistant.workflow.checking.checking import Progress, checker
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.latest import Latest

_Result = TypeVar("_Result")


class Checking(Latest):
    """Work that is dropped stops at its next report of progress."""

    progressed = Signal(int, int)

    def __init__(self, parent: QObject, live: LiveJob) -> None:
        super().__init__(parent)
        self.failed.connect(live.refused)
        live.changed.connect(self._follow)

    def check(self, work: Callable[[Progress], _Result], done: Callable[[_Result], object]) -> None:
        self.drop()
        ticket = self._latest + 1

        def report(count: int, total: int) -> None:
            if ticket != self._latest:
                raise ForewordError
            self.progressed.emit(count, total)

        self.run(partial(work, report), done)

    def _follow(self, change: Change) -> None:
        if change.reshaped:
            self.drop()


def until_cancelled(
    work: Callable[[Progress], _Result], is_cancelled: Callable[[], bool]
) -> _Result:
    def report(count: int, total: int) -> None:
        if is_cancelled():
            raise ForewordError

    return work(report)


def fix(live: LiveJob, finding: Finding) -> None:
    live.do(lambda: checker(live.job).fix(finding))


def ignore(live: LiveJob, finding: Finding, *, always: bool = False) -> None:
    if live.do(lambda: checker(live.job).ignored.add(finding, always=always)):
        repaint(live, None if always else finding.segment)


def restore(live: LiveJob, finding: Finding) -> None:
    if live.do(lambda: checker(live.job).ignored.remove(finding)):
        repaint(live)


def repaint(live: LiveJob, number: int | None = None) -> None:
    """The text is as it was, so the engine and the memories need not hear of it."""
    live.changed.emit(Change(frozenset([number]) if number else live.job.everything().segments))

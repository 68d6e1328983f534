"""The findings of a whole project, kept up to date while they are in view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.finding import Finding
from assistant.workflow.checking.checking import Progress, checker
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings.work import Checking

_SETTLING_MS = 30
_ABOUT_OTHERS = ("inconsistency", "same translation")


class Ledger(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, live: LiveJob) -> None:
        super().__init__(parent)
        self._job, self._checker = live.job, checker(live.job)
        self.open: list[Finding] = []
        self.ignored: list[Finding] = []
        self.is_known = False  # whether the whole project has been checked
        self.work = Checking(self, live)
        self._seen = list(self._job.segments)
        self._state: object = None
        self._due: set[int] = set()
        self._taken: set[int] = set()  # from those, by the work in hand
        self._so_far: list[Finding] = []  # which a check of the whole project adds to
        self._shown_so_far = 0
        self._is_watching = False
        self.work.progressed.connect(self._show_so_far)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._timer.timeout.connect(self._update)
        live.changed.connect(self._follow)

    def watch(self, is_watching: bool) -> None:
        self._is_watching = is_watching
        if is_watching:
            self._update()
        else:
            self._timer.stop()
            self._due |= self._taken if self.work.is_busy else set()
            self.work.drop()

    def start_afresh(self) -> None:
        self.work.drop()
        self.open, self.ignored, self.is_known = [], [], False
        self.changed.emit()
        self._update()

    def _follow(self, change: Change) -> None:
        if change.reshaped:
            self.start_afresh()
            return
        # Told of every segment, but of no question or term, only what is ignored has changed.
        is_repainting = len(change.segments) == len(self._job.segments) > 1 and not change.questions
        if is_repainting and self._seen == self._job.segments:
            self._sort_out([*self.open, *self.ignored])
        else:
            self._due |= change.segments
        if self._is_watching:
            self._timer.start()

    def _update(self) -> None:
        if self.work.is_busy or not self._is_watching:
            return
        levels, due = self._checker.levels, None
        if self.is_known and levels == self._state:
            if not self._due:
                return
            twins = (f.segment for f in (*self.open, *self.ignored) if f.check in _ABOUT_OTHERS)
            due = self._due.union(twins)
        else:
            self.is_known = False
        self._due, self._state, self._seen = set(), levels, list(self._job.segments)
        self._taken = due or set()
        self._so_far, self._shown_so_far = [], 0
        self.work.check(partial(self._sweep, due, self._so_far), partial(self._take, due))

    def _show_so_far(self) -> None:
        """Only as they double, or the list would never keep still."""
        if self.work.is_busy and len(found := self._so_far[:]) > 2 * self._shown_so_far:
            self._shown_so_far = len(found)
            self._sort_out(found)

    def _sweep(
        self, due: set[int] | None, so_far: list[Finding], progress: Progress
    ) -> tuple[set[int], list[Finding]]:
        if due is None:
            so_far.extend(self._checker.sweep(None, progress))
            return set(), so_far
        sources = {self._job.segment(number).source.plain for number in due}
        due = {s.number for s in self._job.segments if s.source.plain in sources}
        return due, list(self._checker.sweep(None, progress, sorted(due)))

    def _take(self, due: set[int] | None, result: tuple[set[int], list[Finding]]) -> None:
        checked, found = result
        kept = (
            []
            if due is None
            else [f for f in (*self.open, *self.ignored) if f.segment not in checked]
        )
        self.is_known = True
        self._sort_out([*kept, *found])
        self._update()

    def _sort_out(self, findings: Sequence[Finding]) -> None:
        self.open, self.ignored = self._checker.ignored.parted(
            sorted(findings, key=lambda f: f.segment)
        )
        self.changed.emit()

"""What is left to do, kept up to date while Deliver is in view."""

from PySide6.QtCore import QObject, QTimer

from assistant.workflow import delivery
from assistant.workflow.background import State
from assistant.workflow.checking.checking import checker
from assistant.workflow.delivery import Readiness
from assistant_ui.deliver.summary import Summary
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings.work import Checking
from assistant_ui.wording import counted

_MOST_TOLD = 5
_REFRESH_MS = 500  # counting a long project for every batch of drafts would be felt


class LastLook(QObject):
    def __init__(self, live: LiveJob, summary: Summary) -> None:
        super().__init__(summary)
        self._live, self._summary = live, summary
        self._checks = Checking(self, live)
        self._serious: list[int] | None = None  # None until the checks have run
        self._is_checked = False  # whether nothing has changed since
        self._is_shown = False
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        live.changed.connect(self._outdate)
        live.engine_changed.connect(self._refresh_soon)

    def start(self) -> None:
        self._checks.drop()
        self._serious, self._is_checked, self._is_shown = None, False, True
        self._refresh()

    def stop(self) -> None:
        self._is_shown = False
        self._timer.stop()
        self._checks.drop()

    def close_down(self) -> None:
        self._checks.close()

    def take_serious(self) -> list[int] | None:
        """None if they are not known. The caller then checks, so the check in hand is dropped."""
        if self._serious is not None and self._is_checked and not self._checks.is_busy:
            return self._serious
        self._checks.drop()
        self._is_checked = False
        return None

    def warnings(self, serious: list[int]) -> list[str]:
        """What to say before the file leaves, given the segments with serious findings."""
        self._serious, self._is_checked = serious, True
        tr, ready = self.tr, self._refresh()
        counts = (
            (
                self._serious,
                tr("{} segment has a serious finding. The Review step lists it."),
                tr("{} segments have serious findings. The Review step lists them."),
            ),
            (
                ready.unconfirmed,
                tr("{} segment is not confirmed, and will be delivered as it stands."),
                tr("{} segments are not confirmed, and will be delivered as they stand."),
            ),
            (
                ready.untranslated,
                tr("{} segment is untranslated, and will stay in the source language."),
                tr("{} segments are untranslated, and will stay in the source language."),
            ),
        )
        warnings = [counted(len(numbers), one, many) for numbers, one, many in counts if numbers]
        warnings += filter(None, [self._engine_work(ready)])
        told = [notice.message for notice in ready.disclosures]
        if len(told) > _MOST_TOLD:
            more = tr("The page lists {} more notices of comments, tracked changes or hidden text.")
            told[_MOST_TOLD - 1 :] = [more.format(len(told) - _MOST_TOLD + 1)]
        return warnings + told

    def _outdate(self) -> None:
        self._is_checked = False
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self._is_shown and not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> Readiness:
        ready = delivery.readiness(self._live.job)
        self._summary.describe(ready, self._engine_work(ready), self._serious)
        if not (self._is_checked or self._checks.is_busy):
            self._is_checked = True
            self._checks.check(checker(self._live.job).serious, self._count_serious)
        return ready

    def _count_serious(self, numbers: list[int]) -> None:
        self._serious = numbers
        self._refresh()

    def _engine_work(self, ready: Readiness) -> str:
        is_working = self._live.background.state in (State.LOADING, State.DRAFTING)
        if not ready.outdated:
            return (
                self.tr("The engine is still drafting.")
                if is_working and ready.untranslated
                else ""
            )
        if is_working:
            one, many = (
                self.tr("{} draft is still being redone."),
                self.tr("{} drafts are still being redone."),
            )
        else:
            one = self.tr(
                "{} draft is older than your answers or settings, and no engine is running."
            )
            many = self.tr(
                "{} drafts are older than your answers or settings, and no engine is running."
            )
        return counted(len(ready.outdated), one, many)

"""Keeps the replicas in step behind the window: briefly on a thread, or else in a process."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from assistant.model.remote import Away
from assistant.workflow.sharing.glance import Glance, glance
from assistant_ui.sharing.afar import Afar

if TYPE_CHECKING:
    from assistant.workflow.errands import Errand
    from assistant.workflow.sharing.syncing import Synced

_LOOK_MS = 2000  # between looks at the outbox, which is sent as soon as it holds anything
_SYNC_MS = 20_000  # between questions to a server that had nothing, or did not answer
_POLL_MS = 150


class Keeper(QObject):
    changed = Signal()  # what it has to say
    filled = Signal()  # replicas have changed a lot

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.glance = Glance()
        self.synced: Synced | None = None  # by the last sync
        self.fault = ""  # that kept it from syncing at all
        self.percent: int | None = None  # while a long one is under way
        self._due, self._is_asked = QDeadlineTimer(0), False
        self._errand: Errand | None = None
        self._work = Afar(self)
        self._work.failed.connect(self._fail)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._look)
        self._timer.start(_LOOK_MS)

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy or self._errand is not None or self._is_asked

    @property
    def problems(self) -> list[str]:
        failed = self.synced.problems if self.synced and self._has_replicas else ()
        told = (self.fault, *map(str, failed), *map(str, () if failed else self.glance.failures))
        return list(filter(None, dict.fromkeys(told)))

    @property
    def is_away(self) -> bool:
        if self.synced and self.synced.problems and self._has_replicas:
            return self.synced.is_away
        return any(isinstance(failure, Away) for failure in self.glance.failures)

    def sync_now(self) -> None:
        """It offers again what was refused, too."""
        self._is_asked = True
        self.changed.emit()
        if not self._work.is_busy and not self._errand:
            self._look()

    def close(self) -> None:
        """What is cut short is taken up at the next start."""
        self._timer.stop()
        self._work.drop()
        if self._errand:
            self._errand.stop()

    @property
    def _has_replicas(self) -> bool:
        return bool(self.glance.subscriptions) or self.glance.is_awaiting

    @property
    def _has_failed(self) -> bool:
        return bool(self.fault or (self.synced and self.synced.problems))

    def _look(self) -> None:
        self._timer.stop()
        if self._errand:
            self._poll(self._errand)
            return
        is_due, is_asked = self._due.hasExpired(), self._is_asked
        work = partial(glance, is_due or is_asked, sends=not self._has_failed, retries=is_asked)
        self._is_asked = False
        self._work.run(work, self._take)

    def _take(self, found: "tuple[Glance, Synced | None]") -> None:
        self.glance, synced = found
        self.fault = ""
        if synced:
            self.synced = synced
            self._due.setRemainingTime(_SYNC_MS)
        if synced and synced.is_cut_short:
            from assistant.workflow.sharing.syncing import start_syncing

            self._errand, self.percent = start_syncing(), 0
        self._go_on()

    def _poll(self, errand: "Errand") -> None:
        from assistant.workflow.worker import Done, Failed, Progress

        match report := errand.poll():
            case None:
                pass
            case Progress(done, total):
                self.percent = 100 * done // max(total, 1)
            case _:
                errand.stop()
                self._errand = self.percent = None
                self._due.setRemainingTime(_SYNC_MS)
                self.filled.emit()
                if isinstance(report, Done):
                    self.synced = report.result
                    self._look()
                else:
                    stopped = self.tr("The sync stopped unexpectedly. It will be tried again.")
                    self._fail(report.message if isinstance(report, Failed) else stopped)
                return
        self._go_on()

    def _fail(self, message: str) -> None:
        self.fault = message
        self._go_on()

    def _go_on(self) -> None:
        is_shared = (self.glance.subscriptions or self.glance.archives) and not self.fault
        pause = _LOOK_MS if is_shared else _SYNC_MS
        self._timer.start(_POLL_MS if self._errand else 0 if self._is_asked else pause)
        self.changed.emit()

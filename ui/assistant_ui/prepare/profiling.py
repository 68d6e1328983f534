"""A difficulty profile made in a process of its own."""

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.difficulty_profile import DifficultyProfile
from assistant.workflow.difficulty.profile import start_profile
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.worker import Died, Done, Failed

_POLL_MS = 100


class Profiling(QObject):
    finished = Signal(DifficultyProfile)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._errand: Errand | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return self._errand is not None

    def start(self, job: Job) -> None:
        self.stop()
        self._errand = start_profile(job)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._errand:
            self._errand.stop()
        self._errand = None

    def _poll(self) -> None:
        if report := self._errand and self._errand.poll():
            self.stop()
        match report:
            case Done(profile):
                self.finished.emit(profile)
            case Failed(message):
                self.failed.emit(message)
            case Died():
                self.failed.emit(
                    self.tr("The profile stopped. The machine may be short of memory.")
                )

"""The concordancer's work, kept off the window's thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.document import LanguagePair
from assistant.workflow.concordance import Concordancer, start_learning
from assistant.workflow.errands import Errand
from assistant.workflow.worker import Done, Progress
from assistant_ui.widgets.latest import Latest

_Result = TypeVar("_Result")
_POLL_MS = 100


class Lane(Latest):
    """A thread with a concordancer of its own."""

    def __init__(self, parent: QObject, enclosed: Path | None = None) -> None:
        super().__init__(parent)
        self._concordancer = Concordancer(enclosed)

    def ask(
        self, work: Callable[[Concordancer], _Result], done: Callable[[_Result], object]
    ) -> None:
        self.run(lambda: work(self._concordancer), done)

    def drop(self) -> None:
        if self.is_busy:
            self._concordancer.interrupt()
        super().drop()

    def close(self) -> None:
        super().close()
        self._concordancer.close()


class Learner(QObject):
    """Keeps the word aligner up to date, in another process."""

    progressed = Signal()
    learned = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.percent: int | None = None  # None unless it is learning
        self._lane = Lane(self)
        self._errand: Errand | None = None
        self._given_up: set[LanguagePair] = set()  # trying again at each search would not help
        self._pairs: Sequence[LanguagePair] = ()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._lane.is_busy or self._errand is not None

    def check(self, pairs: Sequence[LanguagePair]) -> None:
        wanted = [pair for pair in pairs if pair not in self._given_up]
        if not self.is_busy:
            self._lane.ask(lambda concordancer: concordancer.unlearned(wanted), self._start)

    def close(self) -> None:
        self._lane.close()
        self._stop()

    def _start(self, pairs: Sequence[LanguagePair]) -> None:
        if pairs:
            self._pairs, self._errand, self.percent = pairs, start_learning(pairs), 0
            self._timer.start()
            self.progressed.emit()

    def _poll(self) -> None:
        match self._errand and self._errand.poll():
            case None:
                return
            case Progress(done, total):
                self.percent = 100 * done // max(total, 1)
            case Done():
                self._stop()
                self.learned.emit()
            case _:
                self._stop()
                self._given_up.update(self._pairs)
        self.progressed.emit()

    def _stop(self) -> None:
        self._timer.stop()
        if self._errand:
            self._errand.stop()
        self._errand = self.percent = None

"""A project's dealings with the library, on a thread of their own and in the order asked."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Signal

from assistant.model.errors import ForewordError
from assistant.workflow.job import Job
from assistant.workflow.recall import Recall, confirmations, query
from assistant.workflow.support import log


class LiveRecall(QObject):
    found = Signal(int, list)  # a segment, and its offers
    stored = Signal(list)  # these confirmations are in the memory, or have been refused
    failed = Signal(str)

    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self._job, self._recall = job, Recall(job.languages)
        self._thread = ThreadPoolExecutor(1)
        self._wanted = 0
        self._is_closed = False

    def look_up(self, number: int) -> None:
        if self._is_closed:  # news of the last confirmation can arrive afterwards
            return
        self._wanted, asked = number, query(self._job, number)

        def find() -> None:
            if number == self._wanted:  # or the cursor has moved on
                self.found.emit(number, self._recall.offers(asked))

        self._submit(find, "{}")

    def store(self, numbers: frozenset[int]) -> None:
        def write() -> None:
            try:
                self._recall.store(units)
            finally:
                self.stored.emit(sorted(numbers))

        units = confirmations(self._job, numbers)
        self._submit(write, self.tr("It is confirmed in the project, but not in the memory. {}"))

    def close(self) -> None:
        self._wanted, self._is_closed = 0, True
        self._thread.submit(self._recall.close)
        self._thread.shutdown()

    def _submit(self, work: Callable[[], None], complaint: str) -> None:
        def run() -> None:
            try:
                work()
            except ForewordError as error:
                self.failed.emit(complaint.format(error))
            except Exception as error:
                self.failed.emit(complaint.format(log.report(error)))

        self._thread.submit(run)

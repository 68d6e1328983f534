"""A segment's matches from the servers' archives, which join the library's when they come."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from assistant.model.text import Text
from assistant.workflow.job import Job
from assistant.workflow.recall import Offer
from assistant.workflow.sharing import finds
from assistant.workflow.sharing.archives import archives_for
from assistant_ui.sharing.afar import Afar


class RemoteMatches(QObject):
    found = Signal(int, list)  # a segment, and all its offers so far

    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self._job, self._work = job, Afar(self)
        self._own: Sequence[Offer] = ()
        self._asked: tuple[int, Text] | None = None
        self._remote: Sequence[Offer] = ()

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy

    def servers(self) -> tuple[str, ...]:
        """Asked each time, so that marking the project confidential holds at once."""
        return archives_for(self._job.sharing)

    def join(self, number: int, own: list[Offer]) -> None:
        """Tell it of the library's matches. They are passed on at once."""
        job, servers, self._own = self._job, self.servers(), own
        if not servers or number > len(job.segments):
            self.close()
            self.found.emit(number, own)
            return
        if (asked := (number, job.segment(number).source)) != self._asked:
            self._asked, self._remote = asked, ()
            segments = [(asked[1], job.neighbours(number))]
            self._work.run(
                lambda: finds.matches(self.servers(), job.languages, segments, lambda _: None)[0],
                partial(self._take, number),
            )
        self._tell(number)

    def close(self) -> None:
        self._asked = None
        self._work.drop()

    def _take(self, number: int, remote: list[Offer]) -> None:
        self._remote = remote
        if remote:
            self._tell(number)

    def _tell(self, number: int) -> None:
        self.found.emit(
            number, finds.best_of(self._own, self._remote) if self._remote else self._own
        )

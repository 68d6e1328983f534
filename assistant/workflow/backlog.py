"""The segments that wait for the worker, the most urgent first."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from assistant.workflow.job import Job

BATCH = 16  # small, because the segment under the cursor waits for the batch in hand
_PATIENCE = 0.02  # seconds of searching for terms and passages, which holds up the window


class Backlog:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.wanted: Sequence[int] = ()
        self.unread: deque[int] = deque()  # segments that the planner has not seen
        self.stale: dict[int, None] = {}  # segments whose rules may have changed
        self.rematch: dict[int, None] = {}  # segments whose best match may have changed
        self._searched: set[int] = set()

    def read_all(self, order: Iterable[int]) -> None:
        self.unread = deque(order)
        self.stale.clear()  # they are all about to be read, and would hold up the questions

    def touch(self, numbers: Iterable[int]) -> None:
        self.stale = dict.fromkeys(sorted(numbers)) | self.stale  # the latest first

    def repeat(self, confirmed: Sequence[int]) -> None:
        job = self._job
        known = (job.segment(number) for number in confirmed if number <= len(job.segments))
        unlike = {(s.source.plain, s.context): s.number for s in known}
        repeated = chain(*map(job.repetitions, unlike.values()))
        self.rematch |= dict.fromkeys(n for n in repeated if not job.segment(n).locked)

    def take_urgent(self, *, drafts: bool) -> list[int]:
        """Without an engine that `drafts`, most segments in view stay undrafted for good."""
        job = self._job
        numbers = chain(self.wanted if drafts else (), _in_time(_drain(self.stale)))
        due = (n for n in numbers if not (job.segment(n).locked or job.is_drafted(n)))
        return [*dict.fromkeys(islice(due, BATCH // 2))] or [*islice(_drain(self.rematch), BATCH)]

    def look_ahead(self) -> None:
        """Searches one more segment of the next batch, while the worker is busy with the last."""
        coming = (n for n in islice(self.unread, BATCH) if n not in self._searched)
        if number := next(coming, None):
            self._job.rulebook.rules(number)
            self._searched.add(number)

    def take_unread(self) -> list[int]:
        taken = []
        self._searched.clear()
        for _ in _in_time(iter(range(min(BATCH, len(self.unread))))):
            taken.append(self.unread.popleft())
            self._job.rulebook.rules(taken[-1])
        return taken


def _in_time(numbers: Iterator[int]) -> Iterator[int]:
    """At least one. Those that there is no time for are not drawn."""
    deadline = time.thread_time() + _PATIENCE
    for number in numbers:
        yield number
        if time.thread_time() > deadline:
            return


def _drain(numbers: dict[int, None]) -> Iterator[int]:
    while numbers:
        number = next(iter(numbers))
        del numbers[number]
        yield number

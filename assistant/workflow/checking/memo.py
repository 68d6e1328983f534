"""A project's findings, kept so that only the segments that have changed are checked again."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, count
from operator import is_not

from assistant.model.finding import Finding
from assistant.model.question import Answer
from assistant.model.segment import Segment
from assistant.workflow.job import Job

Checking = Callable[[Sequence[int]], Iterable[tuple[Sequence[Segment], list[Finding]]]]


class Memo:
    """Any thread may ask. What was checked before a cancellation is kept."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._lock = threading.Lock()
        self._basis: object = None
        self._checked: list[Segment | None] = []
        self._found: dict[int, list[Finding]] = {}
        self._answers: set[tuple[Answer, bool]] = set()
        self._twins: Mapping[int, object] = {}

    def findings(
        self, basis: object, twins: Mapping[int, object], check: Checking
    ) -> list[Finding]:
        """All are outdated by another `basis`, and a segment's by other `twins` under its number.

        `check` gives some of the segments at a time, with their findings.
        """
        with self._lock:
            for segments, found in check(self._outdated(basis, twins)):
                for finding in found:
                    self._found.setdefault(finding.segment, []).append(finding)
                for segment in segments:
                    self._checked[segment.number - 1] = segment
            return [finding for number in sorted(self._found) for finding in self._found[number]]

    def _outdated(self, basis: object, twins: Mapping[int, object]) -> list[int]:
        job, rulebook = self._job, self._job.rulebook
        basis = basis, rulebook, rulebook.revision, job.typography
        answers = {(a, True) for a in job.answers} | {(a, False) for a in job.settled}
        if basis != self._basis:
            self._checked, self._found = [None] * len(job.segments), {}
        else:
            places = (p for answer, _ in answers ^ self._answers for p in rulebook.places(answer))
            twinned = (n for n in {*twins, *self._twins} if twins.get(n) != self._twins.get(n))
            # The one under the cursor may have a new draft that it does not show.
            for number in filter(None, (*(p.segment for p in places), *twinned, job.held)):
                self._checked[number - 1] = None
        self._basis, self._answers, self._twins = basis, answers, twins
        due = list(compress(count(1), map(is_not, self._checked, job.segments)))
        for number in due:
            self._found.pop(number, None)
        return due

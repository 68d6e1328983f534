"""The kept segments that do not follow one answer, found a few at a time."""

import time

from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span
from assistant.workflow.job import Change, Job
from assistant.workflow.marks import breaking_answers

_PATIENCE = 0.004  # seconds at a time; a frequent phrase in a long project takes ten in all
_FEW = 8  # segments, which are checked at once


class Breaches:
    def __init__(self, job: Job, answer: Answer) -> None:
        self._job, self.answer = job, answer
        self._count = len(job.segments)
        self._spans: dict[int, list[Span]] = {}
        for number, span in job.rulebook.places(answer):
            self._spans.setdefault(number, []).append(span)
        self._due = dict.fromkeys(reversed(self._spans))
        self._found: set[int] = set()

    @property
    def numbers(self) -> list[int]:
        """Those found so far, unless the answer has been withdrawn."""
        return sorted(self._found) if self._stands else []

    def notice(self, change: Change) -> None:
        if change.reshaped:
            self._renumber(change.at)
        else:
            self._due |= dict.fromkeys(self._spans.keys() & change.segments)

    def advance(self) -> bool:
        """Checks some more, and says whether that was all."""
        if not self._stands:
            return True
        deadline, is_few = time.thread_time() + _PATIENCE, len(self._due) <= _FEW
        while self._due and (is_few or time.thread_time() < deadline):
            number, _ = self._due.popitem()
            places = (Occurrence(number, span) for span in self._spans[number])
            self._found.discard(number)
            self._found.update(breaking_answers(self._job, places))
        return not self._due

    @property
    def _stands(self) -> bool:
        return self.answer in self._job.answers

    def _renumber(self, at: int) -> None:
        """The segments that were split or merged are left to their own flags."""
        growth, self._count = len(self._job.segments) - self._count, len(self._job.segments)
        gone = range(at, at + 1 + (growth < 0))
        moved = {n: n + growth * (n > at) for n in self._spans if n not in gone}
        self._spans = {new: self._spans[old] for old, new in moved.items()}
        self._due = dict.fromkeys(moved[n] for n in self._due if n in moved)
        self._found = {moved[n] for n in self._found if n in moved}

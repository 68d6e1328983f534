"""What a project owes the learner, and which drafts are older than what it has learned."""

import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from assistant.model.draft import Draft, Link
from assistant.model.edit import Edit, EditKind
from assistant.model.learning import Lesson, Scope
from assistant.model.question import Question
from assistant.model.segment import Origin, Status
from assistant.workflow.job import Job
from assistant.workflow.phrasing import keeping
from assistant.workflow.phrasing.cutting import followed
from assistant.workflow.reviewing.ledger import ledger

_CHECKED_AT_ONCE = 400
_TAUGHT_AT_ONCE = 4
_REDONE_AT_ONCE = 2  # the next confirmation waits for them
_AHEAD = 3  # segments after the cursor that are redone though they may be out of view
_LONG_JOURNAL = 1000  # edits


class Claim(NamedTuple):
    """What the learner should have of a segment."""

    final: str
    links: tuple[Link, ...] | None


class Report(NamedTuple):
    wanted: list[str]  # the names of the lessons that it lacks, or has otherwise
    revision: tuple[int, ...]  # of all that steers the project's drafts
    questions: list[Question]
    problem: str = ""


def scope_of(job: Job) -> Scope:
    return Scope(job.sharing.destination, job.memories, job.path)


def claim(job: Job, key: int) -> Claim | None:
    number = job.number_of(key)
    if not (number and (final := job.last_confirmed(number))):
        return None
    drawn = keeping.stored(job, number)
    links = followed(drawn, final.plain).links if drawn and drawn.is_drawn else None
    return Claim(final.plain, links or None)


def lesson(job: Job, key: int) -> Lesson | None:
    if not (job.sharing.adapts and (number := job.number_of(key)) and (made := claim(job, key))):
        return None
    draft = keeping.offered(job, number) or (Draft("") if made.links else None)
    return Lesson(job.unit_name(key), job.segment(number).source.plain, draft, *made)


class Teaching:
    """For one worker. It follows the journal, and checks all that was confirmed before it began.

    So nothing is lost with a worker that dies, or a window that closes.
    """

    def __init__(self, job: Job) -> None:
        self._job, self._seen = job, len(job.edits)
        self._new: dict[int, None] = {}  # keys, as in the next two
        self._unchecked = dict.fromkeys(sorted(job.ever_confirmed))
        self._owed: dict[int, None] = {}
        self._names: dict[str, int] = {}  # of those that are being checked
        self._reader: threading.Thread | None = None
        self._revision: tuple[int, ...] | None = None
        self._current: set[int] = set()  # the numbers of the drafts made since the last lesson
        self._is_asking = True

    def is_busy(self, wanted: Sequence[int]) -> bool:
        is_behind = self._seen < len(self._job.edits) or any(self._outdated(wanted))
        return is_behind or self._is_asking or bool(self._new or self._unchecked or self._owed)

    def ask_again(self) -> None:
        """A rule has been edited or dropped."""
        self._is_asking = True

    def take_new(self) -> dict[str, Lesson | None]:
        edits = self._job.edits
        touched = set(chain.from_iterable(map(_taught_by, edits[self._seen :])))
        keys, self._seen = sorted(touched.intersection(self._job.ever_confirmed)), len(edits)
        is_few = len(keys) <= _TAUGHT_AT_ONCE  # many must not hold up the drafts
        (self._new if is_few else self._unchecked).update(dict.fromkeys(keys))
        return self._lessons(self._new)

    def take_owed(self) -> dict[str, Lesson | None]:
        return self._lessons(self._owed)

    def take_claims(self) -> dict[str, Claim | None] | None:
        if not (self._unchecked or self._is_asking) or not self._has_ledger():
            return None
        self._is_asking, job = False, self._job
        self._names = {job.unit_name(key): key for key in _take(self._unchecked, _CHECKED_AT_ONCE)}
        left = dict.fromkeys(() if self._unchecked or job.sharing.destination else job.left_units)
        return left | {name: claim(job, key) for name, key in self._names.items()}

    def take_outdated(self, wanted: Sequence[int]) -> list[int]:
        self._current.update(numbers := list(islice(self._outdated(wanted), _REDONE_AT_ONCE)))
        return numbers

    def note_drafts(self, numbers: Iterable[int]) -> None:
        """They are being made from nothing, and so with all that has been learned."""
        self._current.update(numbers)

    def note(self, report: Report, *, is_new: bool) -> None:
        """Old lessons that are caught up on outdate the drafts only once, with the last."""
        self._owed.update(dict.fromkeys(filter(None, map(self._names.get, report.wanted))))
        if self._revision is None and not is_new:
            self._revision = report.revision
        elif report.revision != self._revision and (is_new or not self._owed):
            self._revision, self._current = report.revision, set()

    def still_outdated(self, redone: Collection[int]) -> list[int]:
        """The cursor may have come to one meanwhile. That is redone once it has left."""
        due = [number for number in redone if self._may_redo(number)]
        self._current.difference_update(set(redone).difference(due))
        return due

    def _may_redo(self, number: int) -> bool:
        segment = self._job.segment(number)
        is_engines = segment.origin in (Origin.ENGINE, Origin.REPAIRED)
        return is_engines and not segment.is_protected and number != self._job.held

    def _outdated(self, wanted: Sequence[int]) -> Iterator[int]:
        """Those after the cursor first."""
        job = self._job
        if not (self._revision and job.sharing.adapts and wanted):
            return iter(())
        cursor = job.held or 0
        ahead = range(cursor + 1, cursor + 1 + _AHEAD * bool(cursor))
        numbers = sorted({*wanted, *ahead} - self._current, key=lambda n: (n < cursor, n))
        return (n for n in numbers if n <= len(job.segments) and self._may_redo(n))

    def _lessons(self, keys: dict[int, None]) -> dict[str, Lesson | None]:
        taken = _take(keys, _TAUGHT_AT_ONCE) if keys and self._has_ledger() else []
        return {self._job.unit_name(key): lesson(self._job, key) for key in taken}

    def _has_ledger(self) -> bool:
        """Reading a long journal for the first time would stall the window."""
        if not self._reader and len(self._job.edits) > _LONG_JOURNAL:
            self._reader = threading.Thread(target=ledger(self._job).steps, args=[0], daemon=True)
            self._reader.start()
        return not (self._reader and self._reader.is_alive())


def remaining(job: Job, questions: Iterable[Question]) -> Iterator[Question]:
    """Each for the occurrences that are not confirmed, if it has any."""
    for question in questions:
        left = tuple(
            o for o in question.occurrences if job.segment(o.segment).status is not Status.CONFIRMED
        )
        if left:
            yield replace(question, occurrences=left, worth=question.worth * len(left))


def _taught_by(edit: Edit) -> Iterable[int]:
    if edit.kind in (EditKind.TYPE, EditKind.RELEASE):
        return ()
    said = (*edit.assessed, *edit.unassessed)
    linked = (key for key, (topic, _) in said if topic == keeping.TOPIC)
    return (*(key for key, _ in edit.translations), *linked)


def _take(keys: dict[int, None], most: int) -> list[int]:
    taken = list(islice(keys, most))
    for key in taken:
        del keys[key]
    return taken

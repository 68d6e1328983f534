"""What the journal says of each segment: who made what of it, and how that was judged."""

import gc
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary, proxy

from assistant.formats.collector import uncollected
from assistant.model.edit import Assessments, Edit, EditKind, Translation
from assistant.model.scoring import Decision, Difference, Tracked
from assistant.model.segment import Origin
from assistant.model.text import Span
from assistant.scoring.changes import changes
from assistant.store import codec
from assistant.store.faults import explaining_damage
from assistant.workflow.job import Job
from assistant.workflow.reviewing.hand import DRAFT

_Read = TypeVar("_Read")
_LONG = 10_000  # segments
_CHANGES = "changes "  # and the step at which the reviser began
_PAST = "past"  # the steps taken in the project of an earlier version
_GIVEN = (Origin.FILE, Origin.ENGINE, Origin.MEMORY, Origin.REPAIRED, Origin.QUOTATION)
_NO_REVISION = (EditKind.ASSESS, EditKind.CARRY, EditKind.SPLIT, EditKind.MERGE)
_OF_TAGS = Difference(Span(0, 0), Span(0, 0))
_ledgers: "WeakKeyDictionary[Job, Ledger]" = WeakKeyDictionary()


class Step(NamedTuple):
    kind: EditKind  # ASSESS for a decision, even one that was redone
    translation: Translation | None
    writes: bool = True


def ledger(job: Job) -> "Ledger":
    return _ledgers.get(job) or _ledgers.setdefault(job, Ledger(proxy(job)))


@contextmanager
def reading_through(job: Job) -> Iterator[None]:
    """What is made for each segment is kept from the collector, which would stall the window.

    Closing the job hands it back.
    """
    with uncollected():
        yield
        if len(job.segments) > _LONG:
            gc.freeze()


class Ledger:
    """Segments go by key. It reads each edit once, when first asked, and any thread may ask."""

    def __init__(self, job: Job) -> None:
        self._job, self._seen, self._lock = job, 0, threading.RLock()
        self._steps: defaultdict[int, list[Step]] = defaultdict(list)  # less those undone
        self._assessments: dict[tuple[int, str], str] = {}
        self._tracked: dict[int, list[Tracked]] = {}

    def assessment(self, key: int, topic: str, read: Callable[[Any], _Read]) -> _Read | None:
        self._catch_up()
        if stored := self._assessments.get((key, topic)):
            with explaining_damage(self._job.name):
                return read(json.loads(stored))
        return None

    def assessing(
        self,
        values: Mapping[tuple[int, str], object],
        translations: Mapping[int, Translation] | None = None,
    ) -> Edit | None:
        """The edit that stores these values, by key and topic, unless they are stored already."""
        self._catch_up()
        known = self._assessments
        new = {at: v for at, value in values.items() if (v := codec.encode(value)) != known.get(at)}
        if not new:
            return None
        return Edit(
            EditKind.ASSESS,
            tuple((translations or {}).items()),
            assessed=tuple((key, (topic, value)) for (key, topic), value in new.items()),
            unassessed=tuple((at[0], (at[1], known[at])) for at in new if at in known),
        )

    def steps(self, key: int) -> list[Step]:
        self._catch_up()
        return list(self._steps.get(key, ()))

    def draft(self, key: int) -> Translation | None:
        """What a person started from: the file's translation, or the machine's."""
        steps = self.steps(key)
        if steps and (first := steps[0].translation) and first.origin in _GIVEN:
            return first
        if kept := self.assessment(key, DRAFT, lambda raw: codec.translations([(key, raw)])):
            return kept[0][1]
        drafted = self._job.drafted(number) if (number := self._job.number_of(key)) else None
        if not (drafted and drafted.target):
            return None
        return Translation(drafted.target, drafted.status, drafted.origin)

    def tracked(self, key: int) -> list[Tracked]:
        """Oldest first. A decision, or another's edit, ends what the reviser does at one go."""
        with self._lock:
            self._catch_up()
            if key not in self._tracked:
                self._tracked[key] = self._track(key)
            return self._tracked[key]

    def handed_on(self, keys: Mapping[int, int]) -> Assessments:
        """All that it knows of these segments, under their keys in the next version's project."""
        self._catch_up()
        known = dict(self._assessments)
        known |= {(key, _PAST): codec.encode(own) for key in keys if (own := self.steps(key))}
        return tuple((keys[k], (topic, value)) for (k, topic), value in known.items() if k in keys)

    def _track(self, key: int) -> list[Tracked]:
        steps = self._steps.get(key, ())
        if not any(s.translation and s.translation.origin is Origin.REVISER for s in steps):
            return []
        goes: dict[int, tuple[Translation | None, Step]] = {}
        start, standing = None, None
        for index, step in enumerate(steps):
            made, was = step.translation, standing or self.draft(key)
            if made and made.origin is Origin.REVISER and step.kind not in _NO_REVISION:
                if start is None and (not was or made.target != was.target):
                    start, goes[index] = index, (was, step)
                elif start is not None:
                    goes[start] = goes[start][0], step
            else:
                start = None
            standing = made if step.writes else standing
        return [t for at, go in goes.items() if (t := self._go(key, f"{_CHANGES}{at}", *go))]

    def _go(self, key: int, topic: str, before: Translation | None, last: Step) -> Tracked | None:
        """Translating what nobody had is no correction."""
        after = last.translation and last.translation.target
        if not (before and after) or before.target.is_empty or before.target == after:
            return None
        found = tuple(changes(before.target.plain, after.plain) or [_OF_TAGS])
        decisions = self.assessment(key, topic, lambda raw: tuple(map(Decision, raw)))
        if not decisions or len(decisions) != len(found):
            decisions = (Decision.OPEN,) * len(found)
        return Tracked(key, topic, before, after, found, decisions, last.kind is EditKind.TYPE)

    def _catch_up(self) -> None:
        edits = self._job.edits
        with self._lock:
            while self._seen < len(edits):
                self._read(edits[self._seen])
                self._seen += 1

    def _read(self, edit: Edit) -> None:
        for key, (topic, _) in edit.unassessed:
            self._assessments.pop((key, topic), None)
        for key, (topic, value) in edit.assessed:
            self._assessments[key, topic] = value
        said = (*edit.assessed, *edit.unassessed)
        decided = {key for key, (topic, _) in said if topic.startswith(_CHANGES)}
        kind = EditKind.ASSESS if decided else edit.kind
        steps = {key: Step(kind, None, writes=False) for key in decided}
        steps |= {key: Step(kind, made) for key, made in edit.translations}
        for key, step in steps.items():
            self._tracked.pop(key, None)
            if edit.kind is EditKind.UNDO:
                del self._steps[key][-1:]
            else:
                self._steps[key].append(step)
        for key, (topic, value) in edit.assessed if edit.kind is EditKind.CARRY else ():
            if topic == _PAST:
                with explaining_damage(self._job.name):
                    self._steps[key] = [_step(*raw) for raw in json.loads(value)]


def _step(kind: str, made: Any, writes: bool) -> Step:
    return Step(EditKind(kind), codec.translations([(0, made)])[0][1], writes)

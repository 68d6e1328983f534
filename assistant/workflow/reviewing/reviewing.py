"""A reviser's changes: listing and counting them, and deciding on each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.language.replacing import apply_replacements, move_span
from assistant.memory.analysis import count_words
from assistant.memory.differences import replacements
from assistant.model.edit import Edit, Translation
from assistant.model.errors import InputError
from assistant.model.scoring import Corrections, Decision, Tracked
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Replacement, Span, Text
from assistant.scoring.changes import tracked_runs as tracked_runs
from assistant.scoring.changes import wordings
from assistant.workflow.job import Change, Job
from assistant.workflow.reviewing.hand import is_revising as is_revising
from assistant.workflow.reviewing.hand import set_revising as set_revising
from assistant.workflow.reviewing.ledger import ledger, reading_through
from assistant.workflow.searching import with_replacements

_count_words = lru_cache(100_000)(count_words)


class Item(NamedTuple):
    """One change, or else a segment that has only comments."""

    number: int
    tracked: Tracked | None = None
    at: int = 0  # among its differences

    @property
    def decision(self) -> Decision | None:
        return self.tracked.decisions[self.at] if self.tracked else None


class Survey(NamedTuple):
    items: list[Item]
    corrections: Corrections


def survey(job: Job) -> Survey:
    """Any thread may ask. Only the first time takes long."""
    book, items, decisions, words = ledger(job), list[Item](), Counter[Decision](), 0
    with reading_through(job):
        for number, segment in enumerate(list(job.segments), 1):
            words += _count_words(segment.target.plain) if segment.target else 0
            for tracked in (goes := book.tracked(job.key(number))):
                items += (Item(number, tracked, at) for at in range(len(tracked.differences)))
                decisions.update(tracked.decisions)
            if segment.notes and not goes and job.added_notes(number):
                items.append(Item(number))
    return Survey(items, Corrections(decisions, words))


def current(job: Job, item: Item) -> Item:
    """With the decisions made since it was listed."""
    return item._replace(tracked=item.tracked and (_still(job, item.tracked) or item.tracked))


def decide(job: Job, items: Iterable[Item], decision: Decision) -> Change:
    """As one step to undo. Rejected words leave the translation, and return if that is changed."""
    return job.record(edit) if (edit := _deciding(job, items, decision)) else Change()


def accepting_the_rest(job: Job) -> Callable[[], Change]:
    """Any thread may work it out. What it returns stores it, unless the project has changed."""
    seen, due = len(job.edits), (i for i in survey(job).items if i.decision is Decision.OPEN)
    edit = _deciding(job, due, Decision.ACCEPTED)
    return lambda: job.record(edit) if edit and len(job.edits) == seen else Change()


def _deciding(job: Job, items: Iterable[Item], decision: Decision) -> Edit | None:
    due: dict[tuple[int, str], tuple[Tracked, list[Decision]]] = {}
    for _, listed, at in items:
        if listed and (tracked := _still(job, listed)):
            place = tracked.key, tracked.topic
            due.setdefault(place, (tracked, list(tracked.decisions)))[1][at] = decision
    made: dict[int, Translation] = {}
    for tracked, decisions in reversed(due.values()):  # later changes were made on earlier ones
        segment = job.segment(job.number_of(tracked.key) or 0)
        stood = Translation(segment.target or Text(""), segment.status, segment.origin)
        now = made.get(tracked.key, stood)
        if (decided := _decided(segment, now, tracked, decisions)) != now:
            made[tracked.key] = decided
    translations = _followers(job, made) | made
    return ledger(job).assessing({place: d for place, (_, d) in due.items()}, translations)


def _still(job: Job, listed: Tracked) -> Tracked | None:
    goes = ledger(job).tracked(listed.key) if job.number_of(listed.key) else ()
    same = listed.topic, listed.differences, listed.after
    return next((t for t in goes if (t.topic, t.differences, t.after) == same), None)


def _decided(
    segment: Segment, now: Translation, tracked: Tracked, decisions: Sequence[Decision]
) -> Translation:
    before, target, origin = tracked.before, now.target, now.origin
    was_rejected, rejected = (
        [each is Decision.REJECTED for each in said] for said in (tracked.decisions, decisions)
    )
    if rejected != was_rejected:
        if segment.locked:
            raise InputError(f"Segment {segment.number} is locked.")
        target, origin = _reworded(segment.number, target, tracked, decisions), Origin.REVISER
        if all(rejected) and target.plain == before.target.plain:
            target = before.target  # with its tags as they were
            origin = before.origin if before.status is not Status.DRAFT else Origin.TRANSLATOR
        elif not any(rejected) and target.plain == tracked.after.plain:
            target = tracked.after
    # The reviser's typing took the confirmation away, and the last decision gives it back.
    is_settled = tracked.is_typed and Decision.OPEN not in decisions and not segment.locked
    is_settled &= target.plain == _wording(tracked, decisions) and not target.is_empty
    is_restored = target == before.target and all(rejected)
    is_confirmed = before.status is Status.CONFIRMED and (is_settled or is_restored)
    return Translation(target, Status.CONFIRMED if is_confirmed else now.status, origin)


def _reworded(number: int, target: Text, tracked: Tracked, decisions: Sequence[Decision]) -> Text:
    """Whatever has been written since in other parts of the segment stays."""
    since = replacements(_wording(tracked, tracked.decisions), target.plain)
    due, growth = [], 0
    pairs = zip(wordings(tracked, tracked.decisions), wordings(tracked, decisions), strict=True)
    for (old, stands), (_, wanted) in pairs:
        span = Span(0, len(stands)).shifted(old.start + growth)
        growth = span.end - old.end
        if stands != wanted:
            if any(s.start <= span.end and span.start <= s.end for s, _ in since):
                raise InputError(
                    f"These words of segment {number} have been edited since. "
                    "Go to the segment and correct them there."
                )
            due.append(Replacement(move_span(span, since), wanted))
    return with_replacements(target, due)


def _wording(tracked: Tracked, decisions: Sequence[Decision]) -> str:
    return apply_replacements(tracked.before.target.plain, wordings(tracked, decisions))


def _followers(job: Job, made: Mapping[int, Translation]) -> dict[int, Translation]:
    """Repetitions that took the reviser's words give them up too."""
    found = {}
    for key, translation in made.items():
        leader = job.segment(job.number_of(key) or 0)
        if translation.target != leader.target and not leader.is_exempt:
            for twin in map(job.segment, job.repetitions(leader.number)):
                follows = twin.origin is Origin.REPETITION and not (twin.locked or twin.is_exempt)
                if follows and twin.target == leader.target:
                    found[job.key(twin.number)] = translation._replace(origin=Origin.REPETITION)
    return found

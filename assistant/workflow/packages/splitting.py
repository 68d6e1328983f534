"""Sharing a job's words among several people."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from assistant.memory.analysis import count_words
from assistant.model.errors import InputError
from assistant.model.segment import Segment, Status
from assistant.workflow.job import Job

MOST_PARTS = 50
# How far from an even share a cut may go to fall before a file, a heading or a paragraph.
_FILE, _HEADING, _PARAGRAPH, _ANYWHERE = 0.15, 0.1, 0.0, -0.5


def is_due(segment: Segment) -> bool:
    return not segment.locked and segment.status is not Status.CONFIRMED


def split(job: Job, parts: int) -> list[range]:
    """Runs of segment numbers, each with about as many words left to translate."""
    words = [count_words(s.source.plain) * is_due(s) for s in job.segments]
    starts = [number for number, count in enumerate(words, 1) if count]
    if parts > 1 and parts > min(len(starts), MOST_PARTS):
        raise InputError(
            f"{job.name} cannot be split among {parts} people: the most is "
            f"{max(min(len(starts), MOST_PARTS), 1)}."
        )
    before, share = [0, 0, *accumulate(words)], sum(words) / parts
    cuts, free = [1], starts[1:]
    for done in range(1, parts):
        candidates = free[: len(free) - (parts - 1 - done)]  # each later part needs a start too
        costs = [abs(before[n] / share - done) - _leeway(job, n) for n in candidates]
        at = costs.index(min(costs))
        cuts.append(free[at])
        free = free[at + 1 :]
    return [range(*edges) for edges in pairwise([*cuts, len(words) + 1])]


def spanning(occurrences: Sequence[int], parts: Sequence[range]) -> bool:
    return sum(any(number in part for number in occurrences) for part in parts) > 1


def _leeway(job: Job, number: int) -> float:
    segment, previous = job.segment(number), job.segment(number - 1)
    if job.file_of(number) is not job.file_of(number - 1):
        return _FILE
    if segment.place.block == previous.place.block or previous.context == "heading":
        return _ANYWHERE
    if segment.context == previous.context == "table":
        return _ANYWHERE / 4
    return _HEADING if segment.context == "heading" else _PARAGRAPH

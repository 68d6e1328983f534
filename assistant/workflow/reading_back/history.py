"""How a project stood when a file was delivered. The file itself tells, by what it still holds."""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from math import inf

from rapidfuzz import fuzz

from assistant.model.edit import Translation
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from assistant.workflow.delivery import delivered_drafts
from assistant.workflow.job import Job
from assistant.workflow.reading_back.text import is_same

_Period = tuple[float, float, Translation]  # from when and until when it stood


def as_delivered(job: Job, returned: Mapping[int, Text]) -> dict[int, Translation]:
    """Of a segment's versions that may have left, the one nearest to what came back."""
    drafts, earlier_drafts = job.project.drafts(), delivered_drafts(job)
    periods = {}
    for number, theirs in returned.items():
        segment, draft = job.segment(number), drafts.get(job.key(number))
        text = draft.target if draft else segment.source
        if not is_same(text.plain, theirs.plain) and earlier_drafts.has(
            segment.source.plain, theirs.plain
        ):
            text = theirs
        periods[number] = _periods(job, number, Translation(text, Status.DRAFT, Origin.ENGINE))
    first, last = _likeliest_time(periods, returned)
    delivered = {}
    for number, theirs in returned.items():
        possible = [t for start, end, t in periods[number][::-1] if start <= last and first < end]
        delivered[number] = max(possible, key=lambda t: fuzz.ratio(t.target.plain, theirs.plain))
    return delivered


def _periods(job: Job, number: int, blank: Translation) -> list[_Period]:
    versions = job.versions(number)
    times = [-inf, *accumulate((version.time for version in versions), max), inf]
    source = job.segment(number).source
    stood = [blank, *(version.translation or blank for version in versions)]
    written = [t._replace(target=source) if t.target.is_empty else t for t in stood]
    return list(zip(times, times[1:], written, strict=False))


def _likeliest_time(
    periods: Mapping[int, list[_Period]], returned: Mapping[int, Text]
) -> tuple[float, float]:
    """The first and the last moment at which the most segments stood as the file has them."""
    steps: Counter[float] = Counter({-inf: 0})
    for number, own in periods.items():
        for start, end, translation in own:
            agrees = is_same(translation.target.plain, returned[number].plain)
            steps[start] += agrees
            steps[end] -= agrees
    moments = sorted(steps.keys() - {inf})
    agreement = list(accumulate(map(steps.__getitem__, moments)))
    most = max(agreement)
    best = [moment for moment, count in zip(moments, agreement, strict=True) if count == most]
    return best[0], best[-1]

"""Which segments to show."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

from assistant.model.errors import ForewordError
from assistant.model.filter import Side, Stage, Trait
from assistant.model.segment import Origin, Segment, Status
from assistant.workflow.job import Job
from assistant.workflow.searching import Search

_Test = Callable[[Segment], object]
_Progress = Callable[[int, int], object]


@dataclass(frozen=True, slots=True)
class Filter:
    """A segment has to pass all of its parts."""

    stage: Stage | None = None
    origin: Origin | None = None
    trait: Trait | None = None
    risk: float = 0  # the least, of its most difficult open word
    search: Search = Search()  # noqa: RUF009
    side: Side = Side.BOTH

    def __bool__(self) -> bool:
        return bool(self.stage or self.origin or self.trait or self.risk or self.search.text)


def _is_blank(segment: Segment) -> bool:
    return segment.target is None or segment.target.is_empty


_STAGES: dict[Stage, _Test] = {
    Stage.UNCONFIRMED: lambda s: s.status is not Status.CONFIRMED and not s.locked,
    Stage.UNTRANSLATED: _is_blank,
    Stage.DRAFT: lambda s: s.status is Status.DRAFT and not _is_blank(s),
    Stage.EDITED: lambda s: s.status is Status.EDITED and not _is_blank(s),
    Stage.CONFIRMED: lambda s: s.status is Status.CONFIRMED,
    Stage.LOCKED: lambda s: s.locked,
}


def select(
    job: Job,
    wanted: Filter,
    is_cancelled: Callable[[], bool] = lambda: False,
    progress: _Progress = lambda done, total: None,
) -> list[int]:
    """Their numbers, in order. Any thread may ask. Only the checks take long enough to report."""

    def report(done: int, total: int) -> None:
        if is_cancelled():
            raise ForewordError
        progress(done, total)

    segments: Iterable[Segment] = takewhile(lambda _: not is_cancelled(), list(job.segments))
    for test in _tests(job, wanted, report):
        segments = filter(test, segments)
    return [segment.number for segment in segments]


def next_unconfirmed(job: Job, numbers: Sequence[int], after: int) -> int | None:
    """Among these. From the end it goes round to the start."""
    start = bisect_right(numbers, after)
    onward = map(job.segment, chain(numbers[start:], numbers[:start]))
    return next((s.number for s in filter(_STAGES[Stage.UNCONFIRMED], onward)), None)


def renumbered(numbers: Sequence[int], at: int, growth: int) -> list[int]:
    """The same segments after a split (which grows by 1) or a merge, and those that it made."""
    made = range(at, at + 1 + (growth > 0))
    later = (n + growth for n in numbers if n + growth >= made.stop)
    return [*(n for n in numbers if n < at), *made, *later]


def _tests(job: Job, wanted: Filter, progress: _Progress) -> Iterator[_Test]:
    """The quickest first."""
    if wanted.stage:
        yield _STAGES[wanted.stage]
    if wanted.origin:
        yield lambda segment: segment.origin is wanted.origin
    if wanted.risk:
        yield lambda s: s.status is not Status.CONFIRMED and job.risk(s.number) >= wanted.risk
    if wanted.trait:
        yield _having(job, wanted.trait, progress)
    if wanted.search.text:
        is_in = wanted.search.is_in
        in_source, in_target = wanted.side is not Side.TARGET, wanted.side is not Side.SOURCE
        is_in("")  # a faulty pattern is said even if no segment gets this far
        yield (
            lambda s: (
                (in_source and is_in(s.source.plain))
                or (in_target and s.target and is_in(s.target.plain))
            )
        )


def _having(job: Job, trait: Trait, progress: _Progress) -> _Test:
    if trait is Trait.COMMENT:
        return lambda segment: segment.notes
    if trait is Trait.EXCEPTION:
        return lambda segment: segment.is_exempt
    if trait is Trait.REPEATED:
        return lambda segment: job.is_repeated(segment.number)
    from assistant.workflow.checking.checking import checker

    checks = checker(job)
    flagged = set((checks.flagged if trait is Trait.FINDING else checks.serious)(progress))
    return lambda segment: segment.number in flagged

"""The effort report, and the user's say over what is recorded."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from assistant.model.effort import Asking, EffortReport, Saving, Spent, Start, Sum, Work
from assistant.model.segment import Origin
from assistant.store.effort import EffortFile
from assistant.store.settings import load_settings, save_settings
from assistant.workflow.effort.recording import wait_for_entries
from assistant.workflow.job import Job

_MOST_RUNS, _SHORTEST_RUN = 16, 10
_ORDER = [Origin.ENGINE, Origin.REPAIRED, Origin.MEMORY, Origin.FILE, Origin.NONE, *Origin]


def is_recorded() -> bool:
    return load_settings().records_effort


def set_recording(is_on: bool) -> None:
    wait_for_entries()
    settings = load_settings()
    settings.records_effort = is_on
    save_settings(settings)


def erase(job: Job | None) -> None:
    """One project's record, or all, even if the file is damaged."""
    wait_for_entries()
    if not job:
        EffortFile.remove()
    elif EffortFile.exists():
        with EffortFile.open() as file:
            file.erase(job.identity)


def report(job: Job | None) -> EffortReport | None:
    """Of one project, or of all. None if no confirmed segment has been recorded."""
    wait_for_entries()
    if not EffortFile.exists():
        return None
    with EffortFile.open() as file:
        headings = file.headings(job.identity if job else None)
        works = [work for id in headings for work in file.standing(id)]
    return add_up(works, [asking for _, asking in headings.values()]) if works else None


def add_up(works: Sequence[Work], askings: Sequence[Asking]) -> EffortReport:
    works = sorted(works, key=lambda work: work.confirmed or 0)
    by_start = defaultdict[Start, list[Work]](list)
    for work in works:
        by_start[Start(work.origin, work.adapts and work.origin is Origin.ENGINE)].append(work)
    starts = sorted(by_start, key=lambda start: (_ORDER.index(start.origin), not start.adapts))
    runs = min(max(len(works) // _SHORTEST_RUN, 1), _MOST_RUNS)
    cuts = pairwise(len(works) * at // runs for at in range(runs + 1))
    return EffortReport(
        _sum(works),
        {start: _sum(by_start[start]) for start in starts},
        [_sum(works[first:end]) for first, end in cuts],
        Asking(sum(a.answers for a in askings), Spent.total(a.spent for a in askings)),
        _saving((work.free_edits, work.edits) for work in works),
        _saving((work.static_edits, work.free_edits) for work in works),
        sum(work.awaits_static_draft for work in works),
    )


def _sum(works: Sequence[Work]) -> Sum:
    drafted = [work for work in works if work.edits is not None]
    hter = hbleu = None
    if drafted:
        hter = 100 * sum(w.edits or 0 for w in drafted) / max(sum(w.tokens for w in drafted), 1)
        hbleu = fmean(work.bleu or 0 for work in drafted)
    words, spent = sum(work.words for work in works), Spent.total(work.spent for work in works)
    return Sum(len(works), words, spent, hter, hbleu, works[-1].confirmed or 0)


def _saving(pairs: Iterable[tuple[int | None, int | None]]) -> Saving:
    known = [(before, after) for before, after in pairs if before is not None and after is not None]
    return Saving(len(known), sum(pair[0] for pair in known), sum(pair[1] for pair in known))

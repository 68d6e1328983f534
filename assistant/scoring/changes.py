"""The changes between a translation and its correction, as a person would count them."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from assistant.memory.differences import replacements
from assistant.memory.tokens import wording
from assistant.model.report import Run, Style
from assistant.model.scoring import Decision, Difference, Grade, Tracked
from assistant.model.text import Replacement, Span

_MOST_QUICK = 2  # errors, as on the WTO's sheet
_LEAST_KEPT = 0.5  # of the corrected sentence's words, or it was not worth correcting
_JOINERS = ("'", "’", "-", "‑")


def changes(old: str, new: str) -> list[Difference]:
    """Neighbouring words that changed are one change, even across a hyphen or an apostrophe."""
    found: list[Difference] = []
    growth = 0
    for gone, text in replacements(old, new) if old != new else ():
        come = Span(0, len(text)).shifted(gone.start + growth)
        growth = come.end - gone.end
        if found and old[found[-1].old.end : gone.start].strip() in _JOINERS:
            last = found.pop()
            gone, come = Span(last.old.start, gone.end), Span(last.new.start, come.end)
        found.append(Difference(gone, come))
    return found


def proposed_grade(text: str, corrected: str, errors: int | None = None) -> Grade:
    """Each change is an error, unless they have been counted otherwise."""
    errors = len(changes(text, corrected)) if errors is None else errors
    if not errors:
        return Grade.RIGHT
    old, new = wording(text).folded, wording(corrected).folded
    if LCSseq.similarity(old, new) < _LEAST_KEPT * len(new):
        return Grade.USELESS
    return Grade.QUICK if errors <= _MOST_QUICK else Grade.SLOW


def wordings(tracked: Tracked, decisions: Sequence[Decision]) -> list[Replacement]:
    """What stands, under these decisions, in the place of each change to the earlier text."""
    before, after = tracked.before.target.plain, tracked.after.plain
    return [
        Replacement(old, old.of(before) if decision is Decision.REJECTED else new.of(after))
        for (old, new), decision in zip(tracked.differences, decisions, strict=True)
    ]


def tracked_runs(tracked: Tracked) -> list[Run]:
    """For each change the text before it, the words struck and those put in. Then the rest."""
    before, after = tracked.before.target.plain, tracked.after.plain
    runs, done = [], 0
    for old, new in tracked.differences:
        runs.append(Run(before[done : old.start]))
        runs += Run(old.of(before), Style.DELETED), Run(new.of(after), Style.ADDED)
        done = old.end
    return [*runs, Run(before[done:])]

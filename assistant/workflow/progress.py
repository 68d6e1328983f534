"""A project's confirmed words, and the time that the others will take."""

from collections import Counter, deque

from assistant.memory.analysis import count_words
from assistant.model.difficulty_profile import DEFAULT_PACE, pace_with_drafts
from assistant.model.effort import Paces
from assistant.model.segment import Origin, Status
from assistant.mt.engines import NO_ENGINE
from assistant.workflow.difficulty.profile import Judgement
from assistant.workflow.job import Change, Job

_SLICE = 200  # segments counted at a time, so that a long document holds nothing up
_LONGEST_PAUSE = 300  # seconds between confirmations; more is a break, not work
_PRIOR_HOURS = 0.1  # the stated pace weighs as much as this much measured work
_USUAL_EDIT_RATE = 0.35  # the profile predicts a document's own, but only once it is all drafted
_RECENT = 100  # confirmations


class WordCount:
    """Locked segments are no work, and are left out."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.paces: Paces | None = None  # from the record of effort, once it has enough
        self._stated_pace = Judgement.of(job).pace or DEFAULT_PACE
        self._recent: deque[tuple[int, float]] = deque(maxlen=_RECENT)  # words and hours
        self._last: float | None = None
        self._start_afresh()

    @property
    def hours_left(self) -> float:
        if self.paces:
            return self.paces.hours(self._left)
        edit_rate = None if self._job.engine == NO_ENGINE else _USUAL_EDIT_RATE
        prior = pace_with_drafts(self._stated_pace, edit_rate)
        words = prior * _PRIOR_HOURS + sum(words for words, _ in self._recent)
        hours = _PRIOR_HOURS + sum(hours for _, hours in self._recent)
        return (self.total - self.confirmed) * hours / words

    def notice(self, change: Change, now: float) -> None:
        """`now` is in seconds."""
        if change.reshaped:
            self._start_afresh()
            return
        self._due |= change.segments
        confirmed = [self._job.segment(number) for number in change.confirmations]
        # Repetitions that it filled, and a batch of revisions, say nothing of the pace.
        sources = {s.source.plain for s in confirmed if s.status is Status.CONFIRMED}
        if len(sources) == 1:
            if self._last is not None and now - self._last < _LONGEST_PAUSE:
                self._recent.append((count_words(sources.pop()), (now - self._last) / 3600))
            self._last = now

    def advance(self) -> bool:
        """Counts a few more segments, and says whether the figures are now up to date."""
        for _ in range(min(_SLICE, len(self._due))):
            segment = self._job.segment(number := self._due.pop())
            words = 0 if segment.locked else count_words(segment.source.plain)
            confirmed = words if segment.status is Status.CONFIRMED else 0
            self.total += words - self._words[number]
            self.confirmed += confirmed - self._confirmed[number]
            self._left[self._origins[number]] -= self._words[number] - self._confirmed[number]
            self._left[segment.origin] += words - confirmed
            self._words[number], self._confirmed[number] = words, confirmed
            self._origins[number] = segment.origin
        return not self._due

    def _start_afresh(self) -> None:
        size = len(self._job.segments) + 1
        self.total = self.confirmed = 0
        self._words, self._confirmed = [0] * size, [0] * size
        self._left, self._origins = Counter[Origin](), [Origin.NONE] * size  # words, by their draft
        self._due = set(range(1, size))

"""What a project knows of its segments, in the form that checks take."""

import threading
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from math import isclose
from typing import TYPE_CHECKING

from assistant.checks import habits
from assistant.checks.pair import Pair, Side
from assistant.checks.twins import Twins
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Span, Text
from assistant.store.library import Library
from assistant.workflow.errands import call_apart
from assistant.workflow.job import Job
from assistant.workflow.marks import quick_verdict, verdict
from assistant.workflow.spelling import Speller, ignored_words, own_words

if TYPE_CHECKING:
    from assistant.alignment.aligner import Aligner

_STUDIED = 2000  # pairs; the aligner goes over them seven times
_CHANCE = 0.01  # by which the lengths in two such samples differ
_LEAST_LEARNED = 400  # pairs; with fewer, lengths alone tell more
_MOST_FOLLOWED = 1000  # changed segments, without a wait that would be felt
_NOTHING = Text("")


class Pairs:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.habits = habits.Habits()
        self._twins: Twins | None = None
        self._outdated: Twins | None = None  # too large for the window's thread to free
        self._studied = -1
        self._matches: dict[str, tuple[int, int]] = job.project.preferences().get("matches", {})
        self._studying, self._following = threading.Lock(), threading.Lock()

    def study(self, is_cancelled: Callable[[], bool] | None = None, *, aligns: bool = True) -> bool:
        """Learns from the whole translation, and says whether it is any wiser. For a thread.

        If it can be cancelled, a long one's aligner is trained in another process.
        """
        with self._studying:
            before = self._twins, self.habits
            self.find_twins()
            pairs = [(s.source.plain, s.target.plain) for s in self._job.segments if s.target]
            sample = pairs[:: len(pairs) // _STUDIED + 1]
            *_, aligner, studied = self.habits
            if aligns and len(pairs) > 2 * self._studied:  # again at each doubling
                work = partial(_aligner, self._job.languages, sample)
                is_long = len(sample) >= _LEAST_LEARNED
                aligner, studied = (
                    call_apart(is_cancelled, work) if is_cancelled and is_long else work()
                )
                self._studied = len(pairs)
            found = habits.study(sample, self._job.languages)
            was = self.habits.length_ratio
            if len(sample) < len(pairs) and isclose(found.length_ratio, was, rel_tol=_CHANCE):
                found = found._replace(length_ratio=was)  # or every finding would be outdated
            self.habits = found._replace(aligner=aligner, studied=studied)
            return before != (self._twins, self.habits)

    def find_twins(self) -> None:
        """For a thread: after a change to many segments, it starts again."""
        with self._following:
            if self._twins and self._twins.follow(self._job.segments, _MOST_FOLLOWED):
                return
        self._twins, self._outdated = Twins(self._job.segments), None

    def twins(self) -> Mapping[int, object]:
        """As they were last found."""
        with self._following:
            return self._twins.all() if self._twins else {}

    def note_match(self, number: int, target: Text, score: int) -> None:
        """The user has taken this fuzzy match, and may confirm it as it is."""
        self._matches[str(self._job.key(number))] = _print_of(target), score
        with suppress(InputError):  # the edit itself will say that the project cannot be written
            self._job.project.prefer(matches=self._matches)

    def of(self, segments: Sequence[Segment], typed: Text | None = None) -> list[Pair]:
        """With `typed` in the place of their targets, if it is given."""
        if typed is not None:
            segments = [s if typed == s.target else _edited(s, typed) for s in segments]
        pairs = list(map(self._pair, segments))
        with self._following:
            if (twins := self._twins) and not twins.follow(self._job.segments, _MOST_FOLLOWED):
                self._outdated, twins, self._twins = twins, None, None
            for pair, segment in zip(pairs, segments, strict=True):
                pair.same_source, pair.same_target = twins.of(segment) if twins else (None, None)
        return pairs

    def made_up(self, source: Text, target: Text) -> Pair:
        ours, theirs = self._job.languages
        return Pair(Side(source, ours), Side(target, theirs), self._job.typography, self.habits)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._job.languages.target)

    def _misspelt(self, number: int, text: str) -> Sequence[Span]:
        if not self._speller.misspelt(text):  # most segments are spared the look at their terms
            return ()
        return self._speller.misspelt(text, own_words(self._job, number) | ignored_words(self._job))

    def _pair(self, segment: Segment) -> Pair:
        job, number = self._job, segment.number
        pair = self.made_up(segment.source, segment.target or _NOTHING)
        pair.number, pair.misspelt = number, partial(self._misspelt, number)
        if not segment.target:
            return pair
        is_stored = segment is job.segment(number)
        judged = quick_verdict(job, segment) if is_stored else verdict(job, number, segment.target)
        _, pair.broken, pair.forbidden = judged
        pair.unedited_score = self._unedited_score(segment, segment.target)
        if not segment.is_protected:
            pair.memories_conflict = bool((reuse := job.reuse(number)) and reuse.conflicts)
            proposal = job.project.proposal(number) if job.is_incomplete(number) else None
            pair.omitted = proposal.draft.omitted if proposal and proposal.draft else ()
        return pair

    def _unedited_score(self, segment: Segment, target: Text) -> int | None:
        is_confirmed = segment.status is Status.CONFIRMED
        if segment.origin is Origin.FILE:  # in any other status, its file does not tell
            score = segment.score if segment.status is Status.DRAFT else None
        elif segment.origin is Origin.REPAIRED and is_confirmed:
            score = reuse.score if (reuse := self._job.reuse(segment.number)) else None
        else:
            taken, score = self._matches.get(str(self._job.key(segment.number)), (0, None))
            score = score if is_confirmed and taken == _print_of(target) else None
        return score if score and score < 100 else None


def _aligner(
    languages: LanguagePair, pairs: list[tuple[str, str]]
) -> tuple["Aligner | None", frozenset[str]]:
    """A long project teaches its own, which tells omissions better than the library's does."""
    from assistant.alignment.aligner import Aligner
    from assistant.alignment.lexicon import Lexicon
    from assistant.alignment.training import train
    from assistant.memory.lexicons import is_usable, taught
    from assistant.store.concordance import Bitext

    if len(pairs) >= _LEAST_LEARNED:
        train(lexicon := Lexicon(), pairs)
        return Aligner(lexicon), frozenset(source for source, _ in pairs)
    with suppress(InputError), Library.open() as library:
        if is_usable(library, languages) and Bitext(library, languages).size >= _STUDIED:
            return taught(library, languages, pairs), frozenset()
    return None, frozenset()


def _print_of(text: Text) -> int:
    return zlib.crc32(text.plain.encode(errors="replace"))


def _edited(segment: Segment, target: Text) -> Segment:
    return replace(segment, target=target, status=Status.EDITED, origin=Origin.TRANSLATOR)

"""The findings in a project."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from weakref import WeakKeyDictionary, proxy

from assistant.checks.kinds.punctuation import is_unfinished
from assistant.checks.running import Levels, all_checks, levels_of, run
from assistant.formats.collector import uncollected
from assistant.model.edit import Translation
from assistant.model.finding import Finding, Severity
from assistant.model.segment import Origin, Segment, Status
from assistant.model.text import Text
from assistant.workflow.checking import choices as checking_choices
from assistant.workflow.checking.choices import Ignored
from assistant.workflow.checking.memo import Memo
from assistant.workflow.checking.pairs import Pairs
from assistant.workflow.job import Change, Job
from assistant.workflow.spelling import dictionaries_for

Progress = Callable[[int, int], object]  # it may raise, to cancel

_CHUNK = 1000  # segments checked together, between reports of progress
_NEAR = 100  # the next finding is mostly among these
_MOST_FIXES = 20  # in one segment

_checkers: "WeakKeyDictionary[Job, Checker]" = WeakKeyDictionary()
_making = threading.Lock()


def checker(job: Job) -> "Checker":
    with _making:
        if job not in _checkers:
            _checkers[job] = Checker(proxy(job))  # or it would keep its own key alive
        return _checkers[job]


class Checker:
    """Any thread may ask. Checks that need the whole project are mute until `study` has run."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._pairs = Pairs(job)
        self._all, self._serious = Memo(job), Memo(job)
        self.ignored = Ignored(job)
        self.study = self._pairs.study
        self.note_match = self._pairs.note_match

    @property
    def levels(self) -> dict[str, Severity]:
        return levels_of([*checking_choices.library_choices(), *self._job.sharing.checks])

    def lacks_dictionary(self, levels: Levels) -> bool:
        is_wanted = levels.get("spelling", Severity.OFF) is not Severity.OFF
        return is_wanted and not dictionaries_for(self._job.languages.target)

    def findings(self, number: int, target: Text | None = None) -> list[Finding]:
        """Of its translation, or of text that is being typed. Spelling is left to the editor."""
        segment = self._job.segment(number)
        text = target or segment.target
        if text is None or text.is_empty:
            return []
        pair = self._pairs.of([segment], target)[0]
        found = [f for f in run([pair], self._quick()) if not self.ignored.holds(f)]
        if target is None or not is_unfinished(pair):
            return found
        # What it lacks may yet come, and its last word may be half typed.
        return [
            finding
            for finding in found
            if all_checks()[finding.check].is_reminder
            or (finding.target and finding.target.end < len(text.plain.rstrip()))
        ]

    def warm_up(self) -> None:
        """Loads what the first findings would otherwise wait for. Any thread may call it."""
        words = Text("Austria, 1 May 2020, 5 km, not 3 p.m. (A/1/2)?  x")
        run([self._pairs.made_up(words, Text(words.plain.replace("5", "6")))], self._quick())

    def next_flagged(self, after: int, progress: Progress = lambda *_: None) -> int | None:
        """From the end of the project it goes round to the start."""
        onward = [*range(after + 1, len(self._job.segments) + 1), *range(1, after + 1)]
        near, far = onward[:_NEAR], onward[_NEAR:]
        found = (f for part in (near, far) for f in self.sweep(self._quick(), progress, part))
        return next(self._translated(f for f in found if not self.ignored.holds(f)), None)

    def sweep(
        self,
        levels: Levels | None = None,
        progress: Progress = lambda done, total: None,
        numbers: Sequence[int] | None = None,
    ) -> Iterator[Finding]:
        """All the findings, the ignored too. Locked segments are not the translator's to mend."""
        levels = self.levels if levels is None else levels
        if numbers is None:
            self._study_for(levels)
        else:
            self._pairs.find_twins()
        for _, found in self._chunks(levels, progress, numbers):
            yield from found

    def flagged(self, progress: Progress = lambda *_: None) -> list[int]:
        """The translated segments that have findings."""
        return self._recalled(self._all, self._quick(), progress)

    def serious(self, progress: Progress = lambda *_: None) -> list[int]:
        levels = {name: level for name, level in self.levels.items() if level is Severity.SERIOUS}
        return self._recalled(self._serious, levels, progress)

    def fix(self, finding: Finding) -> Change:
        """Nothing happens if the segment has changed since."""
        pairs = self._pairs.of([self._job.segment(finding.segment)])
        is_current = finding in run(pairs, {finding.check: finding.severity})
        return self.rewrite({finding.segment: finding.fix} if finding.fix and is_current else {})

    def mended(self, findings: Sequence[Finding]) -> dict[int, Text]:
        """The targets with all the fixes of these findings' checks, but for those ignored."""
        due: dict[int, dict[str, Severity]] = {}
        for finding in findings:
            if finding.fix:
                due.setdefault(finding.segment, {})[finding.check] = finding.severity
        targets: dict[int, Text] = {}
        for number, levels in due.items():
            for _ in range(_MOST_FIXES):  # each fix moves the text under the next
                found = run(
                    self._pairs.of([self._job.segment(number)], targets.get(number)), levels
                )
                fix = next((f.fix for f in found if f.fix and not self.ignored.holds(f)), None)
                if not fix:
                    break
                targets[number] = fix
        return targets

    def choose(self, levels: Levels) -> Change:
        """For this project, and for a profile that is saved from it."""
        choices = checking_choices.departures(levels, checking_choices.levels())
        return self._job.share(replace(self._job.sharing, checks=choices))

    def _quick(self) -> dict[str, Severity]:
        return {name: level for name, level in self.levels.items() if all_checks()[name].is_quick}

    def _study_for(self, levels: Levels) -> None:
        self.study(aligns=Severity.OFF is not levels.get("omission", Severity.OFF))

    def _chunks(
        self, levels: Levels, progress: Progress, numbers: Sequence[int] | None
    ) -> Iterator[tuple[list[Segment], list[Finding]]]:
        segments = self._job.segments if numbers is None else map(self._job.segment, numbers)
        due = [segment for segment in segments if not segment.locked]
        for done in range(0, len(due), _CHUNK):
            progress(done, len(due))
            with uncollected():
                found = run(self._pairs.of(chunk := due[done : done + _CHUNK]), levels)
            yield chunk, found

    def _recalled(self, memo: Memo, levels: Levels, progress: Progress) -> list[int]:
        self._study_for(levels)
        is_steady = all(all_checks()[name].is_quick for name in levels)  # dictionaries change
        basis = (levels, self._pairs.habits) if is_steady else object()
        found = memo.findings(basis, self._pairs.twins(), partial(self._chunks, levels, progress))
        return list(self._translated(self.ignored.parted(found)[0]))

    def _translated(self, found: Iterable[Finding]) -> Iterator[int]:
        for number, _ in groupby(finding.segment for finding in found):
            if (text := self._job.segment(number).target) and not text.is_empty:
                yield number

    def rewrite(self, targets: Mapping[int, Text]) -> Change:
        """As one step to undo. A confirmed segment stays so, and its memory follows."""
        translations = {}
        for number, target in targets.items():
            is_confirmed = self._job.segment(number).status is Status.CONFIRMED
            status = Status.CONFIRMED if is_confirmed else Status.EDITED
            translations[number] = Translation(target, status, Origin.TRANSLATOR)
        return self._job.rewrite(translations)

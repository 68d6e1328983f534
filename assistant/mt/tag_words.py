"""Which words of a draft render a stretch of its source.

Links are few and some are wrong, so each likely run of words is weighed: by its links, its length,
and how much its edges look like the source's.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import log
from typing import NamedTuple

from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Span

_REACH = 6  # words by which an edge may differ from what the links say
_STOP_WORD_LINK = 0.35
_LENGTH, _MARK, _INNER_MARK, _CAPITAL = 0.9, 0.8, 0.5, 0.5
_STOP_WORD_EDGE, _ARTICLE, _NEIGHBOUR, _UNCHANGED = 0.7, 0.4, 0.3, 2.0

_MARKS = re.compile(r"[^\w\s'’-]")
_ALIKE = str.maketrans(
    dict.fromkeys("“”„«»「」", '"') | dict(zip("（），。：；、", "(),.:;,", strict=True))
)


class Run(NamedTuple):
    """Words by their indexes, and how well they fit."""

    words: range
    fit: float


class Side:
    def __init__(self, text: str, language: str) -> None:
        self.text, self.words = text, find_words(text)
        self.spelled = [word.of(text) for word in self.words]
        self.is_stop = [is_stop_word(word, language) for word in self.spelled]
        self.is_article = [is_determiner(word, language) for word in self.spelled]
        self._starts, self._ends = [w.start for w in self.words], [w.end for w in self.words]
        gaps = (
            text[a:b] for a, b in zip([0, *self._ends], [*self._starts, len(text)], strict=True)
        )
        # Before each word, and after the last. The text's edges count as a mark.
        self.marks = [set(_MARKS.findall(gap.translate(_ALIKE))) for gap in gaps]
        self.marks[0].add("^")
        self.marks[-1].add("$")
        self._marks_before = [0, *accumulate(map(bool, self.marks))]

    def touched_by(self, span: Span) -> range:
        if span.start == span.end:
            return range(at := bisect_left(self._starts, span.start), at)
        return range(bisect_right(self._ends, span.start), bisect_left(self._starts, span.end))

    def span(self, words: range) -> Span:
        return Span(self._starts[words.start], self._ends[words.stop - 1])

    def marks_within(self, words: range) -> int:
        return self._marks_before[words.stop] - self._marks_before[words.start + 1]

    def is_capital(self, index: int) -> bool | None:
        """None where it would be in any case."""
        is_first = not self.marks[index].isdisjoint("^.!?")
        letter = self.spelled[index][0]
        return None if is_first or letter.upper() == letter.lower() else letter.isupper()


class Renderings:
    def __init__(self, source: str, draft: Draft, languages: LanguagePair) -> None:
        self.source, self.target = (
            Side(source, languages.source),
            Side(draft.text, languages.target),
        )
        self.sources: list[list[int]] = [[] for _ in self.target.words]  # of each target word
        self.targets: list[list[int]] = [[] for _ in self.source.words]
        for link in draft.links:
            for i in self.source.touched_by(link.source):
                for j in self.target.touched_by(link.target):
                    self.sources[j].append(i)
                    self.targets[i].append(j)

    def best(self, inside: range, rooms: Sequence[range]) -> Run | None:
        """The run that lies in one of the rooms, which are the draft's free words."""
        pulls = [self._pull(index, inside) for index in range(len(self.sources))]
        totals = [0.0, *accumulate(pulls)]
        found = (self._best_in(inside, room, totals) for room in rooms if room)
        return max(found, key=lambda run: run.fit, default=None)

    def _best_in(self, inside: range, room: range, totals: list[float]) -> Run:
        source, target = self.source, self.target
        words = source.span(inside).of(source.text)
        expected = len(words) * len(target.text) / len(source.text)
        likely = [self._most_pulled(inside, room, totals), *self._unchanged(inside, room)]

        def near(
            edges: list[int], fit: Callable[[range, int], float], at: range
        ) -> dict[int, float]:
            around = {
                n for edge in edges for n in range(edge - _REACH, edge + _REACH + 1) if n in at
            }
            return {n: fit(inside, n) for n in sorted(around)}

        starts = near([run.start for run in likely], self._start_fit, room)
        stops = near(
            [run.stop for run in likely], self._stop_fit, range(room.start + 1, room.stop + 1)
        )

        def weighed(run: range) -> Run:
            start, end = target.span(run)
            fit = totals[run.stop] - totals[run.start] + starts[run.start] + stops[run.stop]
            fit -= _LENGTH * abs(log((end - start + 4) / (expected + 4)))
            fit -= _INNER_MARK * min(2, abs(target.marks_within(run) - source.marks_within(inside)))
            return Run(run, fit + _UNCHANGED * (run in likely[1:]))

        runs = (weighed(range(start, stop)) for start in starts for stop in stops if start < stop)
        return max(runs, key=lambda run: run.fit)

    def _pull(self, index: int, inside: range) -> float:
        """From 1 for a word that renders the stretch alone to -1 for one that renders the rest."""
        linked = self.sources[index]
        pulls = (
            (1 if i in inside else -1)
            * (_STOP_WORD_LINK if self.source.is_stop[i] or self.target.is_stop[index] else 1)
            for i in linked
        )
        return sum(pulls) / len(linked) if linked else 0.0

    def _most_pulled(self, inside: range, room: range, totals: list[float]) -> range:
        """With no link to go by, the word after that of the nearest linked word before."""
        best, most, start = None, 0.0, room.start
        for index in room:
            start = index if totals[index] <= totals[start] else start
            if totals[index + 1] - totals[start] > most:
                best, most = range(start, index + 1), totals[index + 1] - totals[start]
        if best:
            return best
        before = next((t for t in reversed(self.targets[: inside.start]) if t), [-1])
        at = min(max(max(before) + 1, room.start), room.stop - 1)
        return range(at, min(at + len(inside), room.stop))

    def _unchanged(self, inside: range, room: range) -> list[range]:
        """Names, numbers and code stand as they were."""
        words = self.source.spelled[inside.start : inside.stop]
        if all(self.source.is_stop[inside.start : inside.stop]) and words[0].islower():
            return []
        runs = (range(at, at + len(words)) for at in room if self.target.spelled[at] == words[0])
        same = [
            r
            for r in runs
            if r.stop <= room.stop and self.target.spelled[r.start : r.stop] == words
        ]
        place = inside.start * len(self.sources) / len(self.targets)
        return sorted(same, key=lambda run: abs(run.start - place))[:3]

    def _start_fit(self, inside: range, start: int) -> float:
        source, target, first = self.source, self.target, inside.start
        fit = _marks_fit(source.marks[first], target.marks[start])
        opens_alike = source.marks[first] and target.marks[start]
        fit -= _STOP_WORD_EDGE * (
            target.is_stop[start] and not (source.is_stop[first] or opens_alike)
        )
        fit += _ARTICLE * (source.is_article[first] and target.is_article[start])
        if None not in (capitals := (source.is_capital(first), target.is_capital(start))):
            fit += _CAPITAL * (1 if all(capitals) else -0.5 if any(capitals) else 0)
        elif capitals[1]:
            fit += _CAPITAL * source.spelled[first][0].isupper()
        return fit + _NEIGHBOUR * (start > 0 and first - 1 in self.sources[start - 1])

    def _stop_fit(self, inside: range, stop: int) -> float:
        source, target = self.source, self.target
        fit = _marks_fit(source.marks[inside.stop], target.marks[stop])
        if target.is_stop[stop - 1] and not (source.is_stop[inside.stop - 1] or target.marks[stop]):
            fit -= 2 * _STOP_WORD_EDGE
        if stop < len(target.words) and not target.marks[stop]:
            # A word with no link renders one that has none, on whichever side that is.
            if not (self.sources[stop] or target.is_stop[stop]):
                fit += (
                    _NEIGHBOUR
                    if self._has_loose(range(inside.stop, inside.stop + 2))
                    else -_NEIGHBOUR
                )
            fit += _NEIGHBOUR * (inside.stop in self.sources[stop])
        return fit

    def _has_loose(self, words: range) -> bool:
        source = self.source
        return any(
            not (self.targets[i] or source.is_stop[i]) for i in words if i < len(source.words)
        )


def _marks_fit(source: set[str], target: set[str]) -> float:
    """Languages differ in their commas, so one in the draft alone is no fault."""
    if source and target:
        return _MARK * (1 if source & target else 0.5)
    return 0.0

"""Finds each sentence's counterpart, from the surest evidence to the weakest."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from assistant.references.comparison import chains
from assistant.references.comparison.likeness import (
    Scores,
    alike_anywhere,
    faint_likeness,
    likeness,
)
from assistant.references.comparison.side import Side

Link = tuple[range, range]
_Scorer = Callable[[Sequence[int], Sequence[int]], Scores]

_WIDEST_GAP = 400  # sentences that are all compared with each other


class Pairer:
    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self.old, self.new = Side(old), Side(new)
        self.links: dict[int, Link] = {}  # by where they start in the old
        self._counts = Counter(self.old.keys + self.new.keys)
        self._same_in_place()
        self._same_in_runs()
        self._same_but_cut_otherwise()
        self._in_gaps(self._edit_scorer())
        self._same_anywhere()
        for i, j in alike_anywhere(self.old.free, self.new.free):
            if self.old.keys[i] != self.new.keys[j]:
                self._pair(i, j)
        self._beside_moved()
        self._split_or_joined()

    def pair_the_rewritten(self, may_pair: Callable[[int, int], bool]) -> None:
        """For a text whose sentences are known to say the same, in whatever words."""

        def scores(left: Sequence[int], right: Sequence[int]) -> Scores:
            found = faint_likeness(self.old.texts(left), self.new.texts(right))
            return np.where([[may_pair(i, j) for j in right] for i in left], found, np.float32(0))

        self._in_gaps(scores)
        self._split_or_joined()

    def in_place(self) -> list[Link]:
        """The most links that keep their order. The others are moves."""
        starts = sorted((old.start, new.start) for old, new in self.links.values())
        return [self.links[i] for i, _ in chains.rising(starts)]

    def _pair(self, i: int, j: int) -> bool:
        if is_free := i in self.old.free and j in self.new.free:
            del self.old.free[i], self.new.free[j]
            self.links[i] = range(i, i + 1), range(j, j + 1)
        return is_free

    def _link(self, old: range, new: range) -> None:
        self.links[old.start] = old, new
        for side, indexes in ((self.old, old), (self.new, new)):
            for index in indexes:
                side.free.pop(index, None)

    def _same_in_place(self) -> None:
        """A repeated sentence with no neighbour to vouch for it may be the wrong one of them."""
        ids = {text: id for id, text in enumerate(self._counts)}
        old, new = ([ids[text] for text in side.keys] for side in (self.old, self.new))
        found = dict(chains.common(old, new))
        for i, j in found.items():
            is_vouched_for = found.get(i - 1) == j - 1 or found.get(i + 1) == j + 1
            if is_vouched_for or self._counts[self.old.keys[i]] == 2:
                self._pair(i, j)

    def _same_in_runs(self) -> None:
        old, new = self.old.free, self.new.free
        starts: dict[tuple[str, str], deque[int]] = defaultdict(deque)
        for i in old:
            if i + 1 in old:
                starts[old[i], old[i + 1]].append(i)
        for j in list(new):
            waiting = starts.get((new.get(j, ""), new.get(j + 1, "")))
            while waiting and j in new:
                i, step = waiting.popleft(), 0
                while i + step in old and old[i + step] == new.get(j + step):
                    step += self._pair(i + step, j + step)

    def _same_but_cut_otherwise(self) -> None:
        for whole, parts, order in ((self.old, self.new, 1), (self.new, self.old, -1)):
            wholes: dict[str, deque[int]] = defaultdict(deque)
            for index, text in whole.free.items():
                wholes[text.replace(" ", "")].append(index)
            for text, run in [found for found in parts.runs() if found[0] in wholes]:
                # The cells 1 and 2 are not the cell 12.
                if wholes[text] and not text.isdigit() and all(at in parts.free for at in run):
                    index = wholes[text].popleft()
                    self._link(*(range(index, index + 1), run)[::order])

    def _edit_scorer(self) -> _Scorer:
        """One that stands elsewhere word for word has moved, unless it was only renumbered."""
        twins = set(self.old.free.values()) & set(self.new.free.values())

        def scores(left: Sequence[int], right: Sequence[int]) -> Scores:
            olds, news = self.old.texts(left), self.new.texts(right)
            found = likeness(olds, news)
            if twins.intersection([*olds, *news]):
                has_twin = np.logical_or.outer(*([t in twins for t in s] for s in (olds, news)))
                found[has_twin & (found < 1)] = 0
                found[np.equal.outer(np.array(olds, object), np.array(news, object))] = 2
            return found

        return scores

    def _in_gaps(self, scorer: _Scorer) -> None:
        ends = range(len(self.old.keys), 0), range(len(self.new.keys), 0)
        for before, after in pairwise([(range(0), range(0)), *self.in_place(), ends]):
            if before[0].stop == after[0].start or before[1].stop == after[1].start:
                continue
            olds = [i for i in range(before[0].stop, after[0].start) if i in self.old.free]
            news = [j for j in range(before[1].stop, after[1].start) if j in self.new.free]
            count = -(-min(len(olds), len(news)) // _WIDEST_GAP)
            for part in range(count):
                left, right = (
                    side[part * len(side) // count : (part + 1) * len(side) // count]
                    for side in (olds, news)
                )
                for row, column in chains.heaviest(scorer(left, right)):
                    self._pair(left[row], right[column])

    def _same_anywhere(self) -> None:
        """A stock line that goes with one passage and comes with another has not moved."""
        places: dict[str, deque[int]] = defaultdict(deque)
        for i in sorted(self.old.free, key=self.old.is_in_passage):
            places[self.old.keys[i]].append(i)
        for j in sorted(self.new.free, key=self.new.is_in_passage):
            if waiting := places.get(text := self.new.keys[j]):
                is_stock = self._counts[text] > 2 and self.new.is_in_passage(j)
                if not (is_stock and self.old.is_in_passage(waiting[0])):
                    self._pair(waiting.popleft(), j)

    def _beside_free(self) -> list[Link]:
        olds, news = self.old.free, self.new.free
        return [
            (old, new)
            for old, new in self.links.values()
            if old.start - 1 in olds
            or old.stop in olds
            or new.start - 1 in news
            or new.stop in news
        ]

    def _beside_moved(self) -> None:
        """A sentence may be edited in a paragraph that moves."""
        old, new = self.old.free, self.new.free
        for left, right in self._beside_free():
            for i, j, step in ((left.start - 1, right.start - 1, -1), (left.stop, right.stop, 1)):
                while i in old and j in new and likeness([old[i]], [new[j]]).item():
                    self._pair(i, j)
                    i, j = i + step, j + step

    def _split_or_joined(self) -> None:
        for old, new in self._beside_free():
            if self.old.text(old) != self.new.text(new):
                del self.links[old.start]
                new = self.new.grown(new, self.old.text(old))
                self._link(self.old.grown(old, self.new.text(new)), new)

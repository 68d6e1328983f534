"""Which segment each returned row stands for, whatever was done to its number or its place."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from assistant.formats.review_table.markers import settled, without_markers
from assistant.model.revision import ReturnedRow
from assistant.model.segment import Segment

_ALIKE = 85  # out of 100: a source retyped with slips
_RECOGNISABLE = 50  # enough, beside its number
_MOST_COMPARISONS = 20_000_000


class Matching:
    def __init__(self, rows: Sequence[ReturnedRow], segments: Sequence[Segment]) -> None:
        self.numbers: list[int | None] = [None] * len(rows)  # one for each row
        self.altered: list[int] = []  # segments whose source the reviser changed
        self._rows = rows
        self._wanted = [_key(without_markers(row.source)) for row in rows]
        self._sources = {s.number: _key(s.source.plain) for s in segments}
        self._by_source: dict[str, set[int]] = defaultdict(set)
        for number, source in self._sources.items():
            self._by_source[source].add(number)
        self._free = dict(self._sources)

        for index, row in enumerate(rows):
            if row.number and self._likeness(index, row.number) == 100:
                self._claim(index, row.number)
        self.sure = len(rows) - self.numbers.count(None)  # rows with their number and source
        for order, way in ((range(len(rows)), 1), (range(len(rows))[::-1], -1)):
            for index in order:
                self._by_same_source(index, way)

    def guess_the_rest(self) -> None:
        """For a file that is known to be this project's."""
        for index in self._open():
            number = self._rows[index].number
            if number in self._free and self._likeness(index, number) >= _RECOGNISABLE:
                self._claim(index, number)
        is_affordable = len(self._open()) * len(self._free) <= _MOST_COMPARISONS
        for index in self._open():
            if not (is_affordable and self._by_like_source(index)):
                number = self._rows[index].number
                if number in self._free and self._wanted[index] not in self._by_source:
                    self._claim(index, number)

    def _open(self) -> list[int]:
        return [index for index, number in enumerate(self.numbers) if number is None]

    def _likeness(self, index: int, number: int) -> float:
        return (
            fuzz.ratio(self._wanted[index], self._sources[number]) if number in self._sources else 0
        )

    def _claim(self, index: int, number: int) -> None:
        self.numbers[index] = number
        self._free.pop(number, None)
        self._by_source[self._sources[number]].discard(number)
        if self._likeness(index, number) < 100:
            self.altered.append(number)

    def _by_same_source(self, index: int, way: int) -> None:
        """Among repetitions, only the row beside it can tell."""
        if self.numbers[index] or not (same := self._by_source.get(self._wanted[index])):
            return
        beside = self.numbers[index - way] if 0 <= index - way < len(self._rows) else None
        if len(same) == 1:
            self._claim(index, min(same))
        elif beside and beside + way in same:
            self._claim(index, beside + way)

    def _by_like_source(self, index: int) -> bool:
        best = process.extract(
            self._wanted[index], self._free, scorer=fuzz.ratio, limit=2, score_cutoff=_ALIKE
        )
        if not best or (len(best) > 1 and best[0][1] == best[1][1]):
            return False
        self._claim(index, best[0][2])
        return True


def _key(source: str) -> str:
    return " ".join(settled(source).split())

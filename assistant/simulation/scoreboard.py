"""How far a document's drafts are from its references, and what post-editing them would save."""

from collections.abc import Iterator, Mapping, Sequence

from assistant.difficulty.labels import ter_words
from assistant.model.simulation import Point, Strategy
from assistant.simulation import effort

Texts = Mapping[int, str]  # by segment


class Scoreboard:
    def __init__(self, references: Texts, baseline: Texts) -> None:
        """A segment with no reference is not scored."""
        self._references = references
        self._pairs = [(baseline[number], reference) for number, reference in references.items()]
        self._words = sum(len(ter_words(reference)) for reference in references.values())
        self._edits: dict[tuple[int, str], int] = {}
        self.start = self.edits(baseline)
        self.ideal_rate = self.start / max(sum(effort.character_edits(*p) for p in self._pairs), 1)

    def edits(self, texts: Texts) -> int:
        scored = [(number, texts[number]) for number in self._references]
        for number, text in scored:
            if (number, text) not in self._edits:
                self._edits[number, text] = effort.word_edits(text, self._references[number])
        return sum(map(self._edits.__getitem__, scored))

    def point(
        self, strategy: Strategy, keys: float, edits: float, start: int | None = None
    ) -> Point:
        """The gain counts from `start`, or else from the baseline."""
        saved = (self.start if start is None else start) - edits
        gain = saved / keys / self.ideal_rate if keys and self.ideal_rate else None
        return Point(
            strategy, keys / len(self._references), 100 * edits / max(self._words, 1), gain
        )

    def ideal_editor(self, limits: Sequence[float]) -> Iterator[Point]:
        for limit in limits:
            keys = min(limit, self.start / self.ideal_rate) if self.ideal_rate else 0
            yield self.point(Strategy.IDEAL_EDITOR, keys, self.start - keys * self.ideal_rate)

    def post_editing(self, limits: Sequence[float]) -> Iterator[Point]:
        waiting = effort.in_rounds([effort.corrections(*pair) for pair in self._pairs])[::-1]
        keys, left = 0, self.start
        for limit in limits:
            while waiting and keys + waiting[-1] <= limit:
                keys, left = keys + waiting.pop(), left - 1
            yield self.point(Strategy.POST_EDITING, keys, left)

"""One version's sentences, while their counterparts are looked for."""

from collections.abc import Iterator, Sequence

from assistant.references.comparison.likeness import holds_part, key

_MOST_PARTS = 12  # that one sentence is looked for in


class Side:
    def __init__(self, texts: Sequence[str]) -> None:
        self.keys = list(map(key, texts))
        self.free = dict(enumerate(self.keys))  # those with no counterpart yet, in order

    def text(self, indexes: range) -> str:
        return " ".join(self.keys[indexes.start : indexes.stop])

    def texts(self, indexes: Sequence[int]) -> list[str]:
        return [self.keys[index] for index in indexes]

    def is_in_passage(self, index: int) -> bool:
        return index - 1 in self.free or index + 1 in self.free

    def runs(self) -> Iterator[tuple[str, range]]:
        """Free neighbours, as one text without spaces."""
        for start, text in self.free.items():
            text = text.replace(" ", "")
            for last in range(start + 1, start + _MOST_PARTS):
                if last not in self.free:
                    break
                text += self.keys[last].replace(" ", "")
                yield text, range(start, last + 1)

    def grown(self, own: range, whole: str) -> range:
        """With the free neighbours whose words `whole` holds too."""
        for back, on in ((0, 1), (1, 0)):
            while (own.stop if on else own.start - 1) in self.free and len(own) < _MOST_PARTS:
                wider = range(own.start - back, own.stop + on)
                if not holds_part(whole, self.text(own), self.text(wider)):
                    break
                own = wider
        return own

"""What the rest of the document says: repetition, and how steadily the engine renders a word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from assistant.difficulty.features.columns import Row
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.witnesses import STEM
from assistant.language.phrase_search import fold
from assistant.language.words import find_words


class Tally:
    """It knows all the sources from the start, and the drafts as they come."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._counts: Counter[str | tuple[str, str]] = Counter()
        for source in dict.fromkeys(sources):
            folded = fold(source)
            words = [span.of(folded) for span in find_words(source)]
            self._counts.update([*words, *pairwise(words)])
        self._size = self._counts.total() or 1
        self._renderings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._confidence: defaultdict[str, float] = defaultdict(float)
        self._rated: Counter[str] = Counter()
        self._seen: set[str] = set()

    def add(self, sentences: Sequence[Sentence]) -> None:
        """A source counts once: its repetitions have the same draft, which proves nothing."""
        for sentence in sentences:
            if sentence.view is View.SOURCE or sentence.text in self._seen:
                continue
            self._seen.add(sentence.text)
            for word, head in zip(sentence.words, sentence.heads, strict=True):
                if head is not None:
                    self._renderings[word][sentence.draft_words[head][:STEM]] += 1
                    if sentence.view is View.CONFIDENCES:
                        self._confidence[word] += sentence.confidences[head]
                        self._rated[word] += 1

    def repetition(self, sentence: Sentence) -> Iterator[Row]:
        counts = self._counts
        for index, word in enumerate(sentence.words):
            yield {
                "count": counts[word],
                "rate": max(counts[word] - 1, 0) / self._size,
                "with previous": counts[sentence.word(index - 1), word],
                "with next": counts[word, sentence.word(index + 1)],
            }

    def consistency(self, sentence: Sentence) -> Iterator[Row]:
        for word, head in zip(sentence.words, sentence.head_words, strict=True):
            renderings = self._renderings[word]
            if not head or (others := renderings.total() - 1) < 1:
                yield {}
                continue
            yield {
                "renderings": len(renderings),
                "agreement": (renderings[head[:STEM]] - 0.5) / (others + 1),
                "commonest": max(renderings.values()) / (others + 1),
            }

    def usual_confidence(self, sentence: Sentence) -> Iterator[Row]:
        for word in sentence.words:
            rated = self._rated[word]
            yield {"usual": self._confidence[word] / rated} if rated > 1 else {}

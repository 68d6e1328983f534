"""One language version, as arrays."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from assistant.alignment.counts import Indexes
from assistant.alignment.tokens import tokenise
from assistant.model.segment import Segment

STOP, QUESTION, EXCLAMATION, COLON, COMMA, OPEN = range(6)

_ENDINGS = {
    **dict.fromkeys(".。۔।", STOP),
    **dict.fromkeys("?؟", QUESTION),
    "!": EXCLAMATION,
    **dict.fromkeys(":;؛", COLON),
    **dict.fromkeys(",،、", COMMA),
}
_CLOSERS = " \"'«»“”‘’‹›<>)]」』"
_NO_WORD = 1  # the token of a sentence that has none


class Words:
    """Sentences' words, end to end, as indexes into a vocabulary."""

    def __init__(self, words: Indexes, sizes: Indexes, kinds: int) -> None:
        self.words, self.starts, self._kinds = words, running(sizes), kinds

    @cached_property
    def bags(self) -> sparse.csr_array:
        """How often each sentence has each word."""
        entries = np.ones(len(self.words), np.float32), self.words, self.starts
        bags = sparse.csr_array(entries, (len(self), self._kinds), copy=True)
        bags.sum_duplicates()
        return bags

    def __len__(self) -> int:
        return len(self.starts) - 1

    def words_of(self, sentences: range) -> Indexes:
        return self.words[self.starts[sentences.start] : self.starts[sentences.stop]]

    def only(self, is_wanted: NDArray[np.bool_]) -> "Words":
        """By vocabulary. Each sentence keeps its last word, so that none is empty."""
        is_kept = is_wanted[self.words]
        is_kept[self.starts[1:] - 1] = True
        sizes = np.diff(running(is_kept)[self.starts])
        return Words(self.words[is_kept], sizes, self._kinds)

    def heads(self, most: int) -> "Words":
        sizes = np.minimum(np.diff(self.starts), most)
        return Words(self.words[spread(self.starts[:-1], sizes)], sizes, self._kinds)

    def tails(self, most: int) -> "Words":
        sizes = np.minimum(np.diff(self.starts), most)
        return Words(self.words[spread(self.starts[1:] - sizes, sizes)], sizes, self._kinds)


class Side(Words):
    def __init__(self, segments: Sequence[Segment]) -> None:
        self.texts = [segment.source.plain for segment in segments]
        words = [text.split() for text in self.texts]
        tokens = [tokenise(each) or [_NO_WORD] for each in words]
        self.vocabulary, numbers = np.unique(
            np.fromiter(chain.from_iterable(tokens), np.uint64), return_inverse=True
        )
        super().__init__(numbers, np.array(list(map(len, tokens))), len(self.vocabulary))
        self.counts = np.bincount(numbers)
        # Without spaces, so that it does not matter whether the text was tokenised.
        self.letters = running([sum(map(len, each)) + 1 for each in words])
        self.endings = np.array([_ending(text) for text in self.texts])
        self.is_lower_case = np.array([text[:1].islower() for text in self.texts])
        self.contexts = [segment.context for segment in segments]
        blocks = [segment.place.block for segment in segments]
        self.ends_block = np.array([a != b for a, b in pairwise([*blocks, None])])
        # With a sentence a line, or all in one block, blocks say nothing.
        self.has_blocks = 0 < self.ends_block[:-1].sum() < len(self) - 1


def running(sizes: ArrayLike) -> Indexes:
    """Totals from 0, so that a difference measures a stretch."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.intp)])


def spread(starts: Indexes, sizes: Indexes) -> Indexes:
    """The numbers of many ranges, end to end."""
    offsets = running(sizes)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], sizes)


def _ending(text: str) -> int:
    last = unicodedata.normalize("NFKC", text[-8:]).rstrip(_CLOSERS)[-1:]
    return _ENDINGS.get(last, OPEN)

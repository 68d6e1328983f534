"""One language version, as arrays."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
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


class Side:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self.texts = [segment.source.plain for segment in segments]
        words = [text.split() for text in self.texts]
        tokens = [tokenise(each) or [_NO_WORD] for each in words]
        self.vocabulary, self.words = np.unique(
            np.fromiter(chain.from_iterable(tokens), np.uint64), return_inverse=True
        )
        self.counts = np.bincount(self.words)
        self.starts = running([len(each) for each in tokens])  # of each sentence, in `words`
        # Without spaces, so that it does not matter whether the text was tokenised.
        self.letters = running([sum(map(len, each)) + 1 for each in words])
        self.endings = np.array([_ending(text) for text in self.texts])
        self.is_lower_case = np.array([text[:1].islower() for text in self.texts])
        self.contexts = np.array([hash(segment.context) for segment in segments])
        blocks = [segment.place.block for segment in segments]
        self.ends_block = np.array([a != b for a, b in pairwise([*blocks, None])])

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def bags(self) -> sparse.csr_array:
        """How often each sentence has each word."""
        ones = np.ones(len(self.words), np.float32)
        bags = sparse.csr_array((ones, self.words, self.starts), copy=True)
        bags.sum_duplicates()
        return bags

    def words_of(self, sentences: range) -> Indexes:
        return self.words[self.starts[sentences.start] : self.starts[sentences.stop]]


def running(sizes: Sequence[int] | Indexes) -> Indexes:
    """Totals from 0, so that a difference measures a stretch."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.intp)])


def spread(starts: Indexes, sizes: Indexes) -> Indexes:
    """The numbers of many ranges, end to end."""
    offsets = running(sizes)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], sizes)


def _ending(text: str) -> int:
    last = unicodedata.normalize("NFKC", text[-8:]).rstrip(_CLOSERS)[-1:]
    return _ENDINGS.get(last, OPEN)

"""Which units of a memory hold a word, or a run of two or three: an index in one sorted array."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from assistant.language.phrase_search import fold
from assistant.language.words import find_words

Keys = NDArray[np.uint64]
Numbers = NDArray[np.intp]

STEM = 5  # letters; enough to tell another word from another form of the same

_UNIT = np.uint64((1 << 20) - 1)  # an entry is a key's high bits, then a unit's number
_MIX = np.uint64(0x9E3779B97F4A7C15)
_TELLING = 60  # characters; a sentence so long is seldom in two documents by chance
_MOST_WITNESSES = 24


class Grams(NamedTuple):
    """Keys for each word of a text, and for the runs around it. The text's edges count as words."""

    word: Keys
    stem: Keys
    before: Keys
    after: Keys
    around: Keys

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]]) -> "Grams":
        return cls.coded([list(map(_code, words)) for words in texts])

    @classmethod
    def coded(cls, texts: Sequence[Sequence[int]]) -> "Grams":
        codes = np.fromiter(chain([1], *((*text, 1) for text in texts)), np.uint64)
        at = np.flatnonzero(codes != 1)
        pairs = (codes[:-1] * _MIX + codes[1:]) * _MIX
        return cls(
            codes[at] * _MIX,
            (codes[at] >> np.uint64(32)) * _MIX,
            pairs[at - 1],
            pairs[at],
            (pairs[at - 1] + codes[at + 1]) * _MIX,
        )


class Witnesses(NamedTuple):
    """A memory's two sides, and for each unit a key for its source and one for its document."""

    sources: Keys
    targets: Keys
    texts: Keys
    documents: Keys

    @classmethod
    def of(cls, units: Sequence[tuple[str, str, str]]) -> "Witnesses":
        """Each unit is a source, a target and the name of their document."""
        sources, targets, documents = ([unit[field] for unit in units] for field in range(3))
        return cls(_index(sources), _index(targets), _keys(sources), _keys(documents))

    def without(self, sources: Sequence[str], documents: Collection[str]) -> "Witnesses":
        """As if it had never held these sentences, nor any document that they may come from."""
        telling = _keys([source for source in sources if len(source) >= _TELLING])
        named = np.append(_keys(documents), self.documents[np.isin(self.texts, telling)])
        kept = ~(np.isin(self.documents, named) | np.isin(self.texts, _keys(sources)))
        numbers = (kept.cumsum() - 1).astype(np.uint64)

        def rest(side: Keys) -> Keys:
            units = (side & _UNIT).view(np.int64)
            return np.compress(kept[units], side & ~_UNIT | numbers[units])

        if kept.all():
            return self
        return Witnesses(
            rest(self.sources), rest(self.targets), self.texts[kept], self.documents[kept]
        )

    def shares(self, source: Keys, targets: Sequence[Keys]) -> list[NDArray[np.float64]]:
        """Of the units with each source key, the share with its target key; NaN where none."""
        first, counts = _runs(self.sources, source)
        taken = np.minimum(counts, _MOST_WITNESSES)
        owner = np.repeat(np.arange(len(source)), taken)
        rank = np.arange(len(owner)) - (taken.cumsum() - taken)[owner]
        units = self.sources[first[owner] + rank * counts[owner] // taken[owner]] & _UNIT
        found = []
        for keys in targets:
            wanted = keys[owner] & ~_UNIT | units
            is_there = self.targets.take(self.targets.searchsorted(wanted), mode="clip") == wanted
            agreeing = np.bincount(owner, is_there, len(source))
            # One witness counts for less than twenty that all agree.
            found.append(np.where(taken > 0, (agreeing + 0.25) / (taken + 0.5), np.nan))
        return found


def key_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def unit_counts(side: Keys, keys: Keys) -> NDArray[np.float64]:
    """How many units hold each."""
    return _runs(side, keys)[1].astype(float)


def _runs(side: Keys, keys: Keys) -> tuple[Numbers, Numbers]:
    first = side.searchsorted(keys & ~_UNIT)
    return first, side.searchsorted(keys | _UNIT) - first


def _index(texts: Sequence[str]) -> Keys:
    coded = [list(chain.from_iterable(map(_codes, text.split()))) for text in texts]
    units = np.repeat(np.arange(len(texts), dtype=np.uint64), list(map(len, coded)))
    entries = np.concatenate([keys & ~_UNIT | units for keys in Grams.coded(coded)])
    entries.sort()
    return np.compress(np.diff(entries, prepend=~entries[:1]) != 0, entries)


def _keys(texts: Collection[str]) -> Keys:
    return np.array([key_of(" ".join(text.split())) for text in texts], np.uint64)


@lru_cache(maxsize=200_000)
def _codes(piece: str) -> tuple[int, ...]:
    folded = fold(piece)
    return tuple(_code(span.of(folded)) for span in find_words(piece))


@lru_cache(maxsize=200_000)
def _code(word: str) -> int:
    """The high half is its stem's."""
    return key_of(word[:STEM]) << 32 | key_of(word)

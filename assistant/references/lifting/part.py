"""One immutable part of the index: whole documents as one stream of words, and where to enter it.

A shingle is five words in a row. Only every second one is kept, since a search looks up all of
its own: any six words that two texts share then lead to each other.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from assistant.memory.index_part import Array
from assistant.memory.tokens import code

SHINGLE = 5
STRIDE = 2
BREAK = 0  # stands between documents, and equals no word
TYPES = ("<u2", "<u4", "<i8", "<u4", "<u8")

_PLACE_BITS = np.uint64(32)  # a posting is a shingle's key, then its place among the words
_PLACE = np.uint64((1 << 32) - 1)
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Part(NamedTuple):
    words: Array
    starts: Array  # the place of each sentence's first word, and of the end
    versions: Array  # the id of each document's first sentence
    rows: Array  # where that sentence is among `starts`, and the end
    postings: Array  # sorted

    def look_up(self, keys: Array, most: Array) -> tuple[Array, Array, Array]:
        """How often it has each key; and for so many of its latest places, the key's index
        and the place."""
        first = self.postings.searchsorted(keys)
        end = self.postings.searchsorted(keys | _PLACE, "right")
        taken = np.minimum(end - first, most)
        asked = np.arange(len(keys)).repeat(taken)
        found = np.arange(len(asked)) + (end - taken.cumsum()).repeat(taken)
        return end - first, asked, (self.postings[found] & _PLACE).astype(np.int64)

    def version_at(self, places: Array) -> Array:
        """As an index among `versions`."""
        rows = self.starts.searchsorted(places.astype(self.starts.dtype), "right") - 1
        found: Array = self.rows.searchsorted(rows.astype(self.rows.dtype), "right") - 1
        return found

    def sentence_at(self, place: int) -> tuple[int, int]:
        """The id of the sentence that holds a word, and the word's index in it."""
        row = int(self.starts.searchsorted(np.uint32(place), "right")) - 1
        version = int(self.rows.searchsorted(np.uint32(row), "right")) - 1
        sentence = int(self.versions[version]) + row - int(self.rows[version])
        return sentence, place - int(self.starts[row])


def build(documents: Iterable[tuple[int, Sequence[str]]]) -> Part:
    """From the id of each document's first sentence, and its sentences."""
    streams, sizes, versions, rows = [np.array([BREAK], np.uint16)], [[1]], [], [0]
    for version, sentences in documents:
        if sentences:
            words, lengths = stream(sentences)
            lengths[-1] += 1
            streams += words, streams[0]
            sizes.append(lengths)
        versions.append(version)  # even with no text, or the part would seem out of date for ever
        rows.append(rows[-1] + len(sentences))
    words = np.concatenate(streams)
    postings = shingles(words, STRIDE)
    postings |= np.arange(len(postings), dtype=np.uint64) * np.uint64(STRIDE)
    postings.sort()
    starts = np.concatenate(sizes).cumsum().astype(np.uint32)
    return Part(words, starts, np.array(versions, np.int64), np.array(rows, np.uint32), postings)


def stream(sentences: Sequence[str]) -> tuple[Array, list[int]]:
    """A number for each word, the same for all figures; and how many each sentence has."""
    codes = list(map(code, sentences))
    characters = np.frombuffer("".join(codes).encode("utf-32-le"), "<u4")
    return (characters % 0xFFFF + 1).astype(np.uint16), list(map(len, codes))


def shingles(words: Array, stride: int = 1) -> Array:
    count = max(len(words) - SHINGLE + 1, 0)
    keys = np.zeros(len(range(0, count, stride)), np.uint64)
    for offset in range(SHINGLE):
        keys += words[offset : offset + count : stride]
        keys *= _MIX
        keys ^= keys >> _PLACE_BITS
    keys &= ~_PLACE
    return keys

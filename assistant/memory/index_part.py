"""One immutable part of the index, which finds every text within an edit distance of a query.

A feature is a word with the number of its occurrence in the text, so that the features two texts
share bound their edit distance from below. Only the texts that pass that bound are compared.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from assistant.memory.scoring import EXACT
from assistant.memory.tokens import code
from assistant.store.library.entries import Entry
from assistant.store.library.rows import checksum

Array = NDArray[Any]

RECORD = np.dtype(
    [
        ("variant", "<i8"),
        ("context", "<i8"),
        ("texts", "<i8"),
        ("kind", "<u4"),
        ("source", "<u4"),  # checksums: of the text,
        ("digits", "<u4"),  # of its digits,
        ("shape", "<u4"),  # and of all but which digits they are, tags included
    ]
)
_DIGITS = b"0123456789"
_ZEROS = bytes.maketrans(_DIGITS, b"0" * 10)
_NOT_DIGITS = bytes(range(256)).translate(None, _DIGITS)
_ROW_BITS = 26  # a posting is a feature, then the row of a text that has it
_ROW = (1 << _ROW_BITS) - 1
_WORD_BITS = 21
_LAST_OCCURRENCE = (1 << 63 - _ROW_BITS - _WORD_BITS) - 1
_END = "\n"
_SMALL = 1 << 12  # rows
_RAREST = 24  # words of a query
_LONGEST_LIST = 1000  # rows with one word; of more, a sample will do


class Query(NamedTuple):
    code: str
    features: Array
    least: int

    @classmethod
    def of(cls, text: str, least: int) -> "Query":
        coded = code(text)
        return cls(coded, _features(_numbers(coded).astype(np.int64))[0], least)


class Part(NamedTuple):
    """Its rows are in order of length, so those that could match are one slice of each array."""

    records: Array
    words: Array  # each row's code, then _END
    offsets: Array  # of each row in `words`, and of the end
    lengths: Array  # each that occurs
    starts: Array  # the first row of each length, and the end
    common: Array  # the 64 commonest features, whose postings would be most of a query's work
    masks: Array  # which of them each row has
    tallies: Array  # and how many
    postings: Array  # of the other features, sorted

    def search(self, query: Query) -> tuple[Array, Array]:
        """The records whose words alone score `query.least` or more, and those scores."""
        rows = self._overlapping(query)
        if not len(rows):
            return self.records[:0], rows
        codes, sizes = self.codes(rows), self.offsets[rows + 1] - self.offsets[rows]
        edits = cdist([query.code], codes, scorer=Levenshtein.distance, dtype=np.int64)[0]
        scores = EXACT + -EXACT * edits // np.maximum(sizes - 1, len(query.code))
        is_near = scores >= query.least
        return self.records[rows[is_near]], scores[is_near]

    def codes(self, rows: Array) -> list[str]:
        starts = self.offsets[rows]
        sizes = self.offsets[rows + 1] - starts
        ends = sizes.cumsum()
        gathered = self.words[np.arange(sizes.sum()) + (starts + sizes - ends).repeat(sizes)]
        return str(gathered.tobytes(), "utf-32-le").split(_END)[:-1]

    def sharing(self, query: Query, is_read: Array, each: int) -> Array:
        """For each of the query's rarer words, so many of the rows with it that share most.

        `is_read` is by kind; its last place stands for all beyond it.
        """
        keys = query.features[query.features & _LAST_OCCURRENCE == 0] << _ROW_BITS
        edges = self.postings.searchsorted(keys[:, None] + (0, _ROW)).tolist()
        lists = [self.postings[start:stop] & _ROW for start, stop in edges if stop > start]
        if len(self.records) <= _SMALL:  # its commonest words may be its subject
            asked = (self.common[:, None] == query.features).any(axis=1).nonzero()[0].tolist()
            lists += [(self.masks & np.uint64(1 << bit)).nonzero()[0] for bit in asked]
        shared = np.zeros(len(self.records), np.float32)
        for rows in lists:
            shared[rows] += np.log1p(len(shared) / len(rows))
        best = [np.zeros(0, np.int64)]
        for rows in sorted(lists, key=len)[:_RAREST]:
            rows = rows[:: len(rows) // _LONGEST_LIST + 1]
            rows = rows[is_read.take(self.records["kind"][rows], mode="clip")]
            sizes = self.offsets[rows + 1] - self.offsets[rows]
            merits = shared[rows] / (sizes + 2 * len(query.code))
            best.append(rows[merits.argpartition(-each)[-each:]] if len(rows) > each else rows)
        return np.unique(np.concatenate(best))

    def _overlapping(self, query: Query) -> Array:
        size, least = len(query.code), query.least
        fewest = -(-least * size // EXACT)
        shortest, longest = self.lengths.searchsorted([fewest, EXACT * size // least + 1])
        starts = self.starts[shortest : longest + 1]
        first, end = int(starts[0]), int(starts[-1])
        if first == end:
            return starts[:0]
        counting = np.min_scalar_type(size)
        is_asked = (self.common[:, None] == query.features).any(axis=1)
        mask = np.left_shift(1, is_asked.nonzero()[0]).sum().view(np.uint64)
        # Common features are first taken to be shared wherever there are enough on both sides.
        hoped = np.full(end - first, np.bitwise_count(mask))  # a scalar takes three times as long
        np.minimum(hoped, self.tallies[first:end], out=hoped)
        shared = hoped.astype(counting)
        keys = query.features << _ROW_BITS
        edges = self.postings.searchsorted(keys[:, None] + (first, end)).tolist()
        rows = np.concatenate([self.postings[start:stop] for start, stop in edges])
        rows &= _ROW
        rows -= first
        np.add.at(shared, rows, counting.type(1))
        needed = -(-least * np.maximum(self.lengths[shortest:longest], size) // EXACT)
        needed = needed.astype(counting).repeat(starts[1:] - starts[:-1])
        rows = (shared >= needed).nonzero()[0]
        common = np.bitwise_count(self.masks[first:end].take(rows) & mask)
        is_enough = (shared - hoped).take(rows) + common >= needed.take(rows)
        found: Array = rows[is_enough] + first
        return found


def build(pages: Iterable[list[Entry]]) -> Part:
    """Entries come in pages, so that their texts are never all in memory."""
    codes: list[str] = []
    records = [np.empty(0, RECORD)]
    for page in pages:
        codes += [code(entry[1]) for entry in page]
        records.append(np.array(list(map(_record, page)), RECORD))
    sizes = np.fromiter(map(len, codes), np.int64, len(codes))
    order = sizes.argsort(kind="stable")
    sizes = sizes[order]
    words = _numbers(_END.join([*map(codes.__getitem__, order.tolist()), ""]))
    del codes
    lengths, starts = np.unique(sizes, return_index=True)
    return Part(
        np.concatenate(records)[order],
        words,
        np.append(0, (sizes + 1).cumsum()),
        lengths,
        np.append(starts, len(sizes)),
        *_invert(words, sizes),
    )


def digits_checksum(text: str) -> int:
    return crc32(text.encode(errors="replace").translate(None, _NOT_DIGITS))


def _record(entry: Entry) -> tuple[int, ...]:
    id, text, tags, context, kind, texts = entry
    shape = crc32(text.encode().translate(_ZEROS) + tags.encode())
    return id, context, texts, kind, checksum(text), digits_checksum(text), shape


def _invert(words: Array, sizes: Array) -> tuple[Array, Array, Array, Array]:
    keys = (np.arange(len(sizes)) << _WORD_BITS).repeat(sizes)
    keys |= words[words != ord(_END)]
    postings, rows = _features(keys)
    postings <<= _ROW_BITS
    postings |= rows
    del keys, rows
    postings.sort()
    starts = np.append(_is_new(postings >> _ROW_BITS).nonzero()[0], len(postings))
    commonest = np.diff(starts).argsort()[-64:]
    masks, is_rare = np.zeros(len(sizes), np.uint64), np.ones(len(postings), bool)
    for bit, feature in enumerate(commonest):
        own = slice(starts[feature], starts[feature + 1])
        masks[postings[own] & _ROW] |= np.uint64(1 << bit)
        is_rare[own] = False
    common = postings[starts[commonest]] >> _ROW_BITS
    return common, masks, np.bitwise_count(masks), postings[is_rare]


def _features(keys: Array) -> tuple[Array, Array]:
    """The feature and row of each key, which is a row and then a word. The keys are used up."""
    keys.sort()
    places = np.arange(len(keys), dtype=np.int32)
    places -= np.maximum.accumulate(places * _is_new(keys))
    rows = (keys >> _WORD_BITS).astype(np.int32)
    keys &= (1 << _WORD_BITS) - 1
    keys *= _LAST_OCCURRENCE + 1
    keys += places.clip(max=_LAST_OCCURRENCE)
    return keys, rows


def _is_new(values: Array) -> Array:
    is_new = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    return is_new


def _numbers(coded: str) -> Array:
    return np.frombuffer(coded.encode("utf-32-le"), "<u4")

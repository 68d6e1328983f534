"""The runs of words that a text shares with earlier documents, across small changes."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise, product
from operator import ne
from typing import NamedTuple

import numpy as np

from assistant.memory.index_part import Array
from assistant.references.lifting.index import Shelf
from assistant.references.lifting.part import BREAK, SHINGLE, Part, shingles

MOST_PLACES = 12  # of one shingle: a text that thousands of documents quote costs no more
_WIDEST_GAP = 4  # words, in either text
_AFTER_GAP = 2  # it is crossed if this many words more than it holds agree beyond it
_GAPS = sorted(product(range(_WIDEST_GAP + 1), repeat=2), key=lambda gap: (max(gap), sum(gap)))[1:]
_REACH = 2 * _WIDEST_GAP + _AFTER_GAP
_CHUNK = 24  # words that are compared at a time
_BEFORE = 12  # words that are compared at once on either side of a shingle
_WINDOW = np.arange(-_BEFORE, SHINGLE + _BEFORE)
_LEAST_DISTINCT = 5  # fewer make a column of figures or a row of dots


class Block(NamedTuple):
    """Words that agree one for one."""

    start: int  # among the text's words
    place: int  # among the part's
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


class Run(NamedTuple):
    part: Part
    version: int  # the id of the earlier document's first sentence
    blocks: list[Block]
    size: int  # of all the blocks


def find_runs(shelves: Sequence[Shelf], words: Array, least: int) -> tuple[list[Run], Array]:
    """Those with at least so many words that agree, and how often each shingle was met."""
    keys = shingles(words)
    order = keys.argsort()  # sorted keys are found sooner
    keys, counts = keys[order], np.zeros(len(keys), np.int64)
    padded, listed = np.pad(words, _BEFORE, constant_values=BREAK), words.tolist()
    runs: list[Run] = []
    for part, is_searched in shelves:
        found, asked, places = part.look_up(keys, np.maximum(MOST_PLACES - counts, 0))
        counts += found
        if not len(places):
            continue
        starts, places = _seeds(order[asked], places)
        is_likely = _may_reach(part, padded, starts, places, least)
        starts, places = starts[is_likely], places[is_likely]
        versions = part.version_at(places)
        seeds = np.stack([starts, places, part.versions[versions]], 1)[is_searched[versions]]
        runs += _grown(part, listed, seeds.tolist(), least)
    return runs, counts[order.argsort()]


def _seeds(starts: Array, places: Array) -> tuple[Array, Array]:
    """Of shingles that overlap in both texts, the first."""
    keys = np.sort((places - starts + (1 << 24) << 24) + starts)
    keys = keys[np.diff(keys, prepend=-SHINGLE) >= SHINGLE]
    starts = keys & (1 << 24) - 1
    return starts, (keys >> 24) - (1 << 24) + starts


def _may_reach(part: Part, padded: Array, starts: Array, places: Array, least: int) -> Array:
    """Most seeds are five common words and no more. This rules them out all at once."""
    ours = padded[starts[:, None] + _WINDOW + _BEFORE]
    theirs = part.words.take(places[:, None] + _WINDOW, mode="clip")
    agree = (ours == theirs) & (ours != BREAK)
    before = np.logical_and.accumulate(agree[:, _BEFORE - 1 :: -1], axis=1).sum(axis=1)
    after = np.logical_and.accumulate(agree[:, _BEFORE:], axis=1).sum(axis=1)
    is_likely: Array = before + after >= least
    for shift in range(-_WIDEST_GAP, _WIDEST_GAP + 1):
        same = ours == np.roll(theirs, shift, axis=1)
        triples = (same[:, :-2] & same[:, 1:-1] & same[:, 2:]).sum(axis=1)
        is_likely |= triples > (0 if shift else before + after - 2)
    is_likely &= after >= SHINGLE  # or two shingles only share a key
    return is_likely


def _grown(part: Part, words: list[int], seeds: list[list[int]], least: int) -> Iterator[Run]:
    done: dict[int, list[Block]] = {}  # by the distance between their places in the two texts
    backwards = words[::-1]
    for start, place, version in seeds:
        if any(block.start <= start < block.end for block in done.get(place - start, ())):
            continue
        before = _onward(backwards, len(words) - start, part.words[place - 1 :: -1])
        first, *after = _onward(words, start, part.words[place:])
        blocks = [Block(start - a - n, place - b - n, n) for a, b, n in reversed(before)]
        blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + first.size)
        blocks += (Block(start + a, place + b, n) for a, b, n in after)
        for block in blocks:
            done.setdefault(block.place - block.start, []).append(block)
        size = sum(block.size for block in blocks)
        if size >= least and len(set(words[blocks[0].start : blocks[-1].end])) >= _LEAST_DISTINCT:
            yield Run(part, version, blocks, size)


def _onward(words: list[int], start: int, earlier: Array) -> list[Block]:
    """The blocks from here on, counted from here. The first may be empty."""
    blocks, a, b, size = [], 0, 0, 0
    while True:
        ours = words[start + a + size : start + a + size + _CHUNK + _REACH]
        theirs = earlier[b + size : b + size + _CHUNK + _REACH].tolist()
        same = min(next(compress(count(), map(ne, ours, theirs)), len(ours)), _CHUNK)
        size += same
        if same < _CHUNK:
            blocks.append(Block(a, b, size))
            if not (gap := _gap(ours[same : same + _REACH], theirs[same : same + _REACH])):
                return blocks
            a, b, size = a + size + gap[0], b + size + gap[1], 0


def _gap(ours: list[int], theirs: list[int]) -> tuple[int, int] | None:
    """The fewest words to skip in each, so that they agree again."""
    if not {*pairwise(ours)}.isdisjoint(pairwise(theirs)):
        for a, b in _GAPS:
            size = max(a, b) + _AFTER_GAP
            if a + size <= len(ours) and ours[a : a + size] == theirs[b : b + size]:
                return None if BREAK in theirs[:b] else (a, b)
    return None

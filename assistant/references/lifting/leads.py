"""Where the index says that a segment shares words with earlier documents."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from assistant.memory.index_part import Array
from assistant.memory.tokens import find_coded
from assistant.model.text import Span
from assistant.references.lifting.index import Shelf
from assistant.references.lifting.marks import quoted_spans
from assistant.references.lifting.part import SHINGLE, stream
from assistant.references.lifting.runs import Block, Run, find_runs

BATCH = 32  # segments that are searched together
_MARGIN = 24  # words on either side of them, for the passages that run across segments
_STRAY = 3  # words beside a quotation that agree by chance, such as "that"
_LEAST_PIECE = 3  # words of a passage in one of its segments, unless that has fewer


class Lead(NamedTuple):
    words: range  # of the segment, from the first that agrees to the last
    places: range  # the same, in the run's part
    size: int  # how many of them agree
    run: Run  # which may begin and end in other segments
    commonness: int  # about how often the archive has the run's rarest five words


class Searched(NamedTuple):
    text: str
    words: list[Span]
    quoted: list[Span]
    leads: list[Lead]


def search(
    shelves: Sequence[Shelf], sources: Sequence[str], batch: range, least: int
) -> dict[int, Searched]:
    """By index, for those of the batch that have any lead."""
    first = batch.start - _reach(sources[i] for i in range(batch.start - 1, -1, -1))
    end = batch.stop + _reach(sources[i] for i in range(batch.stop, len(sources)))
    words, lengths = stream(sources[first:end])
    starts = [0, *accumulate(lengths)]
    runs, counts = find_runs(shelves, words, least)
    found: dict[int, Searched] = {}
    for run in runs:
        begun, ended = run.blocks[0].start, run.blocks[-1].end
        commonness = _commonness(counts, run.blocks)
        for at in range(bisect_right(starts, begun) - 1, bisect_left(starts, ended)):
            own = _within(run.blocks, range(starts[at], starts[at + 1]), starts[at])
            if first + at not in batch or _size(own) < min(_LEAST_PIECE, lengths[at] or 1):
                continue
            if first + at not in found:
                text = sources[first + at]
                found[first + at] = Searched(text, find_coded(text), quoted_spans(text), [])
            searched = found[first + at]
            if own[-1].end <= len(searched.words):  # or the segment is marks alone
                searched.leads.extend(_lead(b, run, commonness) for b in _pieces(own, searched))
    return found


def _reach(neighbours: Iterable[str]) -> int:
    """How many of them make the margin."""
    count = size = 0
    for text in neighbours:
        if size >= _MARGIN:
            break
        count, size = count + 1, size + max(len(text.split()), len(text) // 8, 1)
    return count


def _commonness(counts: Array, blocks: Sequence[Block]) -> int:
    """Each occurrence of six words counts for one of their two shingles."""
    whole = (counts[b.start : b.end - SHINGLE + 1].tolist() for b in blocks if b.size > SHINGLE)
    return min((a + b for own in whole for a, b in pairwise(own)), default=1)


def _pieces(blocks: list[Block], searched: Searched) -> Iterator[list[Block]]:
    """Where nearly all of them stand in quotation marks, each quotation is a passage."""
    starts = [word.start for word in searched.words] if searched.quoted else []
    insides = (range(*(bisect_left(starts, edge) for edge in span)) for span in searched.quoted)
    quoted = [own for inside in insides if _size(own := _within(blocks, inside)) >= _LEAST_PIECE]
    is_quoted = quoted and _size(blocks) - sum(map(_size, quoted)) <= _STRAY
    yield from quoted if is_quoted else [blocks]


def _lead(blocks: list[Block], run: Run, commonness: int) -> Lead:
    first, last = blocks[0], blocks[-1]
    places = range(first.place, last.place + last.size)
    return Lead(range(first.start, last.end), places, _size(blocks), run, commonness)


def _within(blocks: Iterable[Block], words: range, origin: int = 0) -> list[Block]:
    clipped = ((b, max(b.start, words.start), min(b.end, words.stop)) for b in blocks)
    return [
        Block(start - origin, block.place + start - block.start, end - start)
        for block, start, end in clipped
        if start < end
    ]


def _size(blocks: Iterable[Block]) -> int:
    return sum(block.size for block in blocks)

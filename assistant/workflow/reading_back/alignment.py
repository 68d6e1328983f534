"""Which sentences of a corrected document stand for which segments of its project."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product

from assistant.model.comparison import Kind, Pairing
from assistant.model.revision import Caution, ReturnedRow
from assistant.model.segment import Note, Segment
from assistant.model.text import Text
from assistant.references.comparison.listing import listed
from assistant.references.comparison.pairing import Pairer
from assistant.workflow import segmentation
from assistant.workflow.reading_back.text import cut, is_same, joined, with_tags

_DROPPED = "The reviser dropped this sentence."
_MOVED = "The reviser moved this sentence. A translation keeps the order of its source."
_ADDED = "The reviser added a paragraph near here: {}"
_MOST_DROPS_NOTED = 50


def as_written(segment: Segment) -> Text:
    """What has no translation is delivered as it was."""
    return segment.target if segment.target and not segment.target.is_empty else segment.source


def _sentence_starts(segments: Sequence[Segment], language: str) -> Iterator[int]:
    """A translation that ends no sentence is read back together with the next."""
    split = segmentation.splitter(language)
    yield from [0] * bool(segments)
    for index, (one, other) in enumerate(pairwise(segments), 1):
        first, second = as_written(one).plain.rstrip(), as_written(other).plain
        is_spaced = one.place.block == other.place.block and one.place.end < other.place.start
        if not is_spaced or any(span.end == len(first) for span in split(f"{first} {second}")):
            yield index


class Alignment:
    def __init__(
        self, segments: Sequence[Segment], sentences: Sequence[Segment], language: str
    ) -> None:
        self._segments, self._sentences = segments, sentences
        self._ours = list(map(as_written, segments))
        self._edges = [*_sentence_starts(segments, language), len(segments)]
        ours = [" ".join(t.plain for t in self._ours[a:b]) for a, b in pairwise(self._edges)]
        self._pairer = Pairer(ours, [sentence.source.plain for sentence in sentences])
        strange = sum(map(len, self._pairer.new.free.values()))
        self.share = 1 - strange / max(sum(map(len, self._pairer.new.keys)), 1)  # known to be ours
        self._comments: dict[int, list[Note]] = defaultdict(list)  # by index of segment

    def rows(self, remarks: Mapping[int, Sequence[Note]]) -> Iterator[ReturnedRow]:
        """Remarks go by index of sentence. A row with no target only has comments."""
        pairer, edges = self._pairer, self._edges
        alike = {edges[start] for start in pairer.links}
        pairer.pair_the_rewritten(self._paragraph_test())
        pairings = [
            pairing._replace(old=range(edges[pairing.old.start], edges[pairing.old.stop]))
            for pairing in listed(pairer)
            if not pairing.is_departure
        ]
        extents = self._extents(pairings, remarks)
        dropped = [index for pairing in pairings if not pairing.new for index in pairing.old]
        if len(dropped) <= _MOST_DROPS_NOTED:
            yield from (self._row(index, None, [Note(_DROPPED)]) for index in dropped)
        for pairing, extent in extents.items():
            caution = None if alike.intersection(pairing.old) else Caution.REWRITTEN
            caution = caution or (Caution.EXTENDED if extent != pairing.new else None)
            said = [note for index in extent for note in remarks.get(index, ())]
            said += [Note(_MOVED)] * bool(pairing.move)
            targets = self._targets(pairing, extent)
            for index, (target, is_joined) in zip(pairing.old, targets, strict=True):
                yield self._row(index, target, said, Caution.JOINED if is_joined else caution)
                said = [note for note in said if not note.text]

    def _paragraph_test(self) -> Callable[[int, int], bool]:
        """A sentence stays in its paragraph, where the others there show which one that is."""
        ours = [self._segments[start].place.block for start in self._edges[:-1]]
        theirs = [sentence.place.block for sentence in self._sentences]
        homes = defaultdict(set)
        for old, new in self._pairer.links.values():
            for i, j in product(old, new):
                homes[theirs[j]].add(ours[i])
        return lambda i, j: theirs[j] not in homes or ours[i] in homes[theirs[j]]

    def _extents(
        self, pairings: Sequence[Pairing], remarks: Mapping[int, Sequence[Note]]
    ) -> dict[Pairing, range]:
        """An added sentence goes with the one before it in its paragraph, or else the one after."""
        extents, sentences, last = dict[Pairing, range](), self._sentences, 0
        present = (pairing for pairing in pairings if pairing.new)
        for _, group in groupby(present, key=lambda p: sentences[p.new.start].place.block):
            paragraph = list(group)
            whole = range(paragraph[0].new.start, paragraph[-1].new.stop)
            if not (known := [pairing for pairing in paragraph if pairing.old]):
                text = joined([sentences[index] for index in whole]).plain
                said = (note for index in whole for note in remarks.get(index, ()) if note.text)
                self._comments[last] += Note(_ADDED.format(text)), *said
                continue
            edges = [whole.start, *(pairing.new.start for pairing in known[1:]), whole.stop]
            extents |= dict(zip(known, map(range, edges, edges[1:]), strict=False))
            last = known[-1].old[-1]
        return extents

    def _targets(self, pairing: Pairing, extent: range) -> Iterator[tuple[Text, bool]]:
        ours = [self._ours[index] for index in pairing.old]
        theirs = joined([self._sentences[index] for index in extent])
        is_one_to_one = len(ours) == len(extent) == 1
        if is_one_to_one and ours[0].plain == theirs.plain:
            yield with_tags(ours[0], theirs), False
        elif pairing.kind is not Kind.EDITED and extent == pairing.new and not is_one_to_one:
            yield from ((text, False) for text in ours)
        else:
            parts = cut([text.plain for text in ours], theirs.plain)
            for own, (part, is_joined) in zip(ours, parts, strict=True):
                tagged = theirs if len(ours) == 1 else Text(part)
                yield own if is_same(own.plain, part) else with_tags(own, tagged), is_joined

    def _row(
        self, index: int, target: Text | None, said: Sequence[Note], caution: Caution | None = None
    ) -> ReturnedRow:
        segment, said = self._segments[index], [*said, *self._comments.get(index, ())]
        authors = ", ".join(dict.fromkeys(note.author for note in said if not note.text))
        comments = tuple(note for note in said if note.text)
        return ReturnedRow(
            index + 1, segment.number, "", target or "", comments, authors, caution=caution
        )

"""Splitting and merging segments. Each gives an edit for `Job.record`, and changes nothing."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from assistant.formats.blocks import Block
from assistant.formats.documents import blocks_to_recut
from assistant.formats.resegmenting import Half, Recut, halves
from assistant.model.edit import Edit, EditKind, Reshaping, Translation
from assistant.model.errors import InputError
from assistant.model.numbering import renamed_places
from assistant.model.question import Answer, Comment, Occurrence
from assistant.model.segment import Origin, Place, Segment, Status
from assistant.model.text import Span, Text
from assistant.workflow.job import Job

_Said = TypeVar("_Said", Answer, Comment)


class Reshaper:
    """The first use reads the segment's file again, so it is work for a thread."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._read: dict[str, Sequence[Block] | None] = {}  # the last file

    def has_read(self, number: int) -> bool:
        return self._job.file_of(number).name in self._read

    def split(self, number: int, offset: int, target_offset: int = 0) -> Edit:
        """A person's translation is cut at `target_offset`, or else stays with the first half."""
        segment = self._job.segment(number)
        recut, plain = self._recut([segment]), segment.source.plain
        if len(halves(plain, offset)) < 2 or unicodedata.category(plain[offset]).startswith("M"):
            raise InputError(
                f"Put the cursor in the source of segment {number}, where to split it."
            )
        target = _worded(segment) if segment.is_protected else None
        return self._edit(EditKind.SPLIT, [segment], recut.split(offset, target, target_offset))

    def merge(self, number: int) -> Edit:
        """With the next. Two drafts are made again as one; a person's text keeps the other half."""
        if number + 1 not in self._job.file_of(number).numbers:
            raise InputError(f"Segment {number} is the last of its file, so none can join it.")
        pair = self._job.segments[number - 1 : number + 1]
        self._blocks(number)
        if pair[0].place.block != pair[1].place.block:
            raise InputError(
                f"Segments {number} and {number + 1} cannot be merged: they are in different "
                "paragraphs or cells, and the translation keeps the document's layout."
            )
        is_kept = any(segment.is_protected for segment in pair)
        targets = [_worded(segment) if is_kept else None for segment in pair]
        return self._edit(EditKind.MERGE, pair, [self._recut(pair).merge(targets)])

    def _blocks(self, number: int) -> Sequence[Block]:
        if self._job.assignment:
            raise InputError(
                "Segments cannot be split or merged in a package: "
                "it must go back with the same segments."
            )
        file = self._job.file_of(number)
        if file.name not in self._read:
            document = self._job.project.document(self._job.files.index(file))
            self._read = {file.name: blocks_to_recut(document)}
        if (blocks := self._read[file.name]) is None:
            raise InputError(
                f"Segments cannot be split or merged in {file.name}: it came already segmented, "
                "and must go back with the same segments."
            )
        return blocks

    def _recut(self, old: Sequence[Segment]) -> Recut:
        job, first, last = self._job, old[0], old[-1]
        block = self._blocks(first.number)[first.place.block]
        for segment in old:
            if segment.locked:
                raise InputError(f"Segment {segment.number} is locked. Unlock it first.")
        own = job.file_of(first.number).numbers
        ways = range(first.number - 1, own.start - 1, -1), range(last.number + 1, own.stop)
        around = [
            Span(place.start, place.end)
            for way in ways
            for place in takewhile(
                lambda place: place.block == first.place.block, (job.segment(n).place for n in way)
            )
        ]
        return Recut(block, old, around)

    def _edit(self, kind: EditKind, old: Sequence[Segment], made: Sequence[Half]) -> Edit:
        job, first = self._job, old[0]
        sources = tuple(job.source_of(job.key(segment.number)) for segment in old)
        new = [
            Segment(key, source, Place(first.place.block, *span), first.context)
            for key, (span, source, _) in enumerate(made, job.next_key)
        ]
        given_notes = dict.fromkeys(note for source in sources for note in source.notes)
        new[0] = replace(new[0], notes=tuple(given_notes))
        notes = dict.fromkeys(note for segment in old for note in job.added_notes(segment.number))
        translations = (
            (segment.number, Translation(target, Status.EDITED, Origin.TRANSLATOR))
            for segment, (_, _, target) in zip(new, made, strict=True)
            if target
        )
        move = _mover(sources, new)
        withdrawn, given = _moved(renamed_places(job.answers, job.key), move)
        uncommented, commented = _moved(renamed_places(job.comments, job.key), move)
        return Edit(
            kind,
            (*((source.number, None) for source in sources), *translations),
            given=given,
            withdrawn=withdrawn,
            commented=commented,
            uncommented=uncommented,
            noted=tuple((new[0].number, note) for note in notes),
            exempted=tuple(s.number for s in new if any(each.is_exempt for each in old)),
            reshaping=Reshaping(first.number, sources, tuple(new)),
        )


def _worded(segment: Segment) -> Text | None:
    return segment.target if segment.target and not segment.target.is_empty else None


_Move = Callable[[str, Occurrence], Occurrence]


def _mover(old: Sequence[Segment], new: Sequence[Segment]) -> _Move:
    starts = {segment.number: segment.place.start for segment in old}

    def homes(span: Span) -> Iterator[Occurrence]:
        for segment in new:
            if Span(*segment.place[1:]).contains(span):
                yield Occurrence(segment.number, span.shifted(-segment.place.start))

    def move(phrase: str, occurrence: Occurrence) -> Occurrence:
        if occurrence.segment not in starts:
            return occurrence
        if found := next(homes(occurrence.span.shifted(starts[occurrence.segment])), None):
            return found
        raise InputError(
            f"A split there would cut “{phrase}”, which has an answer or a comment of its own. "
            "Split before or after it."
        )

    return move


def _moved(said: Sequence[_Said], move: _Move) -> tuple[tuple[_Said, ...], tuple[_Said, ...]]:
    """Those with an occurrence that moves, before and after."""
    pairs = (
        (each, replace(each, occurrences=tuple(move(each.source, o) for o in each.occurrences)))
        for each in said
    )
    changed = {before: after for before, after in pairs if before != after}
    return tuple(changed), tuple(changed.values())

"""A person's review of the alignment between two versions of a reference document."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from assistant.model.bead import Bead
from assistant.model.errors import InputError
from assistant.model.reference import CERTAIN, Reference
from assistant.store.references import Archive
from assistant.workflow.archive.archive import spread

Sizes = list[list[int]]  # for each bead, how many sentences it has on either side


class _Step(NamedTuple):
    row: int
    before: Sequence[Bead]
    after: Sequence[Bead]


class Review:
    """Each operation returns the row to go to, or None if it cannot be done there.

    Sides are 0 and 1. A bead that was reshaped is doubtful until it is approved.
    """

    def __init__(self, reference: Reference, language: str | None = None) -> None:
        """Of the first version with that language's, or with the one that has most doubts."""
        self.reference, _, sentences = spread(reference.id)
        first, *others = self.reference.versions
        if language:
            others = [other for other in others if other == self.reference.version(language)]
        if not others:
            raise InputError(
                f"{reference.name} has no such version to align with {first.name}. "
                f"Its languages are: {', '.join(self.reference.languages)}."
            )
        with Archive.open() as archive:
            aligned = {other: list(archive.beads(first, other)) for other in others}
        self.versions = first, max(others, key=lambda other: _doubts(aligned[other]))
        self.beads = aligned[self.versions[1]]
        self.doubts = _doubts(self.beads)
        self._sentences = sentences
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def sentences(self, bead: Bead, side: int) -> list[str]:
        return [self._sentences[self.versions[side].id + index] for index in _sides(bead)[side]]

    def next_doubt(self, row: int, step: int = 1) -> int | None:
        """Round the end if need be."""
        rows = range(len(self.beads))
        order = chain(rows[row + 1 :], rows[: row + 1])
        if step < 0:
            order = chain(rows[:row][::-1], rows[row:][::-1])
        return next((at for at in order if self.beads[at].is_doubtful), None)

    def approve(self, row: int) -> int | None:
        return self._replace(
            row, 1, [self.beads[row]._replace(confidence=CERTAIN, is_doubtful=False)]
        )

    def doubt(self, row: int) -> int | None:
        return self._reshape(row, 1, self._sizes(row, row + 1))

    def merge(self, row: int) -> int | None:
        """With the next."""
        sizes = self._sizes(row, row + 2)
        return self._reshape(row, 2, [[*map(sum, zip(*sizes, strict=True))]]) if sizes[1:] else None

    def split(self, row: int) -> int | None:
        """After the first sentence of each side. One sentence against one comes apart."""
        ((sources, targets),) = self._sizes(row, row + 1)
        if sources + targets < 2:
            return None
        head = [1, 0] if sources == targets == 1 else [min(sources, 1), min(targets, 1)]
        return self._reshape(row, 1, [head, [sources - head[0], targets - head[1]]])

    def move_down(self, row: int, side: int, *, shifts: bool = False) -> int | None:
        """Its last sentence goes to the next row.

        `shifts`: and so on down that side, as far as a row that is not one against one.
        """
        end = self._run_end(row + 1) if shifts else row + 1
        has_room = end < len(self.beads) and not (shifts and self._is_approved(end))
        sizes = self._sizes(row, end + has_room)
        count = len(sizes)
        sizes += [] if has_room else [[0, 0]]
        if not sizes[0][side] or (count == 1 and sum(sizes[0]) == 1):
            return None
        sizes[0][side] -= 1
        sizes[-1][side] += 1
        return self._reshape(row, count, sizes)

    def move_up(self, row: int, side: int, *, shifts: bool = False) -> int | None:
        """Its first sentence goes to the row before. `shifts`: and those below follow it up."""
        if not _sides(self.beads[row])[side] or (
            not row and self._sizes(0, 1)[0] in ([0, 1], [1, 0])
        ):
            return None
        end = self._run_end(row) if shifts else row
        if end == len(self.beads) or self._is_approved(end) or not _sides(self.beads[end])[side]:
            end = max(end - 1, row)
        start = max(row - 1, 0)
        sizes = [[0, 0]] * (not row) + self._sizes(start, end + 1)
        sizes[0][side] += 1
        sizes[-1][side] -= 1
        return self._reshape(start, end + 1 - start, sizes)

    def undo(self) -> int | None:
        return self._take_back(self._done, self._undone)

    def redo(self) -> int | None:
        return self._take_back(self._undone, self._done)

    def store(self, beads: Sequence[Bead]) -> None:
        """A copy of `beads`, so that another thread can do it. The memory follows on `settle`."""
        with Archive.open() as archive:
            archive.realign(self.reference, self.versions[1].language, beads)

    def _is_approved(self, row: int) -> bool:
        return self.beads[row].confidence == CERTAIN

    def _run_end(self, row: int) -> int:
        while self._sizes(row, row + 1) == [[1, 1]] and not self._is_approved(row):
            row += 1
        return row

    def _sizes(self, start: int, stop: int) -> Sizes:
        return [[len(bead.source), len(bead.target)] for bead in self.beads[start:stop]]

    def _reshape(self, row: int, count: int, sizes: Sizes) -> int | None:
        i, j = (side.start for side in _sides(self.beads[row]))
        beads = []
        for sources, targets in filter(any, sizes):
            beads.append(Bead(range(i, i + sources), range(j, j + targets), 0, True))
            i, j = i + sources, j + targets
        return self._replace(row, count, beads)

    def _replace(self, row: int, count: int, beads: Sequence[Bead]) -> int:
        step = _Step(row, self.beads[row : row + count], beads)
        if step.before != step.after:
            self._undone.clear()
            self._apply(step, self._done)
        return row

    def _take_back(self, steps: list[_Step], others: list[_Step]) -> int | None:
        if not steps:
            return None
        row, before, after = steps.pop()
        self._apply(_Step(row, after, before), others)
        return row

    def _apply(self, step: _Step, journal: list[_Step]) -> None:
        self.beads[step.row : step.row + len(step.before)] = step.after
        self.doubts += _doubts(step.after) - _doubts(step.before)
        journal.append(step)


def _sides(bead: Bead) -> tuple[range, range]:
    return bead.source, bead.target


def _doubts(beads: Sequence[Bead]) -> int:
    return sum(bead.is_doubtful for bead in beads)

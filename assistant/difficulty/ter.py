"""Translation edit rate (Snover et al. 2006), with the alignment behind the count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

_LONGEST_SHIFT = 10  # words; these two limits are tercom's
_FARTHEST_SHIFT = 50
_MOST_TRIES = 3000  # so that a page of repeated words takes no longer than a long sentence


class Operation(StrEnum):
    MATCH = "match"
    SHIFT = "shift"  # the right word in the wrong place
    SUBSTITUTE = "substitute"
    DELETE = "delete"


class Step(NamedTuple):
    """What becomes of one word of the draft."""

    operation: Operation
    reference: int | None  # the index of the word that it becomes; None if it is deleted


class TerAlignment(NamedTuple):
    edits: int  # insertions included; a shifted run of words counts once
    steps: list[Step]


class _Shift(NamedTuple):
    start: int
    end: int
    place: int  # before this word of the unshifted draft

    def applied(self, row: list[int]) -> list[int]:
        start, end, place = self
        if place < start:
            return row[:place] + row[start:end] + row[place:start] + row[end:]
        return row[:start] + row[end:place] + row[start:end] + row[place:]


def ter_alignment(draft_words: Sequence[str], reference_words: Sequence[str]) -> TerAlignment:
    """Words are compared as they are given."""
    codes: dict[str, int] = {}
    draft, reference = (
        [codes.setdefault(word, len(codes)) for word in words]
        for words in (draft_words, reference_words)
    )
    order, moved = list(range(len(draft))), set[int]()
    distance, shifts, tries = Levenshtein.distance(draft, reference), 0, 0
    while tries < _MOST_TRIES and (candidates := list(dict.fromkeys(_shifts(draft, reference)))):
        del candidates[_MOST_TRIES - tries :]
        tries += len(candidates)
        after, _, best = min(
            (Levenshtein.distance(shift.applied(draft), reference), shift.start - shift.end, shift)
            for shift in candidates
        )
        if after >= distance:
            break
        moved.update(order[best.start : best.end])
        draft, order, distance, shifts = best.applied(draft), best.applied(order), after, shifts + 1
    steps = {
        index: step._replace(operation=Operation.SHIFT)
        if index in moved and step.operation is Operation.MATCH
        else step
        for index, step in zip(order, _steps(draft, reference), strict=True)
    }
    return TerAlignment(distance + shifts, [steps[index] for index in range(len(draft))])


def _steps(draft: list[int], reference: list[int]) -> Iterator[Step]:
    for tag, start, end, other, _ in Levenshtein.opcodes(draft, reference).as_list():
        for offset in range(end - start):
            if tag == "delete":
                yield Step(Operation.DELETE, None)
            else:
                operation = Operation.MATCH if tag == "equal" else Operation.SUBSTITUTE
                yield Step(operation, other + offset)


def _shifts(draft: list[int], reference: list[int]) -> Iterator[_Shift]:
    """Moves of a run of words to where the reference has it, if both places are wrong as it is."""
    steps = list(_steps(draft, reference))
    is_wrong = [step.operation is not Operation.MATCH for step in steps]
    matched = {step.reference for step in steps if step.operation is Operation.MATCH}
    facing = {step.reference: index for index, step in enumerate(steps)}
    places, where = [0], defaultdict[int, list[int]](list)
    for index, word in enumerate(reference):
        places.append(facing[index] + 1 if index in facing else places[-1])
        where[word].append(index)
    for start, word in enumerate(draft):
        for other in (index for index in where[word] if abs(index - start) <= _FARTHEST_SHIFT):
            is_misplaced = is_missing = False
            for size in range(
                1, min(_LONGEST_SHIFT, len(draft) - start, len(reference) - other) + 1
            ):
                if draft[start + size - 1] != reference[other + size - 1]:
                    break
                is_misplaced |= is_wrong[start + size - 1]
                is_missing |= other + size - 1 not in matched
                if is_misplaced and is_missing:
                    for place in places[other : other + size + 1]:
                        if not start <= place <= start + size:
                            yield _Shift(start, start + size, place)

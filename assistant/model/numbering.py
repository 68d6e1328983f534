"""Segments are shown by number and stored by key, which a split or merge does not shift.

A key names one source text for good. The segments read from the files have their first numbers
as keys, and each one that a split or merge makes gets the next.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from assistant.model.edit import Edit
from assistant.model.question import Answer, Comment, Occurrence

Renaming = Callable[[int], int | None]  # numbers to keys, or back; None drops the segment
_Said = TypeVar("_Said", Answer, Comment)
_Value = TypeVar("_Value")


class Numbering:
    def __init__(self, keys: Sequence[int]) -> None:
        self.keys = keys

    def key(self, number: int) -> int:
        return self.keys[number - 1]

    def number_of(self, key: int) -> int | None:
        """None if it has been split or merged away."""
        if isinstance(self.keys, range):
            return key if key in self.keys else None
        return self._numbers.get(key)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return dict(zip(self.keys, range(1, len(self.keys) + 1), strict=True))


def renamed(edit: Edit, name: Renaming) -> Edit:
    def each(segments: Iterable[int]) -> tuple[int, ...]:
        return tuple(filter(None, map(name, segments)))

    return replace(
        edit,
        translations=renamed_pairs(edit.translations, name),
        given=renamed_places(edit.given, name),
        withdrawn=renamed_places(edit.withdrawn, name),
        commented=renamed_places(edit.commented, name),
        uncommented=renamed_places(edit.uncommented, name),
        noted=renamed_pairs(edit.noted, name),
        unnoted=renamed_pairs(edit.unnoted, name),
        assessed=renamed_pairs(edit.assessed, name),
        unassessed=renamed_pairs(edit.unassessed, name),
        unlocked=each(edit.unlocked),
        relocked=each(edit.relocked),
        exempted=each(edit.exempted),
        unexempted=each(edit.unexempted),
    )


def renamed_pairs(
    pairs: Iterable[tuple[int, _Value]], name: Renaming
) -> tuple[tuple[int, _Value], ...]:
    return tuple((new, value) for old, value in pairs if (new := name(old)))


def renamed_places(said: Iterable[_Said], name: Renaming) -> tuple[_Said, ...]:
    """One that has lost all its occurrences is dropped: it would hold everywhere."""
    kept = []
    for each in said:
        if not each.occurrences:
            kept.append(each)
        elif places := renamed_pairs(each.occurrences, name):
            kept.append(replace(each, occurrences=tuple(map(Occurrence._make, places))))
    return tuple(kept)

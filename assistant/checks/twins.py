"""Segments that share a source or a translation."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count
from operator import is_not

from assistant.checks.pair import Twin
from assistant.formats.blocks import plural_form
from assistant.model.segment import Segment

_NOT_WORDING = ".,;:!?'’\"“”„«»()-–—。，"
_SOURCE, _TARGET = 0, 1

_Keys = tuple[int, int]  # hashes, to spare memory; 0 for a side with no wording


class Twins:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self._known = list(segments)
        self._keys = list(map(_keys, self._known))
        self._sharing: list[defaultdict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
        self._variants: dict[tuple[int, int], dict[int, list[int]]] = {}
        for index in range(len(self._known)):
            self._file(index, is_gone=False)

    def follow(self, segments: Sequence[Segment], most: int) -> bool:
        """Takes up what has changed, unless that is too much or they have been renumbered."""
        if self._known == segments:
            return True
        now = list(segments)
        changed = list(compress(count(), map(is_not, self._known, now)))
        if len(now) != len(self._known) or len(changed) > most:
            return False
        self._known = now
        for index in changed:
            self._file(index, is_gone=True)
            self._keys[index] = _keys(now[index])
            self._file(index, is_gone=False)
        return True

    def of(self, segment: Segment) -> tuple[Twin | None, Twin | None]:
        """Where its source has a more usual translation, and its translation a likelier source."""
        index = segment.number - 1
        keys = self._keys[index] if segment is self._known[index] else _keys(segment)
        return self._usual(_SOURCE, keys, index), self._usual(_TARGET, keys, index)

    def all(self) -> dict[int, tuple[Twin | None, Twin | None]]:
        """By number, for the segments that have any."""
        shared = (group for side in self._sharing for group in side.values() if len(group) > 1)
        found = ((index + 1, self.of(self._known[index])) for index in set().union(*shared))
        return {number: twins for number, twins in found if any(twins)}

    def _file(self, index: int, *, is_gone: bool) -> None:
        keys = self._keys[index]
        for side, key in enumerate(keys if all(keys) else ()):
            self._variants.pop((side, key), None)
            sharing = self._sharing[side][key]
            (sharing.remove if is_gone else sharing.append)(index)

    def _usual(self, side: int, keys: _Keys, index: int) -> Twin | None:
        """Of variants that are as frequent as each other, the one that comes first."""
        sharing, own = self._sharing[side].get(keys[side], [index]), keys[1 - side]
        if sharing in ([], [index]) or not own:
            return None
        if (side, keys[side]) not in self._variants:
            grouped = defaultdict(list)
            for other in sorted(sharing):
                grouped[self._keys[other][1 - side]].append(other)
            ranked = sorted(grouped.items(), key=lambda variant: -len(variant[1]))
            self._variants[side, keys[side]] = dict(ranked)
        usual, holders = next(iter(self._variants[side, keys[side]].items()))
        twin = next((self._known[other] for other in holders if other != index), None)
        if usual == own or not twin or not twin.target:
            return None
        return Twin(twin.number, (twin.target if side == _SOURCE else twin.source).plain)


def _keys(segment: Segment) -> _Keys:
    """Case, spaces and punctuation make no variant. Plural forms are different texts."""
    form = plural_form(segment.context) if segment.context else ""
    return _key(segment.source.plain, form), _key(
        segment.target.plain if segment.target else "", form
    )


def _key(text: str, form: str) -> int:
    wording = "".join(text.lower().split())
    for mark in _NOT_WORDING:  # quicker than a pattern
        if mark in wording:
            wording = wording.replace(mark, "")
    return hash(wording + form) if wording else 0

"""Segments that share a source or a translation."""

import re
from collections import defaultdict
from collections.abc import Sequence

from assistant.checks.pair import Twin
from assistant.formats.blocks import plural_form
from assistant.model.segment import Segment

_NOT_WORDING = re.compile(r"\W+")

_Variants = dict[str, dict[int, str]]  # by the other side's key: the segments, and their text there


class Twins:
    def __init__(self) -> None:
        self._known: list[Segment] = []
        self._by_source: defaultdict[str, _Variants] = defaultdict(dict)
        self._by_target: defaultdict[str, _Variants] = defaultdict(dict)

    def follow(self, segments: Sequence[Segment]) -> None:
        """Takes up what has changed. A segment is frozen, so a changed one is another object."""
        if self._known == segments:
            return
        now = list(segments)
        if len(now) != len(self._known):
            self._by_source.clear()
            self._by_target.clear()
            changed = [(None, new) for new in now]
        else:
            changed = [(a, b) for a, b in zip(self._known, now, strict=True) if a is not b]
        for old, new in changed:
            if old:
                self._file(old, is_gone=True)
            self._file(new, is_gone=False)
        self._known = now

    def of(self, segment: Segment) -> tuple[Twin | None, Twin | None]:
        """Where its source has a more usual translation, and its translation a more usual source."""
        source, target = _keys(segment)
        return (
            _usual(self._by_source.get(source, {}), target, segment.number),
            _usual(self._by_target.get(target, {}), source, segment.number),
        )

    def _file(self, segment: Segment, *, is_gone: bool) -> None:
        source, target = _keys(segment)
        if not (segment.target and source and target):
            return
        for variants, key, text in (
            (self._by_source[source], target, segment.target.plain),
            (self._by_target[target], source, segment.source.plain),
        ):
            holders = variants.setdefault(key, {})
            holders[segment.number] = text
            if is_gone:
                del holders[segment.number]
                if not holders:
                    del variants[key]


def _keys(segment: Segment) -> tuple[str, str]:
    """Case, spaces and punctuation make no variant. Plural forms are different texts."""
    form = plural_form(segment.context) if segment.context else ""
    source, target = segment.source.plain, segment.target.plain if segment.target else ""
    source, target = (_NOT_WORDING.sub("", text).lower() for text in (source, target))
    return source and source + form, target and target + form


def _usual(variants: _Variants, own: str, number: int) -> Twin | None:
    """Of variants that are as frequent as each other, the one that was there first."""
    if not variants or (len(variants) == 1 and own in variants):
        return None

    def standing(key: str) -> tuple[int, int]:
        holders = variants[key]
        others = len(holders) - (number in holders)
        return others + (key == own), -next(iter(holders))

    best = max(variants, key=standing)
    twins = (Twin(*holder) for holder in variants[best].items() if holder[0] != number)
    return None if best == own else next(twins, None)

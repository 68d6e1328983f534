"""The exact index of one language of the library, which keeps itself up to date.

Which parts there are follows from the last unit's id alone, so processes that share a library
agree on them without a lock. The units after the last part, and those edited since their part was
written, make a small part in memory.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import numpy as np

from assistant.language.languages import base_language
from assistant.memory.index_files import PartFiles, plan_parts
from assistant.memory.index_part import RECORD, Array, Part, Query, build
from assistant.store.library import Library
from assistant.store.library.entries import Entries, Entry, Moment
from assistant.store.library.schema import VARIANTS

Progress = Callable[[int, int], None]

FOLDER = "indexes"
VERSION = 2  # of the files' layout, and of the words in them
FULL = 1 << 18  # units in a part at most, which bounds the memory that building takes
STEPS = (1 << 14, 1 << 10)  # the rest makes a part for each: as many of these as it holds
MOST_CHANGED = 1000  # units of a part, beyond which it is written again
_PAGE = 1 << 13
TYPES = (RECORD, "<u4", "<i8", "<i8", "<i8", "<i8", "<u8", "u1", "<i8")


class _Held(NamedTuple):
    moment: Moment
    part: Part
    changed: list[int]  # the units in it that are out of date


class Index:
    def __init__(self, library: Library, language: str) -> None:
        self._entries = Entries(library, language)
        folder = library.folder / FOLDER
        self._files = PartFiles(folder, self._entries.language, VERSION, Part, TYPES)
        self._held: dict[range, _Held] = {}
        self._recent = build([])

    @property
    def exists(self) -> bool:
        return self._files.folder.exists()

    def update(self, progress: Progress = lambda done, total: None, *, anew: bool = False) -> None:
        # The moment is read first, so whatever changes while parts are built counts as since.
        now, end = self._entries.now(), self._entries.last_unit() + 1
        held, built = {}, False
        for units in plan_parts(end, FULL, STEPS):
            if anew or not (found := self._usable(units)):
                part = build(self._pages(units, lambda done: progress(done, end)))
                found, built = _Held(now, self._files.save(units, now, part), []), True
                del part
            held[units] = found
        if built:
            self._files.keep_only([(units, h.moment) for units, h in held.items()], now.revision)
        rest = range(max((units.stop for units in held), default=0), end)
        changed = list(chain.from_iterable(found.changed for found in held.values()))
        self._recent = build([self._entries.of_range(rest), self._entries.of_units(changed)])
        self._held = held

    def search(self, text: str, least: int) -> tuple[Array, Array]:
        """The record of every text whose words alone score `least` or more, and that score."""
        query = Query.of(text, least)
        try:
            return self._search(query)
        except (IndexError, ValueError):  # a file is damaged inside
            self.update(anew=True)
            return self._search(query)

    def sharing(self, text: str, is_read: Array, each: int) -> Iterator[tuple[str, Array]]:
        """The codes and records of texts that have some of its words, however unlike the rest."""
        query = Query.of(text, 0)
        for part, changed in (*(held[1:] for held in self._held.values()), (self._recent, [])):
            with suppress(IndexError, ValueError):  # `search` mends a damaged file
                rows = part.sharing(query, is_read, each)
                if changed:
                    rows = rows[~np.isin(part.records["variant"][rows] // VARIANTS, changed)]
                yield from zip(part.codes(rows), part.records[rows], strict=True)

    def _search(self, query: Query) -> tuple[Array, Array]:
        found = [self._recent.search(query)]
        for _, part, changed in self._held.values():
            records, scores = part.search(query)
            if changed and len(records):
                is_current = ~np.isin(records["variant"] // VARIANTS, changed)
                records, scores = records[is_current], scores[is_current]
            found.append((records, scores))
        found = [pair for pair in found if len(pair[1])] or found[:1]
        if len(found) == 1:
            return found[0]
        all_records, all_scores = zip(*found, strict=True)
        return np.concatenate(all_records), np.concatenate(all_scores)

    def _usable(self, units: range) -> _Held | None:
        in_hand = [self._held[units][:2]] if units in self._held else []
        for moment, part in chain(in_hand, self._files.load(units)):
            changed = self._entries.changed(units, moment, MOST_CHANGED)
            if changed is not None:
                return _Held(moment, part, changed)
        return None

    def _pages(self, units: range, progress: Callable[[int], None]) -> Iterator[list[Entry]]:
        for start in units[::_PAGE]:
            progress(start)
            yield self._entries.of_range(range(start, min(start + _PAGE, units.stop)))


def update_indexes(
    library: Library, memory: str, progress: Progress = lambda done, total: None
) -> None:
    """After an import, so that no look-up has to wait for it.

    It covers the languages that have been looked up, and the one that comes first in most of the
    memory's units. Any other is indexed when it is first looked up.
    """
    main = max(library.kinds(memory), key=lambda kind: kind.units, default=None)
    for language in set(map(base_language, library.languages(memory))):
        index = Index(library, language)
        if index.exists or (main and base_language(main.languages[0]) == language):
            index.update(progress)

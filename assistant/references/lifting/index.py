"""The index of the reference documents in one language. It is a cache, and grows by parts.

Which parts there are follows from the last sentence's id alone, as in the memory's index.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.language.languages import base_language
from assistant.memory.index import Progress
from assistant.memory.index_files import PartFiles, plan_parts
from assistant.memory.index_part import Array
from assistant.model.reference import Version
from assistant.references.lifting.part import TYPES, Part, build
from assistant.store.library.entries import Moment
from assistant.store.references import Archive

FOLDER = "passages"
VERSION = 1  # of the files' layout, and of the words in them
FULL = 1 << 21  # sentence ids in a part at most, which bounds the memory that building takes
STEPS = (1 << 17, 1 << 13, 1 << 9)
_MOST_REMOVED = 0.1  # the share of a part's documents, beyond which it is written again


class Shelf(NamedTuple):
    part: Part
    is_searched: Array  # for each of its documents


class Index:
    def __init__(self, archive: Archive, language: str) -> None:
        self._archive, self._language = archive, base_language(language)
        self._files = PartFiles(archive.folder / FOLDER, self._language, VERSION, Part, TYPES)

    @property
    def exists(self) -> bool:
        return self._files.folder.exists()

    def parts(
        self, progress: Progress = lambda done, total: None, *, anew: bool = False
    ) -> list[Part]:
        """The newest first. Those that are missing or out of date are written."""
        archive = self._archive
        now, end = Moment(archive.revision(), archive.identity()), archive.last_sentence() + 1
        ids = np.array(archive.version_ids(self._language), np.int64)
        ids = ids[ids < end]
        held, first, is_written = {}, 0, False
        for units in plan_parts(end, FULL, STEPS):
            own = slice(first, first := int(ids.searchsorted(units.stop)))
            found = None if anew else next(self._usable(units, now, ids[own]), None)
            if not found and len(ids[own]):
                versions = archive.versions(ids[own].tolist())
                part = self.build(versions, lambda done, _: progress(done, end))
                found, is_written = (now, self._files.save(units, now, part)), True
            if found:
                held[units] = found
        if is_written or not held:
            self._files.keep_only([(units, at) for units, (at, _) in held.items()], now.revision)
        latest = self.build(archive.versions(ids[first:].tolist()))
        return [latest, *(part for _, part in reversed(held.values()))]

    def shelves(
        self,
        preferred: Sequence[Version],
        excluded: Collection[Version],
        progress: Progress = lambda done, total: None,
        *,
        anew: bool = False,
    ) -> list[Shelf]:
        """Preferred documents make a part of their own, so that no others crowd them out."""
        parts = self.parts(progress, anew=anew)
        left_out = [version.id for version in (*preferred, *excluded)]
        wanted = np.setdiff1d(self._archive.version_ids(self._language), left_out)
        first = Shelf(part := self.build(preferred), np.ones(len(part.versions), bool))
        shelves = [first, *(Shelf(part, np.isin(part.versions, wanted)) for part in parts)]
        return [shelf for shelf in shelves if shelf.is_searched.any()]

    def build(
        self, versions: Sequence[Version], progress: Progress = lambda done, total: None
    ) -> Part:
        def documents() -> Iterator[tuple[int, list[str]]]:
            for version in versions:
                progress(version.id, versions[-1].id)
                yield version.id, self._archive.sentences(version.sentences)

        return build(documents())

    def _usable(self, units: range, now: Moment, alive: Array) -> Iterator[tuple[Moment, Part]]:
        for moment, part in self._files.load(units):
            is_complete = moment.stamp == now.stamp and np.isin(alive, part.versions).all()
            if is_complete and len(alive) >= (1 - _MOST_REMOVED) * len(part.versions):
                yield moment, part

"""The concordancer's hits in the references' text that the memory does not hold."""

from collections.abc import Sequence
from sys import maxsize

from assistant.model.concordance import Hit, Line, Query
from assistant.model.reference import REFERENCE_MEMORY
from assistant.store.concordance import any_of
from assistant.store.library import Library
from assistant.store.references import Archive
from assistant.store.references.catalogue import find_loose
from assistant.store.references.reading import join_sentences


class LooseText:
    """A hit's `unit` is its sentence's id, negated."""

    def __init__(self, library: Library, query: Query) -> None:
        self._folder, self._query = library.folder, query
        memories = query.filters.memories
        self._is_wanted = (
            (memories is None or REFERENCE_MEMORY in memories)
            and not query.filters.author
            and (library.folder / Archive.layout.file_name).exists()
        )

    def find(self, phrases: Sequence[str], limit: int, after: int | None) -> list[int]:
        """Newest first, following the unit `after`."""
        found: list[int] = []
        if not (self._is_wanted and phrases and limit):
            return found
        query, before = self._query, -after if after and after < 0 else maxsize
        sought = any_of(phrases), query.languages.source, query.filters
        with Archive.open(self._folder) as archive:
            while len(found) < limit and (ids := find_loose(archive, *sought, before, limit)):
                found += [-id for id in ids if not self._is_in_memory(archive, id)]
                before = ids[-1]
        return found[:limit]

    def read(self, units: Sequence[int]) -> list[Hit]:
        if not units:
            return []
        with Archive.open(self._folder) as archive:
            return [hit for unit in units if (hit := self._hit(archive, -unit))]

    def _hit(self, archive: Archive, id: int) -> Hit | None:
        if not (held := archive.version_of(id)):
            return None
        lines = [Line("".join(archive.sentences(range(id, id + 1))))]
        for language in self._query.columns[1:]:
            other = archive.rendering(id, language)
            sentences = archive.sentences(other.target) if other and other.is_sure else []
            lines.append(Line(join_sentences(sentences, language)))
        return Hit(-id, tuple(lines), REFERENCE_MEMORY, held[0].name, "", held[0].date)

    def _is_in_memory(self, archive: Archive, id: int) -> bool:
        """Two languages share a unit where they stand for the same sentences of the first."""
        other, held = archive.rendering(id, self._query.languages.target), archive.version_of(id)
        if not (other and other.is_sure and held):
            return False
        ends = (id, other.target.start)
        firsts = [archive.rendering(each, held[0].languages[0]) for each in ends]
        return len({first.target for first in firsts if first}) == 1

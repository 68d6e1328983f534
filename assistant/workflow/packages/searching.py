"""A project's enclosed memories, terms and passages, searched beside the library's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from assistant.memory.concordance import Search
from assistant.memory.fragments import find_fragments
from assistant.memory.lexicons import learn
from assistant.memory.matching import Matcher, pooled
from assistant.model.concordance import Filters, Fragment, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.memory import Match, Neighbours
from assistant.model.text import Text
from assistant.store.library import Library

APART = 2**48  # added to an enclosed unit's id, so that none is taken for the library's
_MOST_HITS = 200


def matcher_for(
    library: Library,
    languages: LanguagePair,
    memories: Sequence[str] | None,
    enclosed: Path | None,
) -> Matcher:
    if enclosed:
        return _Pooled(library, languages, memories, enclosed)
    return Matcher(library, languages, memories)


class _Pooled(Matcher):
    """Of equal matches, the client's comes before the user's own."""

    def __init__(
        self, library: Library, languages: LanguagePair, memories: Sequence[str] | None, at: Path
    ) -> None:
        super().__init__(library, languages, memories)
        self._enclosed = Matcher(Library.open(at), languages)

    def matches(
        self, text: Text, neighbours: Neighbours | None = None, *, least: int = 50, limit: int = 5
    ) -> list[Match]:
        came = self._enclosed.matches(text, neighbours, least=least, limit=limit)
        own = super().matches(text, neighbours, least=least, limit=limit)
        return pooled([*(replace(match, unit=match.unit + APART) for match in came), *own])[:limit]


def fragments(enclosed: Path, text: str, languages: LanguagePair) -> list[Fragment]:
    with Library.open(enclosed) as library:
        learn(library, languages)
        return find_fragments(library, text, languages, Filters())


def concordance(enclosed: Path, query: Query) -> Results:
    query = replace(query, filters=replace(query.filters, memories=None))
    with Library.open(enclosed) as library:
        learn(library, query.languages)
        found = Search(library, query).more(_MOST_HITS)
    hits = tuple(replace(hit, unit=hit.unit + APART) for hit in found.hits)
    return Results(hits, (), len(hits), False)

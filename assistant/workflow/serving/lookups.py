"""Matches, terms and concordance for many users at once, each within their own rights."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache

from assistant.memory.concordance import Search
from assistant.memory.fragments import find_fragments
from assistant.model.access import NotFound
from assistant.model.concordance import Filters, Fragment, Hit, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.draft import Rules
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.constraints import term_rules
from assistant.terms.recognition import Recogniser
from assistant.workflow import preferences
from assistant.workflow.recall import Offer, Recall
from assistant.workflow.recall import Query as MatchQuery
from assistant.workflow.terms import FoundTerms

Names = tuple[str, ...]  # never None, which below this would mean all

_KEPT = 32  # choices of pair and names


class Lookups:
    """For any thread. Indexes are shared, and held for one segment at a time, so that a long
    request never keeps a short one waiting."""

    def __init__(self) -> None:
        self._matching, self._recognising = threading.Lock(), threading.Lock()
        self._recall = lru_cache(_KEPT)(lambda languages, memories: Recall(languages))
        self._recogniser = lru_cache(_KEPT)(lambda *chosen: Recogniser(self._term_store, *chosen))
        self._typography = lru_cache(_KEPT)(preferences.typography)

    def matches(
        self,
        languages: LanguagePair,
        memories: Names,
        text: Text,
        neighbours: Neighbours | None = None,
        *,
        least: int,
        limit: int,
    ) -> list[Offer]:
        typography = self._typography(languages.target)
        asked = MatchQuery(text, neighbours, memories, typography, ())
        with self._matching:
            return self._recall(languages, memories).offers(asked, least=least, limit=limit)

    def terms(self, languages: LanguagePair, termbases: Names, text: str) -> FoundTerms:
        with self._recognising:
            recogniser = self._recogniser(languages, termbases)
            hits, banned = recogniser.find(text), recogniser.banned()
        constraints, forbidden = term_rules(text, hits, languages)
        return FoundTerms(tuple(hits), Rules(constraints, (*forbidden, *banned)))

    @cached_property
    def _term_store(self) -> Termbases:
        return Termbases.open()


def concordance(library: Library, query: Query, limit: int) -> Results:
    assert query.filters.memories is not None
    return Search(library, query, loose=True).more(limit)


def fragments(
    library: Library, text: str, languages: LanguagePair, memories: Names
) -> list[Fragment]:
    return find_fragments(library, text, languages, Filters(memories))


def around(library: Library, query: Query, unit: int) -> Sequence[Hit]:
    """A unit among those of its document."""
    stored = library.unit(unit)
    if not stored or stored.memory not in (query.filters.memories or ()):
        raise NotFound("The server has no such unit that this token may read.")
    search = Search(library, query)
    return search.in_document(search.unmarked(stored))

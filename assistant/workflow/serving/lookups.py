"""Matches, terms and concordance for many users at once, each within their own rights."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar, cast

from assistant.memory.concordance import Search
from assistant.memory.fragments import find_fragments
from assistant.model.access import NotFound
from assistant.model.concordance import Filters, Fragment, Hit, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.draft import Rules
from assistant.model.memory import Neighbours
from assistant.model.text import Text
from assistant.store.termbases import Termbases
from assistant.terms.constraints import term_rules
from assistant.terms.recognition import Recogniser
from assistant.workflow import preferences
from assistant.workflow.recall import Offer, Recall
from assistant.workflow.recall import Query as MatchQuery
from assistant.workflow.serving.helper import Helper
from assistant.workflow.serving.rights import Rights
from assistant.workflow.terms import FoundTerms
from assistant.workflow.worker import Bench

Names = tuple[str, ...]  # never None, which below this would mean all
Found = TypeVar("Found")

HIT = 20  # a concordance hit costs about as much as so many characters do
_QUICK = 1500  # characters
_KEPT = 32  # choices of pair and names


class Lookups:
    """For any thread. Indexes are shared, and held for one segment at a time."""

    def __init__(self, rights: Rights) -> None:
        self._rights, self._helper = rights, Helper()
        self._matching, self._recognising = threading.Lock(), threading.Lock()
        self._recall = lru_cache(_KEPT)(lambda languages, memories: Recall(languages))
        self._recogniser = lru_cache(_KEPT)(lambda *chosen: Recogniser(self._term_store, *chosen))
        self._typography = lru_cache(_KEPT)(preferences.typography)

    def close(self) -> None:
        self._helper.close()

    def run(self, characters: int, work: Callable[..., Found], *arguments: object) -> Found:
        """`work` is given a Lookups first. Long work is done in another process: threads share
        one interpreter, and it would slow every short lookup."""
        if characters <= _QUICK:
            return work(self, *arguments)
        return cast(Found, self._helper.call(_apart, work, *arguments))

    def matches(
        self,
        languages: LanguagePair,
        memories: Names,
        segments: Sequence[tuple[Text, Neighbours | None]],
        least: int,
        limit: int,
    ) -> list[list[Offer]]:
        typography, found = self._typography(languages.target), []
        for text, neighbours in segments:
            asked = MatchQuery(text, neighbours, memories, typography, ())
            with self._matching:
                recall = self._recall(languages, memories)
                found.append(recall.offers(asked, least=least, limit=limit))
        return found

    def terms(
        self, languages: LanguagePair, termbases: Names, texts: Sequence[str]
    ) -> list[FoundTerms]:
        found = []
        for text in texts:
            with self._recognising:
                recogniser = self._recogniser(languages, termbases)
                hits, banned = recogniser.find(text), recogniser.banned()
            constraints, forbidden = term_rules(text, hits, languages)
            found.append(FoundTerms(tuple(hits), Rules(constraints, (*forbidden, *banned))))
        return found

    def concordance(self, query: Query, limit: int) -> Results:
        assert query.filters.memories is not None
        return Search(self._rights.library, query, loose=True).more(limit)

    def fragments(self, text: str, languages: LanguagePair, memories: Names) -> list[Fragment]:
        return find_fragments(self._rights.library, text, languages, Filters(memories))

    def around(self, query: Query, unit: int) -> list[Hit]:
        """A unit among those of its document."""
        stored = self._rights.library.unit(unit)
        if not stored or stored.memory not in (query.filters.memories or ()):
            raise NotFound("The server has no such unit that this token may read.")
        search = Search(self._rights.library, query)
        return search.in_document(search.unmarked(stored))

    @cached_property
    def _term_store(self) -> Termbases:
        return Termbases.open()


def _apart(bench: Bench, work: Callable[..., object], *arguments: object) -> object:
    bench.kept = bench.kept or Lookups(Rights())
    return work(bench.kept, *arguments)

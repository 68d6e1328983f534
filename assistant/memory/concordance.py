"""Searching the memories for a phrase, and finding how it was translated each time."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from assistant.memory.concordance_phrases import Phrase
from assistant.memory.concordance_references import LooseText
from assistant.memory.concordance_translations import Spotter, count_translations
from assistant.memory.lexicons import WordAligner
from assistant.model.concordance import DATE, Filters, Hit, Line, Query, Results
from assistant.model.errors import InputError
from assistant.model.memory import StoredUnit
from assistant.store.concordance import Bitext, document_around, positions
from assistant.store.library import Library

PAGE = 50
_FIRST_COUNTED = 100  # counting all the hits of a common word would take seconds
_LATER_COUNTED = 10_000
_MOST_WORDS = 200
_REACH = 500  # units shown on either side of a hit in its document


class Search:
    """One query, whose hits are read as they are wanted."""

    def __init__(
        self, library: Library, query: Query, counted: int = _FIRST_COUNTED, *, loose: bool = False
    ) -> None:
        """`loose`: the references' text with no sure translation follows the units."""
        _check_dates(query.filters)
        self._library, self.query, self._counted = library, query, counted
        self._bitext = Bitext(library, query.languages, query.filters)
        self._phrase = Phrase(query.phrase)
        self._loose = LooseText(library, query) if loose else None
        if len(self._phrase.words) > _MOST_WORDS:
            raise InputError(f"That phrase is too long. Search for {_MOST_WORDS} words or fewer.")
        if query.inflected:
            whole = Bitext(library, query.languages, Filters(query.filters.memories))
            self._phrase.inflect(query.languages.source, lambda form: bool(whole.find([form], 1)))
        self._hits: list[Hit] = []
        self._unread: list[int] = []
        self._is_capped = True
        self._last: int | None = None

    def more(self, count: int = PAGE) -> Results:
        """All that has been read, with so many more hits."""
        while self._is_capped and len(self._unread) < max(count, 1):
            found = self._find(self._counted + 1)
            self._is_capped = len(found) > self._counted
            self._unread += found[: self._counted]
            self._last = self._unread[-1] if self._unread else None
            self._counted = _LATER_COUNTED
        ids, self._unread = self._unread[:count], self._unread[count:]
        if ids:
            hits = [*map(self.unmarked, self._library.read(ids)[::-1])]
            hits += self._loose.read([id for id in ids if id < 0]) if self._loose else []
            self._hits += self._marked(hits)
        translations = count_translations(self._hits, self.query.languages.target)
        total = len(self._hits) + len(self._unread)
        return Results(tuple(self._hits), translations, total, self._is_capped)

    def first_units(self, count: int) -> list[int]:
        """Their ids, without the work of finding the phrase's translation in them."""
        return self._find(count)

    def in_document(self, hit: Hit) -> list[Hit]:
        """The hit among the units around it."""
        units = self._library.read(document_around(self._library, hit.unit, _REACH))
        return [hit if unit.id == hit.unit else self.unmarked(unit) for unit in units]

    @cached_property
    def _spotters(self) -> list[Spotter]:
        return [Spotter(WordAligner(self._library, pair), pair) for pair in self.query.pairs]

    def _find(self, limit: int) -> list[int]:
        phrases, last = self._phrase.spellings, self._last
        found = self._bitext.find(phrases, limit, last) if (last or 0) >= 0 else []
        return found + (self._loose.find(phrases, limit - len(found), last) if self._loose else [])

    def unmarked(self, stored: StoredUnit) -> Hit:
        unit = stored.unit
        chosen = positions(tuple(variant.language for variant in unit.variants), self.query.columns)
        lines = tuple(Line("" if at is None else unit.variants[at].text.plain) for at in chosen)
        return Hit(stored.id, lines, stored.memory, unit.document, unit.author, unit.date)

    def _marked(self, hits: Sequence[Hit]) -> list[Hit]:
        sources = [Line(h.lines[0].text, self._phrase.locate(h.lines[0].text)) for h in hits]
        others = [
            spotter.mark(sources, [hit.lines[column].text for hit in hits])
            for column, spotter in enumerate(self._spotters, 1)
        ]
        rows = zip(hits, sources, *others, strict=True)
        return [replace(hit, lines=tuple(lines)) for hit, *lines in rows]


def _check_dates(filters: Filters) -> None:
    for date in (filters.since, filters.until):
        if not re.fullmatch(DATE, date):
            raise InputError(f"“{date}” is not a date. Write it as 2024, 2024-05 or 2024-05-31.")

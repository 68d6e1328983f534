"""The best matches for a text: the same that scoring every unit would give."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from assistant.memory.index import Index
from assistant.memory.index_part import Array, digits_checksum
from assistant.memory.routes import Route, find_routes
from assistant.memory.scoring import EXACT, IN_CONTEXT, penalties
from assistant.model.document import LanguagePair
from assistant.model.memory import Match, Neighbours
from assistant.model.text import Text
from assistant.store.library import Library
from assistant.store.library.rows import checksum, context_of
from assistant.store.library.schema import VARIANTS

Rank = tuple[int, int, int]  # score, priority and variant: of equals, the newer comes first
# Units that must score alike, as thousands of "Article 12" and "Article 13" do: whether they are
# in context, their kind, position and shape, and whether they have the query's digits.
Family = tuple[bool, int, int, int, bool]


class Matcher:
    def __init__(
        self, library: Library, languages: LanguagePair, memories: Sequence[str] | None = None
    ) -> None:
        self._library, self._languages, self._memories = library, languages, memories
        self._index = Index(library, languages.source)
        self._revision = 0
        self._routes: dict[tuple[int, int], Route] = {}
        self._costs = self._priorities = np.zeros(1, np.int64)

    def matches(
        self, text: Text, neighbours: Neighbours | None = None, *, least: int = 50, limit: int = 5
    ) -> list[Match]:
        """Best first. Units with the same source and target are listed once."""
        self._refresh()
        if text.is_empty or limit < 1 or not self._routes:
            return []
        least = max(least, 1)
        records, scores = self._index.search(text.plain, min(least, EXACT))
        if not len(records):
            return []
        best: list[tuple[Rank, Match]] = []
        beaten = set()  # families of which one has failed, as the older ones then must
        for bound, row, family in self._candidates(records, scores, text, neighbours):
            to_beat = best[-1][0] if len(best) == limit else (least, -math.inf, 0)
            if bound < to_beat:
                break
            if family in beaten or not (match := self._match(records[row], text, family[0])):
                continue
            if (rank := (match.score, *bound[1:])) < to_beat:
                beaten.add(family)
            else:
                best = _ranked([*best, (rank, match)])[:limit]
        return [self._flagged(match, records) for _, match in best]

    def sharing(self, text: str, each: int) -> list[tuple[str, Array]]:
        """The codes and records of units that have some of its words. `unit` reads one."""
        self._refresh()
        return (
            list(self._index.sharing(text, self._costs < IN_CONTEXT, each)) if self._routes else []
        )

    def unit(self, record: Array) -> Match | None:
        """As a match for its own source."""
        return self._match(record, None)

    def _refresh(self) -> None:
        if (revision := self._library.revision()) == self._revision:
            return
        self._routes = find_routes(self._library, self._languages, self._memories)
        # By kind. The last place stands for all beyond it, which are not read.
        size = max((kind for kind, _ in self._routes), default=0) + 2
        self._costs, self._priorities = np.full(size, IN_CONTEXT), np.zeros(size, np.int64)
        for (kind, _), route in self._routes.items():
            cost = sum(penalty.points for penalty in route.penalties)
            self._costs[kind], self._priorities[kind] = min(cost, self._costs[kind]), route.priority
        if self._routes:
            self._index.update()
        self._revision = revision

    def _candidates(
        self, records: Array, scores: Array, text: Text, neighbours: Neighbours | None
    ) -> Iterator[tuple[Rank, int, Family]]:
        """By the best rank that each could have, without those that repeat an earlier one."""
        costs = self._costs.take(records["kind"], mode="clip")
        priorities = self._priorities.take(records["kind"], mode="clip")
        is_same = records["source"] == checksum(text.plain)
        in_context = is_same & (
            records["context"] == (context_of(neighbours) if neighbours else -1)
        )
        bounds = np.minimum(scores, EXACT - 1 + is_same) - costs + (in_context & (costs == 0))
        order = np.lexsort((records["variant"], priorities, bounds))[::-1]
        own_digits, seen = digits_checksum(text.plain), set()
        for start in range(0, len(order), 64):  # seldom are more than the first few asked for
            rows = order[start : start + 64]
            columns = (rows, records[rows], bounds[rows], priorities[rows], in_context[rows])
            for row, record, bound, priority, fits in zip(
                *(column.tolist() for column in columns), strict=True
            ):
                variant, _, texts, kind, _, digits, shape = record
                family = (fits, kind, variant % VARIANTS, shape, digits == own_digits)
                if (texts, family) not in seen:
                    seen.add((texts, family))
                    yield (bound, priority, variant), row, family

    def _match(self, record: Array, text: Text | None, in_context: bool = False) -> Match | None:
        id, position = divmod(int(record["variant"]), VARIANTS)
        route = self._routes.get((int(record["kind"]), position))
        stored = self._library.unit(id) if route else None
        # Another process may have changed it since the search.
        if not route or not stored or max(position, route.target) >= len(stored.unit.variants):
            return None
        unit = stored.unit
        source, target = unit.variants[position].text, unit.variants[route.target].text
        if target.is_empty:
            return None
        named = (*(penalties(source, text) if text else ()), *route.penalties)
        score = IN_CONTEXT if in_context and not named else EXACT - sum(p.points for p in named)
        details = (unit.document, unit.author, unit.date)
        return Match(id, stored.memory, source, target, score, named, False, *details)

    def _flagged(self, match: Match, records: Array) -> Match:
        """Any unit that is read counts, also one that ranks too low to be listed."""
        source, target = _pair(match)
        twins = records[records["source"] == checksum(source)]
        if len(twins) > 1:
            twins = twins[self._costs.take(twins["kind"], mode="clip") < IN_CONTEXT]
            for row in np.unique(twins["texts"], return_index=True)[1]:
                other = self._match(twins[row], match.source)
                if other and _pair(other)[0] == source and _pair(other)[1] != target:
                    return replace(match, conflicts=True)
        return match


def pooled(matches: Iterable[Match]) -> list[Match]:
    """Of several libraries: best first, each once, and flagged where they disagree."""
    best: dict[tuple[str, str], Match] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        best.setdefault(_pair(match), match)
    sources = Counter(source for source, _ in best)
    return [
        replace(match, conflicts=True) if sources[source] > 1 else match
        for (source, _), match in best.items()
    ]


def _pair(match: Match) -> tuple[str, str]:
    return normalize("NFC", match.source.plain), normalize("NFC", match.target.plain)


def _ranked(found: list[tuple[Rank, Match]]) -> list[tuple[Rank, Match]]:
    best: dict[tuple[str, str], tuple[Rank, Match]] = {}
    for rank, match in sorted(found, key=lambda ranked: ranked[0], reverse=True):
        best.setdefault(_pair(match), (rank, match))
    return list(best.values())

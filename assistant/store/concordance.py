"""Reading the library as a text in two languages, for the concordancer and the word aligner."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from assistant.language.languages import base_language, same_language
from assistant.model.concordance import Filters
from assistant.model.document import LanguagePair
from assistant.store.library import Library, searchable
from assistant.store.library.memories import Kind
from assistant.store.library.rows import AMONG
from assistant.store.library.schema import VARIANTS, explaining

_PAGE = 2000
_ANY = Filters()


@lru_cache(maxsize=1000)
def positions(tags: tuple[str, ...], languages: tuple[str, ...]) -> tuple[int | None, ...]:
    """Which of a unit's variants stands for each language: the nearest, and none twice."""
    chosen: list[int | None] = []
    for language in languages:
        ranked = [
            (tag != language, not same_language(tag, language), position)
            for position, tag in enumerate(tags)
            if base_language(tag) == base_language(language) and position not in chosen
        ]
        chosen.append(min(ranked)[-1] if ranked else None)
    return tuple(chosen)


def language_pairs(
    kinds: Iterable[tuple[Sequence[str], int]], source: str | None, target: str | None
) -> list[LanguagePair]:
    """From sets of languages and their units, the pairs that fit what was given.

    The commonest come first, in their own direction.
    """
    counts: Counter[LanguagePair] = Counter()
    for tags, units in kinds:
        bases = dict.fromkeys(map(base_language, tags))
        for one, other in permutations(bases if len(bases) > 1 else tags, 2):
            if _fits(source, one) and _fits(target, other):
                counts[LanguagePair(source or one, target or other)] += units
    return [pair for pair, _ in counts.most_common() if pair.source != pair.target]


def _fits(given: str | None, tag: str) -> bool:
    return given is None or base_language(given) == base_language(tag)


class Bitext:
    """The units that have both languages and pass the filters."""

    def __init__(self, library: Library, languages: LanguagePair, filters: Filters = _ANY) -> None:
        self.library, self._filters = library, filters
        self.kinds: list[Kind] = []
        self.memory_ids: set[int] = set()
        self._positions: dict[int, tuple[int, int]] = {}  # by kind
        ids = dict(library.select("SELECT name, id FROM memories"))
        for kind in library.kinds():
            source, target = positions(kind.languages, languages)
            is_wanted = filters.memories is None or kind.memory in filters.memories
            if is_wanted and source is not None and target is not None and kind.memory in ids:
                self._positions[kind.id] = source, target
                self.memory_ids.add(ids[kind.memory])
                self.kinds.append(kind)
        self.size = sum(kind.units for kind in self.kinds)  # whatever the other filters say

    def find(self, phrases: Sequence[str], limit: int, before: int | None = None) -> list[int]:
        """The units whose source holds any of the phrases, newest first.

        A phrase that ends in * is a prefix. Nothing else in it is syntax.
        """
        return self._find(phrases, limit, before, "DESC")

    def holds(self, phrase: str) -> bool:
        """Twice as quick as finding it: the index is made to be read forwards."""
        return bool(self._find([phrase], 1, None, "ASC"))

    def _find(self, phrases: Sequence[str], limit: int, before: int | None, way: str) -> list[int]:
        if not phrases or not self.size:
            return []
        first, last = self._extent()
        last = last if before is None else min(last, before - 1)
        variants = [kind * VARIANTS + source for kind, (source, _) in self._positions.items()]
        filters = self._filters
        conditions = {
            "search MATCH ?": f"words:({any_of(phrases)})",
            "search.rowid >= ?": first * VARIANTS,
            "search.rowid < ?": (last + 1) * VARIANTS,
            # Naming the language to the index would make a rare word several times slower.
            f"search.rowid % {VARIANTS} {AMONG}": json.dumps([v % VARIANTS for v in variants]),
            f"kind * {VARIANTS} + search.rowid % {VARIANTS} {AMONG}": json.dumps(variants),
            "instr(lower(document), lower(?))": filters.document,
            "instr(lower(author), lower(?))": filters.author,
            "date >= ?": filters.since,
            "date != '' AND date < ? || '~'": filters.until,
        }
        given = {condition: value for condition, value in conditions.items() if value != ""}
        found = self.library.select(
            f"SELECT id FROM search CROSS JOIN units ON id = search.rowid / {VARIANTS}"
            f" WHERE {' AND '.join(given)} ORDER BY search.rowid {way} LIMIT ?",
            *given.values(),
            limit,
        )
        return [id for (id,) in found]

    def sample(self, after: int, last: int, most: int) -> list[tuple[int, int]]:
        """Pairs of variants, evenly spread. A small memory beside a huge one is taken whole."""
        import numpy as np

        query = "SELECT id, kind FROM units WHERE id > ? AND id <= ?"
        with explaining(self.library.folder):
            units = np.fromiter(self.library.database.execute(query, (after, last)), "i8,i4")
        kinds = [(units["f0"][units["f1"] == kind], at) for kind, at in self._positions.items()]
        chosen: list[tuple[int, int]] = []
        for done, (ids, (source, target)) in enumerate(sorted(kinds, key=lambda k: len(k[0]))):
            count = min(len(ids), (most - len(chosen)) // (len(kinds) - done))
            starts = ids[np.linspace(0, len(ids), count, endpoint=False, dtype=int)] * VARIANTS
            chosen += [(start + source, start + target) for start in starts.tolist()]
        return sorted(chosen)

    def texts(self, pairs: Sequence[tuple[int, int]]) -> Iterator[tuple[str, str]]:
        for start in range(0, len(pairs), _PAGE):
            yield from self.library.select(
                "SELECT s.plain, t.plain FROM json_each(?) pair"
                " JOIN variants s ON s.id = json_extract(pair.value, '$[0]')"
                " JOIN variants t ON t.id = json_extract(pair.value, '$[1]')",
                json.dumps(pairs[start : start + _PAGE]),
            )

    def pairs(self, units: Sequence[int]) -> Iterator[tuple[str, str]]:
        """The source and target of each, newest first."""
        query = f"SELECT id * {VARIANTS}, kind FROM units WHERE id {AMONG} ORDER BY id DESC"
        found = self.library.select(query, json.dumps(units)) if units else []
        known = [(start, at) for start, kind in found if (at := self._positions.get(kind))]
        return self.texts([(start + source, start + target) for start, (source, target) in known])

    def _extent(self) -> tuple[int, int]:
        """The first and last unit: a search in one memory need not pass the hits of the others."""
        first, last = self.library.select(
            "SELECT min((SELECT min(id) FROM units WHERE memory = value)),"
            " max((SELECT max(id) FROM units WHERE memory = value)) FROM json_each(?)",
            json.dumps(list(self.memory_ids)),
        )[0]
        return first or 0, last or 0


def any_of(phrases: Sequence[str]) -> str:
    """As a query of the index."""
    return " OR ".join(map(_quoted, phrases))


def _quoted(phrase: str) -> str:
    words = searchable(phrase).replace('"', " ").replace("\0", " ")
    return f'"{words}"*' if phrase.endswith("*") else f'"{words}"'


def document_around(library: Library, unit: int, reach: int) -> list[int]:
    """The unit and those of its document on either side, in order."""
    side = (
        "SELECT * FROM (SELECT o.id FROM units u JOIN units o USING (document, memory)"
        " WHERE u.id = ?1 AND o.id {} ?1 ORDER BY o.id {} LIMIT ?2)"
    )
    query = f"{side.format('<', 'DESC')} UNION ALL {side.format('>=', 'ASC')}"
    return sorted(id for (id,) in library.select(query, unit, reach))


class History:
    """What a cache needs in order to tell whether it still fits the library."""

    def __init__(self, library: Library) -> None:
        self._select = library.select

    def now(self) -> tuple[int, int]:
        """The revision and its stamp."""
        query = "SELECT revision, stamp FROM changes ORDER BY revision DESC LIMIT 1"
        revision, stamp = self._select(query)[0]
        return revision, stamp

    def has(self, revision: int, stamp: int) -> bool:
        query = "SELECT 1 FROM changes WHERE revision = ? AND stamp = ?"
        return bool(self._select(query, revision, stamp))

    def last_unit(self) -> int:
        return int(self._select("SELECT coalesce(max(id), 0) FROM units")[0][0])

    def memory_ids(self) -> set[int]:
        return {id for (id,) in self._select("SELECT id FROM memories")}

    def changed_since(self, revision: int, last_unit: int) -> int:
        """How often units up to that one were edited or deleted."""
        query = "SELECT count(*) FROM changes WHERE revision > ? AND unit <= ?"
        return int(self._select(query, revision, last_unit)[0][0])

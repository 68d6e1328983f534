"""The concordancer and the word aligner, for the window and the commands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from assistant.formats.documents import split_name
from assistant.formats.tables.table import Table
from assistant.language.languages import (
    base_language,
    detect_language,
    language_name,
    parse_language,
)
from assistant.memory import lexicons
from assistant.memory.concordance import PAGE, Search
from assistant.memory.fragments import find_fragments
from assistant.model.concordance import Filters, Fragment, Hit, Query, Results
from assistant.model.document import Document, LanguagePair
from assistant.model.errors import InputError
from assistant.store.concordance import Bitext, language_pairs
from assistant.store.files import read_file
from assistant.store.library import Library
from assistant.workflow.errands import Errand
from assistant.workflow.packages import searching
from assistant.workflow.sharing import finds
from assistant.workflow.worker import Bench

__all__ = ["PAGE", "Concordancer", "Stock", "align_table", "search", "start_learning"]

Progress = Callable[[int, int], None]

_DETECTION_ROWS = 200
_ROWS_AT_ONCE = 2000


class Stock(NamedTuple):
    """What the memories hold for a language pair."""

    units: int
    memories: tuple[str, ...]
    other_languages: tuple[str, ...]


class Concordancer:
    """For one thread, but any may interrupt it. It opens the library when first asked."""

    def __init__(self, enclosed: Path | None = None) -> None:
        """The units that came with a project, in the folder `enclosed`, are listed first."""
        self._enclosed, self._came = enclosed, finds.NOTHING
        self._opened: Library | None = None
        self._search: Search | None = None

    def stock(self, languages: LanguagePair, memories: tuple[str, ...] | None) -> Stock:
        kinds = Bitext(self._library, languages, Filters(memories)).kinds
        names = tuple(dict.fromkeys(kind.memory for kind in kinds))
        if self._enclosed:
            with Library.open(self._enclosed) as came:
                kinds = [*kinds, *Bitext(came, languages).kinds]
        tags = {base_language(tag) for kind in kinds for tag in kind.languages}
        return Stock(
            sum(kind.units for kind in kinds),
            names,
            tuple(sorted(tags - set(map(base_language, languages)), key=language_name)),
        )

    def search(self, query: Query, *, loose: bool = False) -> Results:
        self._search = Search(self._library, query, loose=loose)
        if self._enclosed:
            self._came = searching.concordance(self._enclosed, query)
        return self.more(PAGE)

    def more(self, count: int) -> Results:
        assert self._search
        return finds.pooled(self._search.more(count), self._came, 0, self._search.query)

    def in_document(self, query: Query, hit: Hit) -> list[Hit]:
        if hit.unit >= searching.APART:  # its document has not come
            return [hit]
        return Search(self._library, replace(query, inflected=False)).in_document(hit)

    def fragments(self, text: str, languages: LanguagePair, filters: Filters) -> list[Fragment]:
        found = find_fragments(self._library, text, languages, filters)
        if not self._enclosed:
            return found
        return list(dict.fromkeys([*searching.fragments(self._enclosed, text, languages), *found]))

    def unlearned(self, pairs: Sequence[LanguagePair]) -> list[LanguagePair]:
        return [pair for pair in pairs if not lexicons.is_current(self._library, pair)]

    def interrupt(self) -> None:
        """What the library is being asked at this moment fails."""
        if self._opened:
            self._opened.database.interrupt()

    def close(self) -> None:
        if opened := self._opened:
            self._opened = None
            opened.close()

    @property
    def _library(self) -> Library:
        self._opened = self._opened or Library.open()
        return self._opened


def start_learning(pairs: Sequence[LanguagePair]) -> Errand:
    return Errand(_learn, pairs)


def search(
    phrase: str,
    named: Sequence[str | None],
    *,
    in_target: bool,
    inflected: bool,
    filters: Filters,
    limit: int,
    progress: Progress,
    servers: Sequence[str] = (),
    tell: finds.Tell = lambda problem: None,
    enclosed: Path | None = None,
) -> Results:
    """`named`: the source, target and third language, as far as the user gave them.

    Given none, it searches whichever of the library's two holds the phrase.
    The archives of the `servers` are searched too, or else the units in the folder `enclosed`.
    """
    source, target, third = map(_parsed, named)
    if not phrase.strip():
        raise InputError("Give a word or phrase to search for.")
    with Library.open() as library:
        pairs = _pairs(library, filters.memories, source, target)
        pairs = pairs or language_pairs(finds.kinds(servers, tell), source, target)
        if len(pairs) > (1 if source or target else 2):
            names = ", ".join(sorted({language_name(tag) for pair in pairs for tag in pair}))
            raise InputError(
                f"The memories have units in {names}. Say which language the phrase is in, "
                "and which to show (--from and --to)."
            )
        for one, other in pairs:
            languages = LanguagePair(other, one) if in_target else LanguagePair(one, other)
            found = Search(library, Query(phrase, languages, inflected, third, filters), loose=True)
            if enclosed:
                remote = searching.concordance(enclosed, found.query)
            else:
                remote = finds.search(servers, found.query, limit, tell)
            if found.more(0).total or remote.hits:
                for pair in found.query.pairs:
                    _learn_if_possible(library, pair, progress)
                return finds.within_limit(found.more(limit), remote, limit, found.query)
    return Results((), (), 0, False)


def align_table(
    path: Path, source: str | None, target: str | None, progress: Progress
) -> Iterator[tuple[list[str], list[str], list[tuple[int, int]]]]:
    """For each row, its space-separated words and their links."""
    if split_name(path.name)[1].lower().removesuffix(".gz") not in (
        ".csv",
        ".tsv",
        ".xlsx",
        ".txt",
    ):
        raise InputError(f"{path.name} is not a table. Give a .tsv, .csv or .xlsx file.")
    table = Table(Document(path.name, read_file(path), _parsed(source), _parsed(target)))
    rows = [
        (block.text.plain, block.target.plain if block.target else "") for block in table.blocks
    ]
    if rows and not any(translation for _, translation in rows):
        raise InputError(f'{path.name} has no translations to align. Add a "target" column.')
    with Library.open() as library:
        languages = _languages_of(rows, library, *table.languages)
        _learn_if_possible(library, languages, progress)
        aligner = lexicons.taught(library, languages, rows)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        words = [(one.split(), other.split()) for one, other in rows[start:][:_ROWS_AT_ONCE]]
        for pair, links in zip(words, aligner.link_words(words), strict=True):
            yield *pair, sorted((link.source, link.target) for link in links)


def _languages_of(
    rows: list[tuple[str, str]], library: Library, source: str | None, target: str | None
) -> LanguagePair:
    """Of the library's pairs, the one that the text looks most like."""
    sample = rows[:: len(rows) // _DETECTION_ROWS + 1]
    seen = [detect_language("\n".join(row[side] for row in sample)) for side in (0, 1)]
    return max(
        _pairs(library, None, source, target),
        key=lambda pair: (pair.source == seen[0]) + (pair.target == seen[1]),
        default=LanguagePair(source or "und", target or "und"),
    )


def _pairs(
    library: Library, memories: Sequence[str] | None, source: str | None, target: str | None
) -> list[LanguagePair]:
    if source and target:
        return [LanguagePair(source, target)]
    kinds = (kind for kind in library.kinds() if memories is None or kind.memory in memories)
    return language_pairs(((kind.languages, kind.units) for kind in kinds), source, target)


def _parsed(language: str | None) -> str | None:
    return parse_language(language) if language else None


def _learn_if_possible(library: Library, languages: LanguagePair, progress: Progress) -> None:
    with suppress(InputError):  # a folder that cannot be written is still worth searching
        lexicons.learn(library, languages, progress)


def _learn(bench: Bench, pairs: Sequence[LanguagePair]) -> None:
    with Library.open() as library:
        for pair in pairs:
            lexicons.learn(library, pair, bench.report_progress)

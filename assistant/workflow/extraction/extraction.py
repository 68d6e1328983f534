"""Extracting term candidates, in this process or as an errand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse, islice
from pathlib import Path

from assistant.formats.collector import uncollected
from assistant.formats.termbases.files import check_writable, write_entries
from assistant.language.dictionary import unpacked
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.extraction import Extraction, TermCandidate
from assistant.model.term import Entry
from assistant.store.files import replacing
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser, term_key
from assistant.workflow.errands import Errand
from assistant.workflow.extraction.review import entry_of
from assistant.workflow.extraction.sources import NO_LANGUAGE, Corpus, of_memory
from assistant.workflow.worker import Bench

__all__ = ["check_writable", "extract", "start", "start_on_memory", "write_sheet"]

Progress = Callable[[int, int], None]

DEFAULT_LIMIT = 2000

_LONG = 1500  # segments, from which on it pays to unpack the dictionaries
_BATCH = 100  # candidates translated between reports of progress
_LEARNED, _TAUGHT, _COUNTED, _WHOLE = 100, 250, 650, 1000  # about how the time is shared


def extract(
    corpus: Corpus, limit: int | None = None, progress: Progress = lambda done, total: None
) -> Extraction:
    """Less what a termbase has already, and what was rejected."""
    # NumPy is slow to load, and the window's own process never needs these.
    from assistant.memory import lexicons
    from assistant.memory.renderings import Renderings
    from assistant.terms.extraction.extractor import distinct, find_candidates
    from assistant.terms.extraction.translating import translated

    def stage(start: int, end: int) -> Progress:
        return lambda done, total: progress(start + (end - start) * done // max(total, 1), _WHOLE)

    languages, rows = corpus.languages, distinct(corpus.rows)
    pairs = [] if corpus.is_in_library else [row[:2] for row in rows if row.target]
    candidates: list[TermCandidate] = []
    with Library.open() as library, Termbases.open() as store, _hastened(corpus):
        with suppress(InputError):  # a folder that cannot be written costs only precision
            lexicons.learn(library, languages, stage(0, _LEARNED))
        aligner = lexicons.taught(library, languages, pairs, stage(_LEARNED, _TAUGHT))
        memory = Renderings(library, languages, corpus.memories)
        is_settled = _settled(store, languages)
        found = find_candidates(rows, languages.source, stage(_TAUGHT, _COUNTED))
        wanted = list(islice(filterfalse(is_settled, found), limit or DEFAULT_LIMIT))
        for done in range(0, len(wanted), _BATCH):
            stage(_COUNTED, _WHOLE)(done, len(wanted))
            candidates += translated(wanted[done : done + _BATCH], languages, aligner, memory)
    return Extraction(corpus.name, languages, candidates, len(corpus.rows), corpus.total)


def start(corpus: Corpus) -> Errand:
    return Errand(_extract, corpus)


def start_on_memory(name: str, languages: LanguagePair) -> Errand:
    return Errand(_extract_from_memory, name, languages)


def write_sheet(path: Path, extraction: Extraction) -> None:
    """As a termbase, so that it can be pruned and then imported."""
    name, languages, candidates, *_ = extraction

    def entries() -> Iterator[Entry]:
        for candidate in candidates:
            others = "; ".join(rendering.text for rendering in candidate.renderings[1:])
            fields = {"Occurrences": str(candidate.occurrences), "Other translations": others}
            entry = entry_of(candidate, candidate.source, candidate.target or "", languages, name)
            yield entry._replace(fields=tuple(field for field in fields.items() if field[1]))

    with replacing(path) as scratch, scratch.open("wb") as output:
        tags = [tag for tag in languages if tag != NO_LANGUAGE]
        write_entries(output, path.name, entries, tags, name)


@contextmanager
def _hastened(corpus: Corpus) -> Iterator[None]:
    """The collector would walk a million places again and again, and find no cycle."""
    with uncollected(), unpacked(corpus.languages if len(corpus.rows) >= _LONG else ()):
        yield


def _settled(store: Termbases, languages: LanguagePair) -> Callable[[TermCandidate], bool]:
    source, target = languages
    rejected = {term_key(phrase, source) for phrase in store.rejected(source)}
    targets = store.languages() if target == NO_LANGUAGE else [target]
    recognisers = [Recogniser(store, LanguagePair(source, tag)) for tag in targets]

    def is_settled(candidate: TermCandidate) -> bool:
        text = candidate.source
        hits = (hit for recogniser in recognisers for hit in recogniser.find(text))
        return term_key(text, source) in rejected or any(h.span.of(text) == text for h in hits)

    return is_settled


def _extract(bench: Bench, corpus: Corpus) -> Extraction:
    return extract(corpus, progress=bench.report_progress)


def _extract_from_memory(bench: Bench, name: str, languages: LanguagePair) -> Extraction:
    return _extract(bench, of_memory(name, languages))

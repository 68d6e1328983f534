"""The passages that each segment of a document takes from the reference documents."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.language.symbols import find_symbols
from assistant.memory.index import Progress
from assistant.memory.tokens import find_coded
from assistant.model.document import LanguagePair
from assistant.model.lifting import Citation, Holder, Lifted
from assistant.model.profile import Sharing
from assistant.model.reference import Version
from assistant.references.lifting.changes import Compared, Side, compare, wording
from assistant.references.lifting.cutting import Cutter
from assistant.references.lifting.index import Index
from assistant.references.lifting.leads import BATCH, Lead, Searched, search
from assistant.references.lifting.officials import Excerpt, Translator
from assistant.references.lifting.stock import Stock
from assistant.store.references import Archive
from assistant.store.references.reading import join_sentences

_MOST_COMPARED = 12  # occurrences of a passage, word by word
_SLACK = 3  # words that an occurrence may lack, and be of the same passage


class _Reading(NamedTuple):
    lead: Lead
    compared: Compared
    excerpt: Excerpt


class Finder:
    """For one thread at a time. It sees the documents that the archive had when it was made."""

    def __init__(
        self,
        sources: Sequence[str],
        languages: LanguagePair,
        sharing: Sharing,
        progress: Progress = lambda done, total: None,
    ) -> None:
        self.cutter, archive = Cutter(languages, progress), Archive.open()
        self._translator = Translator(archive, self.cutter, languages)
        self._archive, self._sources, self._languages = archive, sources, languages
        self._excluded = self._versions(sharing.excluded)
        self._preferred = [v for v in self._versions(sharing.preferred) if v not in self._excluded]
        self._first = {version.id for version in self._preferred}
        self._index = Index(archive, languages.source)
        self._shelves = self._index.shelves(self._preferred, self._excluded, progress)
        self._stock = Stock(sum(len(shelf.part.words) for shelf in self._shelves), languages.source)
        self._version_of = lru_cache(4096)(archive.version_of)
        self._batch = lru_cache(4)(self._search)

    def close(self) -> None:
        self._archive.close()

    def passages(self, number: int) -> tuple[Lifted, ...]:
        if not (searched := self._batch((number - 1) // BATCH).get(number - 1)):
            return ()
        found: list[Lifted] = []
        for leads in self._groups(searched):
            lifted = self._lifted(searched, leads)
            if lifted and not any(lifted.span.overlaps(other.span) for other in found):
                found.append(lifted)
        return tuple(sorted(found, key=lambda lifted: lifted.span))

    def citations(self, number: int) -> tuple[Citation, ...]:
        text, found = self._sources[number - 1], []
        for span in find_symbols(text):
            if reference := self._archive.by_symbol(span.of(text)):
                version = reference.version(self._languages.source) or reference.versions[0]
                found.append(Citation(span, Holder(version.name, reference.name, version.id)))
        return tuple(found)

    def _versions(self, names: Sequence[str]) -> list[Version]:
        references = filter(None, map(self._archive.by_name, names))
        found = (reference.version(self._languages.source) for reference in references)
        return sorted(set(filter(None, found)))

    def _search(self, batch: int) -> dict[int, Searched]:
        indexes = range(batch * BATCH, min((batch + 1) * BATCH, len(self._sources)))
        try:
            return search(self._shelves, self._sources, indexes, self._stock.least)
        except (IndexError, ValueError):  # a file is damaged inside
            self._shelves = self._index.shelves(self._preferred, self._excluded, anew=True)
            return search(self._shelves, self._sources, indexes, self._stock.least)

    def _groups(self, searched: Searched) -> list[list[Lead]]:
        """The leads for each passage, without the stock phrases. A document with no translation,
        as the new one itself may be, never hides one that has."""
        groups, left = [], sorted(searched.leads, key=lambda lead: -lead.size)
        while left:
            best = left[0]
            near = [lead for lead in left if _covers(lead, best)]
            left = [lead for lead in left if not _covers(lead, best)]
            if self._stock.may_count(searched, best):
                alive = [lead for lead in near if self._version_of(lead.run.version)]
                if any(map(self._is_translated, alive)):
                    left = [lead for lead in left if not _overlap(lead, best)]
                groups += [sorted(alive, key=self._rank)] * bool(alive)
        return sorted(groups, key=lambda leads: not any(map(self._is_translated, leads)))

    def _is_translated(self, lead: Lead) -> bool:
        found = self._version_of(lead.run.version)
        return bool(found and found[0].version(self._languages.target))

    def _rank(self, lead: Lead) -> tuple[int, ...]:
        is_preferred = lead.run.version in self._first
        return not self._is_translated(lead), not is_preferred, -lead.size, -lead.run.version

    def _lifted(self, searched: Searched, leads: Sequence[Lead]) -> Lifted | None:
        readings = list(filter(None, (self._read(searched, x) for x in leads[:_MOST_COMPARED])))
        if not readings:
            return None
        lead, compared, excerpt = min(readings, key=self._merit)
        original, passage = excerpt.span.of(excerpt.text), compared.span.of(searched.text)
        if not (any(map(str.isalpha, passage)) and self._stock.counts(lead, compared)):
            return None
        words = wording(original)
        alike = [r for r in readings if wording(r.excerpt.span.of(r.excerpt.text)) == words]
        chosen = [r for r in alike if r.lead.run.version in self._first] or alike
        is_quotation = self._stock.is_quotation(lead, compared)
        excerpts = [reading.excerpt for reading in chosen] if is_quotation else [excerpt]
        runs_on = searched.text[: compared.span.start].rstrip(" ,")[-1:].isalpha()
        officials, doubt = self._translator.officials(excerpts, passage, runs_on=runs_on)
        doubt = compared.doubt or doubt
        is_quotation &= not doubt or lead.size >= self._stock.least  # nobody asks about "Article 6"
        first = officials[0].holder if officials else excerpt.holder
        holders: dict[str, Holder] = {}
        for holder in (first, *filter(None, map(self._holder, leads))):
            holders.setdefault(holder.reference, holder)
        return Lifted(compared.span, original, (*holders.values(),), officials, doubt, is_quotation)

    def _merit(self, reading: _Reading) -> tuple[int, ...]:
        """Of two that are as long, a document that has the very words outranks a preferred one."""
        lead, compared, _ = reading
        untranslated, unpreferred, size, age = self._rank(lead)
        is_short = not compared.is_whole and not compared.is_marked
        return untranslated, is_short, bool(compared.doubt), unpreferred, size, age

    def _holder(self, lead: Lead) -> Holder | None:
        found = self._version_of(lead.run.version)
        sentence, _ = lead.run.part.sentence_at(lead.places.start)
        return found and Holder(found[1].name, found[0].name, sentence)

    def _read(self, searched: Searched, lead: Lead) -> _Reading | None:
        """The index only suggests: all that is said of a passage comes from the texts."""
        first, begun = lead.run.part.sentence_at(lead.places[0])
        last, ended = lead.run.part.sentence_at(lead.places[-1])
        ids, language = range(first, last + 1), self._languages.source
        sentences, holder = self._archive.sentences(ids), self._holder(lead)
        if len(sentences) < len(ids) or not holder:
            return None
        text = join_sentences(sentences, language)
        words = find_coded(text)
        ended += len(words) - len(find_coded(sentences[-1])) if len(ids) > 1 else 0
        if not 0 <= begun <= ended < len(words):
            return None
        new = Side(searched.text, searched.words, lead.words)
        compared = compare(
            new, Side(text, words, range(begun, ended + 1)), searched.quoted, language
        )
        return _Reading(lead, compared, Excerpt(holder, ids, text, compared.earlier))


def _overlap(lead: Lead, other: Lead) -> int:
    return max(min(lead.words.stop, other.words.stop) - max(lead.words.start, other.words.start), 0)


def _covers(lead: Lead, other: Lead) -> bool:
    """Whether it has all of the other's words but a few."""
    slack = min(_SLACK, other.size // 4)
    return _overlap(lead, other) >= len(other.words) - slack and lead.size >= other.size - slack

"""What a library holds that bears on some segments."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.language.languages import base_language
from assistant.memory.analysis import band_of
from assistant.memory.concordance import Search
from assistant.memory.scoring import IN_CONTEXT
from assistant.model.analysis import Band
from assistant.model.concordance import Filters, Query
from assistant.model.errors import InputError
from assistant.model.lifting import Holder
from assistant.model.memory import Match, Memory, Neighbours, PenaltyName, StoredUnit, Unit, Variant
from assistant.model.package import IN_PACKAGE, Enclosure, Passages
from assistant.model.question import Question
from assistant.model.reference import REFERENCE_MEMORY
from assistant.model.term import Entry, StoredEntry, Term, TermStatus
from assistant.store.library import Library
from assistant.store.termbases import Termbases
from assistant.store.termbases.lookup import Lookup
from assistant.workflow.job import Job
from assistant.workflow.lookups import Progress
from assistant.workflow.packages.searching import matcher_for
from assistant.workflow.sharing import finds
from assistant.workflow.sharing.archives import archives_for

_MATCHES = 5  # for each segment, as many as the window shows
_EXAMPLES = 3  # for each question, likewise


class Gatherer:
    """It reads the job's memories and termbases alone, and keeps only the job's two languages."""

    def __init__(self, job: Job, library: Library, progress: Progress) -> None:
        self._job, self._library, self._progress = job, library, progress
        self._matcher = matcher_for(library, job.languages, job.memories, job.enclosed_folder)
        self.problems: dict[str, None] = {}  # a set that keeps their order
        self._languages = set(map(base_language, job.languages))

    def gather(
        self, numbers: Sequence[int], questions: Sequence[Question]
    ) -> tuple[Enclosure, dict[int, Band]]:
        """With each segment's band. A repetition counts as one within these segments alone."""
        contexts, scores = self._matches(numbers)
        contexts = dict.fromkeys(self._examples(questions)) | contexts
        stored = [unit for unit in self._library.read(sorted(contexts)) if self._is_offered(unit)]
        units = [(u.memory, self._unit(u.unit, contexts[u.id])) for u in stored]
        named = dict(units)
        memories = {m.name: m for m in self._library.memories() if m.name in named}
        for at, match, around in self._remote_matches(numbers):
            scores[at] = max(scores[at], match.score)
            memory, unit = self._remote_unit(match, around)
            memories.setdefault(memory.name, memory)
            units.insert(0, (memory.name, unit))
        with Termbases.open() as store:
            entries = tuple((e.termbase, self._entry(e.entry)) for e in self._terms(store, numbers))
            termbases = store.termbases()
        came = self._job.enclosed.contents if self._job.enclosed else Enclosure()  # the sample's
        enclosure = Enclosure(
            (*came.memories, *memories.values()),
            (*came.units, *dict.fromkeys(units)),
            (*came.termbases, *(own for own in termbases if own.name in dict(entries))),
            (*came.entries, *entries),
            tuple(dict.fromkeys(filter(None, map(self._passages, numbers)))),
        )
        seen: set[str] = set()
        return enclosure, {
            number: band_of(self._job.segment(number).source.plain, score, seen)
            for number, score in zip(numbers, scores, strict=True)
        }

    def _matches(self, numbers: Sequence[int]) -> tuple[dict[int, Neighbours | None], list[int]]:
        """A unit's own neighbours stay behind. Where they are the segment's, those are stated."""
        contexts: dict[int, Neighbours | None] = {}
        scores = []
        for done, number in enumerate(numbers):
            self._progress(done, len(numbers))
            around = self._job.neighbours(number)
            found = self._matcher.matches(self._job.segment(number).source, around, limit=_MATCHES)
            scores.append(found[0].score if found else 0)
            for match in found:
                in_context = around if match.score == IN_CONTEXT else None
                contexts[match.unit] = contexts.get(match.unit) or in_context
        return contexts, scores

    def _remote_matches(self, numbers: Sequence[int]) -> Iterable[tuple[int, Match, Neighbours]]:
        """The window shows these too. An archive never offers a confidential memory's."""
        job = self._job
        asked = [(job.segment(number).source, job.neighbours(number)) for number in numbers]
        servers, tell = archives_for(job.sharing), self.problems.setdefault
        for at, offers in enumerate(finds.matches(servers, job.languages, asked, tell)):
            yield from ((at, offer.match, asked[at][1]) for offer in offers)

    def _remote_unit(self, match: Match, around: Neighbours) -> tuple[Memory, Unit]:
        name = match.memory + " (archive)" * (match.memory != REFERENCE_MEMORY)
        penalty = dict(match.penalties).get(PenaltyName.MEMORY, 0)
        variants = map(Variant, self._job.languages, (match.source, match.target))
        unit = Unit(tuple(variants), match.document, date=match.date)
        in_context = around if match.score == IN_CONTEXT else None
        return Memory(name, penalty=penalty), self._unit(unit, in_context)

    def _examples(self, questions: Sequence[Question]) -> Iterable[int]:
        job = self._job
        for question in questions:
            query = Query(question.source, job.languages, filters=Filters(job.memories))
            try:
                yield from Search(self._library, query).first_units(_EXAMPLES)
            except InputError:  # too long a phrase
                continue

    def _is_offered(self, stored: StoredUnit) -> bool:
        excluded = self._job.sharing.excluded
        return stored.memory != REFERENCE_MEMORY or stored.unit.document not in excluded

    def _unit(self, unit: Unit, around: Neighbours | None) -> Unit:
        """Without its author, its fields and whatever else its file said."""
        variants = (v for v in unit.variants if base_language(v.language) in self._languages)
        bare = tuple(Variant(variant.language, variant.text, around) for variant in variants)
        return Unit(bare, unit.document.replace("\\", "/").rpartition("/")[2], date=unit.date)

    def _terms(self, store: Termbases, numbers: Sequence[int]) -> list[StoredEntry]:
        job, chosen = self._job, self._job.sharing.termbases
        hits = (hit for number in numbers for hit in job.rulebook.terms.within(number).hits)
        found = {sense.stored.id: sense.stored for hit in hits for sense in hit.senses}
        lookup = Lookup(store, job.languages.source)
        with lookup.snapshot():  # a forbidden word with no source term holds everywhere
            for stored in lookup.forbidding_elsewhere():
                terms = self._own(stored.entry.terms)
                is_banning = any(term.status is TermStatus.FORBIDDEN for term in terms)
                if is_banning and (chosen is None or stored.termbase in chosen):
                    found[stored.id] = stored
        return [found[id] for id in sorted(found) if id > 0]

    def _entry(self, entry: Entry) -> Entry:
        terms = tuple(term._replace(fields=()) for term in self._own(entry.terms))
        return entry._replace(terms=terms, fields=())

    def _own(self, terms: Sequence[Term]) -> list[Term]:
        return [term for term in terms if base_language(term.language) in self._languages]

    def _passages(self, number: int) -> Passages | None:
        found = self._job.rulebook.quotations.within(number)
        lifted = tuple(
            replace(
                passage,
                holders=tuple(map(_held, passage.holders)),
                officials=tuple(o._replace(holder=_held(o.holder)) for o in passage.officials),
            )
            for passage in found.passages
        )
        return Passages(self._job.segment(number).source.plain, lifted) if lifted else None


def _held(holder: Holder) -> Holder:
    return Holder(holder.document, holder.reference, 0, IN_PACKAGE)

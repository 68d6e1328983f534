"""Deciding on term candidates. Each decision is stored at once, and can be taken back."""

from typing import NamedTuple

from assistant.language.languages import parse_language
from assistant.language.term_keys import index_keys
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from assistant.model.extraction import Extraction, TermCandidate
from assistant.model.term import Entry, Term, TermStatus
from assistant.store.termbases import Termbases
from assistant.workflow import termbases


class Decision(NamedTuple):
    """With no entry, a rejection."""

    entry: Entry | None = None
    termbase: str = ""
    is_new: bool = False  # the termbase did not have the entry already
    source: str = ""
    target: str = ""


class Review:
    def __init__(self, extraction: Extraction) -> None:
        self.name, self.languages, self.candidates, *_ = extraction
        self.decisions: dict[int, Decision] = {}  # by candidate, oldest first

    def accept(self, index: int, source: str, target: str, termbase: str) -> None:
        source, target = source.strip(), target.strip()
        if not source or not target:
            raise InputError("A term needs its source and a translation. Type what is missing.")
        entry = entry_of(self.candidates[index], source, target, self.languages, self.name)
        earlier = self.decisions.get(index)
        if earlier and (earlier.entry, earlier.termbase) == (entry, termbase):
            return
        added, _ = termbases.add_entries(termbase, [entry])  # first, since it may be refused
        self.take_back(index)
        self.decisions[index] = Decision(entry, termbase, bool(added), source, target)

    def reject(self, index: int) -> None:
        self.take_back(index)
        with Termbases.open() as store:
            store.reject(self.languages.source, [self.candidates[index].source])
        self.decisions[index] = Decision()

    def take_back(self, index: int) -> None:
        """An entry that someone has edited since is left."""
        decision = self.decisions.get(index)
        if decision and not decision.entry:
            bring_back(self.languages.source, [self.candidates[index].source])
        elif decision and decision.is_new:
            ids = list(termbases.entry_ids(decision.termbase, decision.source))
            found = termbases.read_entries(ids)
            termbases.delete_entries([id for id, _, entry in found if entry == decision.entry])
        self.decisions.pop(index, None)

    def reopen(self, phrases: list[str]) -> list[int]:
        """The candidates of this list that were rejected, and have been brought back."""
        indexes = [
            index
            for index, decision in self.decisions.items()
            if not decision.entry and self.candidates[index].source in phrases
        ]
        for index in indexes:
            del self.decisions[index]
        return indexes

    def next_open(self, after: int) -> int | None:
        """From the end of the list it goes round to the start."""
        onward = (*range(after + 1, len(self.candidates)), *range(after + 1))
        return next((index for index in onward if index not in self.decisions), None)


def warm_up(languages: LanguagePair) -> None:
    """Loads what the first decision would otherwise wait for. Any thread may call it."""
    for language in languages:
        index_keys("word", language)


def rejected(language: str) -> list[str]:
    with Termbases.open() as store:
        return sorted(store.rejected(parse_language(language)), key=str.casefold)


def bring_back(language: str, phrases: list[str]) -> None:
    with Termbases.open() as store:
        store.unreject(parse_language(language), phrases)


def entry_of(
    candidate: TermCandidate, source: str, target: str, languages: LanguagePair, origin: str
) -> Entry:
    """With a context for each side, and the acronyms of whichever side is as it was proposed."""
    marked = (e for e in candidate.examples if target and e.target.marked == target)
    example = next(marked, None)
    context = (example or candidate.examples[0]).source.text
    terms = [
        Term(languages.source, source, part_of_speech=candidate.part_of_speech, context=context)
    ]
    has_acronyms = source.casefold() == candidate.source.casefold() and candidate.abbreviation
    if has_acronyms:
        terms.append(_acronym(languages.source, candidate.abbreviation))
    if target:
        terms.append(Term(languages.target, target, context=example.target.text if example else ""))
    if (
        has_acronyms
        and target == candidate.target
        and candidate.target_abbreviation not in ("", target)
    ):
        terms.append(_acronym(languages.target, candidate.target_abbreviation))
    return Entry(tuple(terms), source=origin)


def _acronym(language: str, text: str) -> Term:
    return Term(language, text, TermStatus.ADMITTED, is_abbreviation=True, case_sensitive=True)

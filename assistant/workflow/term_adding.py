"""A new term from words selected in a segment, with the other side proposed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from assistant.language.citation import in_number
from assistant.language.languages import base_language, same_language
from assistant.language.lemmas import is_common_word
from assistant.language.phrase_search import phrase_key
from assistant.language.words import find_words, is_stop_word
from assistant.memory.differences import differences
from assistant.memory.lexicons import WordAligner
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.errors import InputError
from assistant.model.package import PROPOSED
from assistant.model.sharing import Sort
from assistant.model.term import DEFAULT_TERMBASE, Entry, Sense, Term, TermStatus
from assistant.model.text import Replacement, Span
from assistant.mt.obeying import rewritten
from assistant.store.library import Library
from assistant.workflow import termbases
from assistant.workflow.job import Change, Job
from assistant.workflow.sharing.standing import replica_names
from assistant.workflow.terms import Terms

_POST_EDITED = 60  # from this likeness, in percent, a target is its draft with corrections


class Selection(NamedTuple):
    """Words in a source, in its target or in both. Any thread may make a suggestion from it."""

    source: str
    target: str
    draft: Draft | None
    in_source: Span | None
    in_target: Span | None

    @classmethod
    def of(
        cls, job: Job, number: int, in_source: Span | None, in_target: Span | None
    ) -> "Selection":
        segment, proposal = job.segment(number), job.project.proposal(number)
        target = segment.target.plain if segment.target else ""
        draft = proposal.draft if proposal else None
        return cls(segment.source.plain, target, draft, in_source, in_target)


def suggest(selection: Selection, languages: LanguagePair) -> tuple[str, str]:
    """The term and its translation, each in its dictionary form."""
    source, target, _, in_source, in_target = selection
    if in_source and not in_target:
        in_target = _bare(target, _aligned(selection, languages).rendering(in_source), languages[1])
    elif in_target and not in_source:
        links = _aligned(selection, languages).links
        back = sorted((Link(k.target, k.source, 1) for k in links), key=lambda k: k.target)
        in_source = _bare(source, Draft(source, tuple(back)).rendering(in_target), languages[0])
    return _cited(source, in_source, languages.source), _cited(target, in_target, languages.target)


def writable_termbases(job: Job) -> list[str]:
    """In a package or the sample, new terms first of all stay with the project."""
    own = writable_among(job.sharing.termbases, confidential=job.sharing.confidential)
    return [PROPOSED] * bool(job.enclosed) + own * (not job.is_on_loan)


def writable_among(chosen: Sequence[str] | None, *, confidential: bool = False) -> list[str]:
    """The one that counts most first. Confidential terms go to none that is shared."""
    known = termbases.all_termbases()
    shared = replica_names(Sort.TERMBASE) if confidential else ()
    names = [
        termbase.name
        for termbase in sorted(known, key=lambda t: (-t.priority, t.name != DEFAULT_TERMBASE))
        if not termbase.read_only and (chosen is None or termbase.name in chosen)
        if termbase.name not in shared
    ]
    return names or [DEFAULT_TERMBASE] * all(t.name != DEFAULT_TERMBASE for t in known)


def new_entry(
    source: str, target: str, languages: LanguagePair, status: TermStatus = TermStatus.PREFERRED
) -> Entry:
    source, target = (" ".join(filter(None, text.strip().split(" "))) for text in (source, target))
    if not source or not target:
        raise InputError("A term needs source words and their translation.")
    return Entry((Term(languages.source, source), Term(languages.target, target, status)))


def add_term(job: Job, entry: Entry, termbase: str | None = None) -> Change:
    if not (termbase := termbase or next(iter(writable_termbases(job)), None)):
        raise InputError("This project has no termbase to write to. Make one in the Library.")
    if job.enclosed and (termbase == PROPOSED or job.is_on_loan):
        job.enclosed.propose(_with(job.enclosed.proposed(), entry, job.languages))
        return job.reconsider_terms(is_asked=True)
    store_term(job.rulebook.terms, entry, termbase, job.languages)
    change = job.reconsider_terms(is_asked=True)
    if (chosen := job.sharing.termbases) is not None and termbase not in chosen:
        change |= job.share(replace(job.sharing, termbases=(*chosen, termbase)))
    return change


def store_term(terms: Terms, entry: Entry, termbase: str, languages: LanguagePair) -> None:
    """If the termbase has the source term, the entry's translations join that concept."""
    sources = (t.text for t in entry.terms if same_language(t.language, languages.source))
    senses = terms.senses(next(sources, ""))
    if known := next((s.stored for s in senses if s.stored.termbase == termbase), None):
        termbases.replace_entry(known.id, _merged(known.entry, entry, languages.target))
    else:
        termbases.add_entries(termbase, [entry])


def rival(senses: Sequence[Sense], termbase: str) -> Sense | None:
    """An entry for the same term that one in this termbase would not outrank."""
    priority = next((t.priority for t in termbases.all_termbases() if t.name == termbase), 0)
    others = (s for s in senses if s.stored.termbase != termbase and s.priority >= priority)
    return next(others, None)


def _with(entries: Sequence[Entry], new: Entry, languages: LanguagePair) -> list[Entry]:
    source = phrase_key(new.terms[0].text)
    old = next((entry for entry in entries if phrase_key(entry.terms[0].text) == source), None)
    others = (entry for entry in entries if entry is not old)
    return [*others, _merged(old, new, languages.target) if old else new]


def _merged(old: Entry, new: Entry, language: str) -> Entry:
    """A new preferred translation leaves the old one admitted."""

    def key(term: Term) -> tuple[str, str]:
        return base_language(term.language), phrase_key(term.text)

    added = {key(term): term for term in new.terms if same_language(term.language, language)}
    is_outranked = any(term.status is TermStatus.PREFERRED for term in added.values())

    def updated(term: Term) -> Term:
        if twin := added.pop(key(term), None):
            return term._replace(text=twin.text, status=twin.status)
        is_rival = term.status is TermStatus.PREFERRED and same_language(term.language, language)
        return term._replace(status=TermStatus.ADMITTED) if is_rival and is_outranked else term

    kept = tuple(map(updated, old.terms))
    keeps_source = old.do_not_translate and not is_outranked
    return old._replace(terms=(*kept, *added.values()), do_not_translate=keeps_source)


def _aligned(selection: Selection, languages: LanguagePair) -> Draft:
    source, target, draft, *_ = selection
    if draft and fuzz.ratio(draft.text, target) >= _POST_EDITED:
        changes = differences(draft.text, target, languages.target)
        followed = rewritten(draft, [Replacement(old, new.of(target)) for old, new in changes])
        if followed.text == target:
            return followed
    with Library.open() as library:
        return WordAligner(library, languages).align([(source, target)])[0]


def _bare(text: str, span: Span | None, language: str) -> Span | None:
    inside = (word for word in find_words(text) if span and word.overlaps(span))
    words = [word for word in inside if not is_stop_word(word.of(text), language)]
    return Span(words[0].start, words[-1].end) if words else None


def _cited(text: str, span: Span | None, language: str) -> str:
    words = span.of(text) if span else ""
    opens = span is not None and not any(map(str.isalpha, text[: span.start]))
    if opens and words[1:].islower() and is_common_word(words.split()[0], language):
        words = words.lower()
    return in_number(words, language, plural=False)

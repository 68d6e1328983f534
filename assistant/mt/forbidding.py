"""Forbidden terms: finding them in any inflection, and taking them out of a draft."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from assistant.language.lemmas import lemma
from assistant.language.nouns import paradigm
from assistant.language.phrase_search import find_phrase, phrase_key
from assistant.language.verbs import find_separated, verb_forms
from assistant.language.word_classes import WordClass, adjective_forms, word_classes
from assistant.language.wordlists import word_list
from assistant.language.words import find_words
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span
from assistant.mt.obeying import rewritten

GAP = "[…]"

_LETTERS = re.compile(r"[^\W_]+")
_ENDING = 3  # letters that inflection may change
_LONGEST_STEM = 12
_LONGEST_ACRONYM = 5


def find_forbidden(
    forbidden: Sequence[str], text: str, language: str, allowed: Sequence[Span] = ()
) -> list[Span]:
    """Where the text has one, in order, but for those that lie within allowed spans."""
    return sorted({span for _, span in _occurrences(forbidden, text, language, allowed)})


def forbidden_in(forbidden: Sequence[str], draft: Draft, language: str) -> tuple[str, ...]:
    """Those that the draft has outside what its constraints require."""
    found = _occurrences(forbidden, draft.text, language, [p.target for p in draft.placements])
    return tuple(dict.fromkeys(term for term, _ in found))


def without_forbidden(forbidden: Sequence[str], source: str, draft: Draft, language: str) -> Draft:
    """The last resort. The source's words take their place, or else a gap; both are flagged."""
    may_copy = True
    while found := find_forbidden(
        forbidden, draft.text, language, settled := [p.target for p in draft.placements]
    ):
        holes: list[Span] = []
        for span in found:
            hole = _free_words(draft.text, span, settled)[0] if _touches(span, settled) else span
            holes += [] if _touches(hole, holes) else [hole]
        fixes, omitted = [], set(draft.omitted)
        for hole in sorted(holes):
            words = sorted(link.source for link in draft.links if link.target.overlaps(hole))
            omitted.update(words)
            fixes.append(Replacement(hole, words[0].of(source) if words and may_copy else GAP))
        draft = rewritten(replace(draft, omitted=tuple(sorted(omitted))), fixes)
        may_copy = False  # from now on each round takes letters away, so that the rounds end
    return draft


@lru_cache(maxsize=4096)
def forbidden_forms(term: str, language: str) -> tuple[str, ...]:
    classes = word_classes(term, language)
    forms = [term, *paradigm(term, language)]
    if WordClass.ADJECTIVE in classes or not classes:
        forms += adjective_forms(term, language)
    if WordClass.VERB in classes or not classes:
        forms += verb_forms(term, language)
    return tuple(dict.fromkeys(forms))


def _occurrences(
    forbidden: Sequence[str], text: str, language: str, allowed: Sequence[Span]
) -> Iterator[tuple[str, Span]]:
    """Only terms whose stems are all in the text are inflected and looked for."""
    if not forbidden:
        return
    words = {word: lemma(word.of(text), language) for word in find_words(text)}
    letters = _LETTERS.findall(_bare(f"{text} {' '.join(words.values())}"))
    starts = {word[:end] for word in letters for end in range(1, _LONGEST_STEM + 1)}
    starts.update(c for c in text if c > "\u0e00")  # scripts without spaces
    for term in _index(language).among(set(forbidden), starts):
        spans = {s for form in forbidden_forms(term, language) for s in find_phrase(form, text)}
        spans.update(find_separated(term, text, language), _by_lemma(term, words, text))
        is_acronym = term.isupper() and len(term) <= _LONGEST_ACRONYM
        for span in sorted(spans):
            if _free_words(text, span, allowed) and not (is_acronym and span.of(text).islower()):
                yield term, span


def _by_lemma(term: str, lemmas: dict[Span, str], text: str) -> Iterator[Span]:
    """The forms that no rule makes: "besser" of "gut", and those of other languages."""
    wanted, spans = phrase_key(term).split(), list(lemmas)
    for run in zip(*(spans[index:] for index in range(len(wanted))), strict=False):
        whole = Span(run[0].start, run[-1].end)
        pairs = zip(wanted, run, strict=True)
        is_same = all(word in (lemmas[span], span.of(text).lower()) for word, span in pairs)
        if is_same and len(whole.of(text).split()) == len(run):
            yield whole


class _Index:
    """Terms by stem. Segments have lists that differ by a term or two, so one index serves all."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._terms: defaultdict[str, list[str]] = defaultdict(list)
        self._seen: set[str] = set()

    def among(self, terms: set[str], starts: set[str]) -> list[str]:
        """Those whose stems are all among these starts of words."""
        particles = word_list("verbs.particles", self._language)
        for term in terms - self._seen:
            leads = filter(term.startswith, particles) if term.islower() else ()
            for each in (term, *map(term.removeprefix, leads)):
                for stem in _stems(each)[:1]:
                    self._terms[stem].append(term)
            self._seen.add(term)
        found = {term for start in starts for term in self._terms.get(start, ())} & terms
        return sorted(term for term in found if starts.issuperset(_stems(term)[1:]))


_index = cache(_Index)


def _stems(term: str) -> list[str]:
    """Those of its words that inflect, longest first."""
    if unspaced := [c for c in term if c > "\u0e00" and unicodedata.category(c) == "Lo"]:
        return unspaced[:1]
    words = _LETTERS.findall(_bare(term))
    long = [word for word in words if len(word) > _ENDING + 1] or words[-1:]
    stems = (word[: min(max(len(word) - _ENDING, 2), _LONGEST_STEM)] for word in long)
    return sorted(stems, key=len, reverse=True)


def _bare(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.replace("\u00ad", "").casefold())
    return "".join(c for c in parts if not unicodedata.combining(c))


def _free_words(text: str, span: Span, settled: Sequence[Span]) -> list[Span]:
    words = (Span(*word.span()) for word in _LETTERS.finditer(text, *span))
    return [word for word in words if not _touches(word, settled)]


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(map(span.overlaps, others))

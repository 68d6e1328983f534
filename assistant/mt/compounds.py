"""German writes two nouns as one word. A model that is handed one of them leaves them apart."""

from itertools import pairwise

from assistant.language.german_nouns import compound
from assistant.language.lemmas import is_known
from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span
from assistant.mt.forms import compounds
from assistant.mt.obeying import rewritten


def with_compounds(source: str, draft: Draft, language: str) -> Draft:
    """Joins a term to the noun beside it, where their source words stand side by side too."""
    terms = [p.target for p in draft.placements if compounds(p.constraint, language)]
    fixed = [p.target for p in draft.placements if p.target not in terms]
    fixes = []
    for first, last in pairwise(find_words(draft.text) if terms else ()):
        both = Span(first.start, last.end)
        words = both.of(draft.text).split(" ")
        if len(words) != 2 or {first, last}.isdisjoint(terms) or any(map(both.overlaps, fixed)):
            continue
        are_nouns = all(w[0].isupper() and not is_stop_word(w, language) for w in words)
        are_nouns &= first.start > 0 or first in terms
        if are_nouns and is_known(words[1], language) and _adjoin(source, draft, first, last):
            joined = compound(*words)
            link = joined[len(words[0]) : -len(words[1])]
            if joined.startswith(words[0]):
                fixes.append(Replacement(Span(first.end, last.start), link))
                fixes.append(Replacement(Span(last.start, last.start + 1), joined[-len(words[1])]))
    return rewritten(draft, fixes)


def _adjoin(source: str, draft: Draft, first: Span, last: Span) -> bool:
    ours, theirs = (
        [link.source for link in draft.links if link.target == w] for w in (first, last)
    )
    return any(
        source[a.end : b.start] in (" ", "-") and b.of(source).islower()
        for a in ours
        for b in theirs
    )

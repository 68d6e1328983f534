"""Text in capitals. Models have barely seen any, so it is translated in lower case."""

from collections.abc import Sequence
from itertools import groupby

from assistant.language.lemmas import is_known
from assistant.language.words import find_words, is_stop_word
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span
from assistant.mt.obeying import rewritten

_LONGEST_ACRONYM = 5


def shouted_words(text: str, language: str, literals: Sequence[Span]) -> list[Span]:
    """The ordinary words that stand in capitals. Acronyms are not among them."""
    words = [w for w in find_words(text) if not any(map(w.overlaps, literals))]
    words = [word for word in words if word.of(text).replace("-", "").isalpha()]
    shouted: list[Span] = []
    for in_capitals, group in groupby(words, key=lambda word: word.of(text).isupper()):
        run = list(group)
        ordinary = [word for word in run if in_capitals and _is_ordinary(word.of(text), language)]
        is_long = any(word.end - word.start > _LONGEST_ACRONYM for word in ordinary)
        has_stop_word = any(is_stop_word(word.of(text), language) for word in ordinary)
        is_phrase = (
            len(ordinary) > 1 and has_stop_word and any(w.end - w.start > 2 for w in ordinary)
        )
        if len(run) == len(words):
            shouted += [w for w in run if w in ordinary or w.end - w.start > _LONGEST_ACRONYM]
        elif is_phrase or (is_long and len(ordinary) == len(run)):
            shouted += ordinary
    return shouted if any(word.of(text).isupper() for word in shouted) else []


def lowered(text: str, words: Sequence[Span]) -> str:
    """The text with these words in lower case, but for the sentence's first letter."""
    letters = list(text)
    first = next((index for index, letter in enumerate(text) if letter.isalpha()), 0)
    for word in words:
        for index in range(max(word.start, first + 1), word.end):
            letters[index] = letters[index].lower()[0]
    return "".join(letters)


def shouting(draft: Draft, source: str, words: Sequence[Span]) -> Draft:
    """The draft in capitals wherever the source was. Units and addresses keep their case."""
    if not words:
        return draft
    literals = [p for p in draft.placements if p.constraint.is_verbatim]
    rest = list(source)
    for placed in literals:
        start, end = placed.constraint.span
        rest[start:end] = " " * (end - start)
    spans = find_words(draft.text)
    if not "".join(rest).isupper():
        linked = {link.target for link in draft.links if any(map(link.source.overlaps, words))}
        spans = [span for span in spans if any(map(span.overlaps, linked))]
    spans = [s for s in spans if not any(s.overlaps(placed.target) for placed in literals)]
    return rewritten(draft, [Replacement(span, span.of(draft.text).upper()) for span in spans])


def _is_ordinary(word: str, language: str) -> bool:
    return is_stop_word(word, language) or is_known(word.lower(), language)

"""An answer may hold a word that the model has also written beside it: "des urnes les urnes"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.model.draft import Draft
from assistant.model.text import Replacement, Span
from assistant.mt.obeying import rewritten


def without_echoes(source: str, draft: Draft, language: str) -> Draft:
    settled = [placed.target for placed in draft.placements]
    if not settled or any(_echoes(source, language)):
        return draft
    ends = (span.end for span in settled if span.of(draft.text).endswith("%"))
    cuts = [Span(end, end + 1) for end in ends if draft.text[end : end + 1] == "%"]
    for first, second in _echoes(draft.text, language):
        is_settled = [any(map(word.overlaps, settled)) for word in (first, second)]
        cut = Span(first.end, second.end) if is_settled[0] else Span(first.start, second.start)
        if sum(is_settled) == 1 and not any(map(cut.overlaps, settled)):
            cuts.append(cut)
    kept = tuple(link for link in draft.links if not any(map(link.target.overlaps, cuts)))
    return rewritten(replace(draft, links=kept), [Replacement(cut, "") for cut in sorted(cuts)])


def has_additions(draft: Draft, language: str) -> bool:
    """Whether it has a content word besides those that meet its constraints."""
    settled = [placed.target for placed in draft.placements]
    free = (word for word in find_words(draft.text) if not any(map(word.overlaps, settled)))
    return not all(is_stop_word(word.of(draft.text), language) for word in free)


def _echoes(text: str, language: str) -> Iterator[tuple[Span, Span]]:
    """The same content word twice, with at most an article between."""
    words = [word for word in find_words(text) if not is_determiner(word.of(text), language)]
    for first, second in pairwise(words):
        word, between = first.of(text).casefold(), text[first.end : second.start]
        is_same = word == second.of(text).casefold() and word.isalpha()
        if is_same and not is_stop_word(word, language) and not set(between) & set(",;:.()"):
            yield first, second

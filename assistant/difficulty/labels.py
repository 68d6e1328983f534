"""Which source words a draft got wrong, as Ive, Max and Yvon (2018) label them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from assistant.difficulty.ter import Operation, ter_alignment
from assistant.language.phrase_search import fold
from assistant.language.tagging import with_punctuation
from assistant.language.words import find_words
from assistant.model.draft import Draft
from assistant.model.text import Span


def word_labels(source: str, draft: Draft, reference: str) -> list[bool]:
    """For each word of the source, whether it is difficult.

    It is easy only if it has draft words and TER matches them all where they stand.
    """
    tokens = token_spans(draft.text)
    steps = ter_alignment(ter_words(draft.text), ter_words(reference)).steps
    return [
        not indexes or any(steps[index].operation is not Operation.MATCH for index in indexes)
        for indexes in linked(find_words(source), tokens, draft)
    ]


def tagged_labels(source: str, tags: Sequence[bool]) -> tuple[bool, ...]:
    """From one tag for each stretch between spaces to one label for each word."""
    tokens = [Span(*token.span()) for token in re.finditer(r"\S+", source)]
    return tuple(any(tags[at] for at in covered(tokens, word)) for word in find_words(source))


def token_spans(text: str) -> list[Span]:
    return with_punctuation(text, find_words(text))


def ter_words(text: str) -> list[str]:
    """Words and punctuation, without regard to case or to the shape of quotation marks."""
    return [fold(span.of(text)) for span in token_spans(text)]


def linked(words: Sequence[Span], draft_words: Sequence[Span], draft: Draft) -> list[list[int]]:
    """For each source word, the indexes of the draft's words that render it."""
    found: list[set[int]] = [set() for _ in words]
    for link in draft.links:
        for index in covered(words, link.source):
            found[index].update(covered(draft_words, link.target))
    return list(map(sorted, found))


def covered(words: Sequence[Span], span: Span) -> range:
    """The indexes of the words that the span overlaps."""
    first = bisect_right(words, span.start, key=lambda word: word.end)
    return range(first, bisect_left(words, span.end, key=lambda word: word.start))

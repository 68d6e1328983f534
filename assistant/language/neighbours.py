"""The words on either side of a phrase, as far as the next punctuation mark."""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.language.words import find_words
from assistant.model.text import Replacement, Span

_REACH = 100  # characters


class Word(NamedTuple):
    span: Span
    text: str  # in lower case, with a plain apostrophe

    def recased(self, text: str, new: str) -> Replacement:
        """Another word in its place, with its capital."""
        is_capital = text[self.span.start].isupper()
        return Replacement(self.span, new[:1].upper() + new[1:] if is_capital else new)


def words_before(text: str, end: int) -> list[Word]:
    """The nearest first."""
    start = max(0, end - _REACH)
    spans = find_words(text[start:end])[bool(start) :]
    return _adjoining(text, (span.shifted(start) for span in reversed(spans)), Span(end, end))


def words_after(text: str, start: int) -> list[Word]:
    spans = find_words(text[start : start + _REACH])
    whole = spans[:-1] if start + _REACH < len(text) else spans
    return _adjoining(text, (span.shifted(start) for span in whole), Span(start, start))


def _adjoining(text: str, spans: Iterable[Span], last: Span) -> list[Word]:
    words = []
    for span in spans:
        if text[min(last.end, span.end) : max(last.start, span.start)].strip(" \u00a0"):
            break
        words.append(Word(span, span.of(text).lower().replace("’", "'")))
        last = span
    return words

"""Where two texts differ, word by word."""

from unicodedata import normalize

from rapidfuzz.distance import Indel

from assistant.memory.tokens import find_tokens
from assistant.model.text import Span


def differences(old: str, new: str, language: str = "") -> list[tuple[Span, Span]]:
    """The stretches that differ, in order, each in `old` and in `new`. Either may be empty.

    Case and punctuation count; spaces do not. Words are found by script, whatever the language.
    """
    olds, news = find_tokens(old), find_tokens(new)
    found = []
    left = right = 0
    for block in Indel.editops(_words(old, olds), _words(new, news)).as_matching_blocks():
        if left < block.a or right < block.b:
            found.append((_stretch(olds, left, block.a), _stretch(news, right, block.b)))
        left, right = block.a + block.size, block.b + block.size
    return found


def _words(text: str, tokens: list[Span]) -> list[str]:
    return [normalize("NFC", token.of(text)) for token in tokens]


def _stretch(tokens: list[Span], start: int, end: int) -> Span:
    """An empty one stands before the next token, or else after the last."""
    if start < end:
        return Span(tokens[start].start, tokens[end - 1].end)
    at = tokens[start].start if start < len(tokens) else tokens[-1].end if tokens else 0
    return Span(at, at)

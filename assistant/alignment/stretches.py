"""From stretches of text to tokens, and back."""

from bisect import bisect
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from assistant.alignment.batches import Pair
from assistant.alignment.tokens import split_words, tokenise, tokens_of
from assistant.model.draft import Draft, Link
from assistant.model.text import Span

_CONTEXT = 30  # tokens around a phrase
_DRIFT = 8


class Cut(NamedTuple):
    pieces: list[str]  # words, and what stands between them: punctuation anchors an alignment
    words: dict[int, Span]  # by index among the pieces


def cut_up(text: str) -> Cut:
    words = split_words(text)
    edges = [0, *chain(*words), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    return Cut(pieces, {2 * n + 1: word for n, word in enumerate(words)})


class Window(NamedTuple):
    pair: Pair
    phrase: range  # among its source tokens
    offset: int  # of its target tokens in the whole target


def window_on(source: str, span: Span, target: str) -> Window:
    """The phrase in its context, and the same part of the target with room to spare."""
    parts = source[: span.start], span.of(source), source[span.end :]
    before, phrase, after = (tokenise(part.split()) for part in parts)
    whole, other = before + phrase + after, tokenise(target.split())
    start = max(0, len(before) - max(_CONTEXT // 2, _CONTEXT - len(after)))
    end = start + len(phrase) + _CONTEXT
    ratio = len(other) / max(len(whole), 1)
    first, last = max(0, int(start * ratio) - _DRIFT), int(end * ratio) + _DRIFT
    inside = range(len(before) - start, len(before) - start + len(phrase))
    return Window((whole[start:end], other[first:last]), inside, first)


def stretch_of(text: str, linked: set[int]) -> Span | None:
    """The stretch of a target that these tokens of it stand for."""
    if not linked:
        return None
    chunks = text.split()
    ends = list(accumulate(map(len, map(tokens_of, chunks))))
    first, last = bisect(ends, min(linked)), bisect(ends, max(linked))
    start = len(text) - len(text.split(maxsplit=first)[-1])
    rest = text.split(maxsplit=last + 1)[last + 1 :]
    cut = cut_up(text[start : len(text) - sum(map(len, rest))])
    phrase, other = Span(0, 1), Span(1, 2)
    token, words = ends[first - 1] if first else 0, []
    for at, piece in enumerate(cut.pieces):
        tokens = range(token, token := token + len(tokens_of(piece)))
        if at in cut.words:
            source = other if linked.isdisjoint(tokens) else phrase
            words.append(Link(source, cut.words[at].shifted(start), 1))
    return Draft(text, tuple(words)).rendering(phrase)

"""From stretches of text to tokens, and back."""

from bisect import bisect
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from assistant.alignment.batches import Pair
from assistant.alignment.tokens import split_words, tokenise, tokens_of
from assistant.model.text import Span

_CONTEXT = 30  # tokens around a phrase
_DRIFT = 8
_FELT = 0.12  # the least pull that makes a word part of a translation on its own
_NEIGHBOURS = 4  # tokens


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


class Pull(NamedTuple):
    """How likely a word of a target is to translate a phrase, and the rest of its sentence."""

    word: Span
    inside: float
    outside: float


def pulls_on(text: str, offset: int, inside: list[float], total: list[float]) -> list[Pull]:
    """The words that a phrase pulls on and their neighbours, given the tokens from `offset` on."""
    drawn = [at for at, chance in enumerate(inside, offset) if chance >= _FELT]
    if not drawn:
        return []
    chunks = text.split()
    ends = list(accumulate(map(len, map(tokens_of, chunks))))
    first, last = bisect(ends, drawn[0] - _NEIGHBOURS), bisect(ends, drawn[-1] + _NEIGHBOURS)
    start = len(text) - len(text.split(maxsplit=first)[-1])
    rest = text.split(maxsplit=last + 1)[last + 1 :]
    cut = cut_up(text[start : len(text) - sum(map(len, rest))])
    token, pulls = (ends[first - 1] if first else 0) - offset, []
    for at, piece in enumerate(cut.pieces):
        own = slice(max(token, 0), max(token := token + len(tokens_of(piece)), 0))
        if at in cut.words and (chances := inside[own]):
            outside = sum(total[own]) - sum(chances)
            word = cut.words[at].shifted(start)
            pulls.append(Pull(word, min(max(chances), 1), min(outside / len(chances), 1)))
    return pulls

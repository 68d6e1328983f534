"""How alike sentences are, from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.process import cdist

from assistant.memory.tokens import code

Scores = NDArray[np.float32]

_ALIKE = 0.5  # of their words, for two that stand in the same place
_ALIKE_ANYWHERE = 0.7
_TELLING_WORDS = 5  # fewer are alike by chance
_ALIKE_BY_LETTERS = 0.65  # for those fewer, as "Colour" and "Color"
_PART = 0.5  # of a sentence's words, found in another that it was split from or joined to
_COMMONEST = 20  # sentences with one pair of words: any more, and it is no lead
_LEADS = 5


def key(text: str) -> str:
    """Spaces and the way accents are encoded make no difference."""
    is_tidy = text.isprintable() and "  " not in text  # as most are, and splitting is slow
    return normalize("NFC", text.strip() if is_tidy else " ".join(text.split()))


def likeness(olds: Sequence[str], news: Sequence[str]) -> Scores:
    """Of each to each, or 0. Sentences that differ only in numbers, case or marks give 1."""
    left, right = list(map(code, olds)), list(map(code, news))
    scores = _ratios(left, right, _ALIKE)
    rows, columns = (
        [index for index, words in enumerate(side) if len(words) < _TELLING_WORDS]
        for side in (left, right)
    )
    if rows and columns:
        at = np.ix_(rows, columns)
        scores[at] = _when_short([olds[i] for i in rows], [news[j] for j in columns], scores[at])
    return scores


def faint_likeness(olds: Sequence[str], news: Sequence[str]) -> Scores:
    """By their letters, and never 0."""
    return _ratios(olds, news, 0) + np.float32(0.01)


def alike_anywhere(olds: Mapping[int, str], news: Mapping[int, str]) -> Iterator[tuple[int, int]]:
    """The likest first. Only those that share rare pairs of words are compared."""
    left, right = (
        {at: words for at, text in side.items() if len(words := code(text)) >= _TELLING_WORDS}
        for side in (olds, news)
    )
    holders = defaultdict(list)
    for i, words in left.items():
        for pair in _word_pairs(words):
            holders[pair].append(i)
    rare = {pair: found for pair, found in holders.items() if len(found) <= _COMMONEST}
    scored = []
    for j, words in right.items():
        leads = Counter([i for pair in _word_pairs(words) for i in rare.get(pair, ())])
        for i, _ in leads.most_common(_LEADS):
            if (score := Indel.normalized_similarity(left[i], words)) >= _ALIKE_ANYWHERE:
                scored.append((-score, i, j))
    return ((i, j) for _, i, j in sorted(scored))


def holds_part(whole: str, without: str, with_it: str) -> bool:
    """Whether `whole` also holds the words that `with_it` has more than `without`."""
    words, fewer, more = code(whole), code(without), code(with_it)
    gained = LCSseq.similarity(words, more) - LCSseq.similarity(words, fewer)
    is_telling = gained > 1 or with_it.replace(without, "").strip() in whole
    return is_telling and gained >= max(_PART * (len(more) - len(fewer)), 1)


def _when_short(olds: list[str], news: list[str], by_words: Scores) -> Scores:
    """A figure is faintly like any other, and like nothing else."""
    scores: Scores = np.maximum(by_words, 0.9 * _ratios(olds, news, _ALIKE_BY_LETTERS))
    left, right = ([not any(map(str.isalpha, text)) for text in side] for side in (olds, news))
    scores[np.logical_or.outer(left, right)] = 0
    scores[np.logical_and.outer(left, right)] = _ALIKE
    return scores


def _word_pairs(words: str) -> dict[str, None]:
    return dict.fromkeys(map(str.__add__, words, words[1:]))


def _ratios(left: Sequence[str], right: Sequence[str], least: float) -> Scores:
    scores = cdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32)
    return np.where(scores >= least, scores, np.float32(0))

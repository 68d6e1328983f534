"""The words of one side that the aligner cannot link to the other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.checks.pair import Pair, Side
from assistant.language.scripts import BY_CHARACTER
from assistant.language.words import is_stop_word
from assistant.model.text import Span

_WORD = re.compile(rf"(?P<character>[{BY_CHARACTER}])|[^\s{BY_CHARACTER}]+")
_MARKS = ",;:.?!，；：。？！،؛؟"
_LINKED = 0.7  # a word less sure than this adds to a gap, and a surer one takes from it
_FUNCTION_WORD, _CHARACTER = 0.3, 0.4  # of a word's weight
_FAINTEST = 0.05
_LONGEST = 2000  # characters; more is a page in one cell


class Gap(NamedTuple):
    span: Span
    stretch: float  # its weight, in words that are quite unlinked
    clause: float  # the weight of the worst clause


def gaps(sides: Sequence[tuple[Pair, bool]]) -> list[Gap | None]:
    """In each pair's source, or else in its target. None where it cannot be aligned."""
    found: list[Gap | None] = [None] * len(sides)
    if not (aligner := sides[0][0].habits.aligner if sides else None):
        return found
    due = {
        index: (list(_WORD.finditer(pair.source.plain)), list(_WORD.finditer(pair.target.plain)))
        for index, (pair, _) in enumerate(sides)
        if max(len(pair.source.plain), len(pair.target.plain)) <= _LONGEST
    }
    texts = [([w[0] for w in source], [w[0] for w in target]) for source, target in due.values()]
    for index, links in zip(due, aligner.link_words(texts, _FAINTEST), strict=True):
        pair, is_source = sides[index]
        words = due[index][not is_source]
        linked = [0.0] * len(words)
        for link in links:
            linked[link.source if is_source else link.target] += link.confidence
        found[index] = _gap(words, linked, pair.source if is_source else pair.target)
    return found


def _gap(words: Sequence[re.Match[str]], linked: Sequence[float], side: Side) -> Gap:
    worst, span, worst_clause = 0.0, Span(0, 0), 0.0
    stretch, start, clause = 0.0, 0, 0.0
    for word, share in zip(words, linked, strict=True):
        weight = (_LINKED - min(share, 1)) * (_CHARACTER if word["character"] else 1)
        if is_stop_word(word[0].strip(_MARKS + '"()'), side.language):
            weight *= _FUNCTION_WORD
        if stretch <= 0:
            stretch, start = 0, word.start()
        stretch, clause = stretch + weight, clause + weight
        if stretch > worst:
            worst, span = stretch, Span(start, word.end())
        if word[0][-1] in _MARKS:
            worst_clause, clause = max(worst_clause, clause), 0
    return Gap(span, worst, max(worst_clause, clause))

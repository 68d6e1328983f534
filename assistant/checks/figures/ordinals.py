"""Ordinals and fractions in words. One may go ("first" is "d'abord"), but not become another."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from assistant.checks.figures.figure import Figure, Weight
from assistant.checks.figures.matching import Mismatch
from assistant.checks.figures.reading import read_figures
from assistant.checks.pair import Pair, Side
from assistant.checks.vocabulary import listed
from assistant.language.wordlists import word_list


def exchanged_ordinals(pair: Pair) -> Iterator[Mismatch]:
    sides = pair.source, pair.target
    if all(any(map(_ordinal_test(side.language), side.vocabulary)) for side in sides):
        ours, theirs = map(_figures, sides)
        yield from map(Mismatch, _lone(ours, theirs), _lone(theirs, ours))


@cache
def _ordinal_test(language: str) -> Callable[[str], bool]:
    endings, hints = word_list("checks.ordinal_endings", language), listed("hints", language)
    return lru_cache(100_000)(lambda word: word.endswith(endings) and bool(hints.get(word)))


def _figures(side: Side) -> list[Figure]:
    """Without the other hints, which are too loose: "trimestre" is no "third"."""
    found, is_ordinal = read_figures(side, has_hints=True), _ordinal_test(side.language)
    return [f for f in found if f.weight or is_ordinal(f.span.of(side.lower))]


def _lone(figures: list[Figure], others: list[Figure]) -> Iterator[Figure]:
    values = {value for f in others if f.weight is not Weight.WORD for value in f.values}
    numbers = [figure.span for figure in figures if figure.weight]  # such as "twenty-first"
    for figure in figures:
        if values.isdisjoint(figure.values) and not any(map(figure.span.overlaps, numbers)):
            yield figure

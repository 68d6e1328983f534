"""Which figures of a source and its translation are the same, and which are left over."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from assistant.checks.figures.figure import Figure, Kind, Weight
from assistant.checks.figures.reading import has_digits, has_figure_words, read_figures
from assistant.checks.figures.rewording import is_converted, is_reworded, without_regrouped
from assistant.checks.pair import BLANK, Pair, Side, blanked
from assistant.language.symbols import find_symbols
from assistant.language.wordlists import word_set

_YEAR = re.compile(r"(?:19|20)\d\d")
_OFTEN_SPELLED = frozenset(map(str, range(21)))
_MOST_COMPARED = 30  # leftovers on a side, each with each


class Mismatch(NamedTuple):
    source: Figure | None
    target: Figure | None

    @property
    def kind(self) -> Kind:
        kinds = {figure.kind for figure in self if figure}
        return next(kind for kind in (Kind.TIME, Kind.DATE, Kind.NUMBER) if kind in kinds)


class Matching(NamedTuple):
    same: list[tuple[Figure, Figure]]
    mismatches: list[Mismatch]


_NOTHING = Matching([], [])


def match_figures(pair: Pair) -> Matching:
    source, target = pair.source, pair.target
    if not (has_digits(source) or has_digits(target) or has_figure_words(source)):
        return _NOTHING
    # Most pairs agree without a look at words such as "a", "first" and "half".
    for has_hints in (False, True):
        ours, theirs = read_figures(source, has_hints), read_figures(target, has_hints)
        same = _take_equal(lost := list(ours), found := list(theirs))
        if not any(figure.weight > Weight.HINT for figure in (*lost, *found)):
            return Matching(same, [])
    if max(len(lost), len(found)) <= 10 * _MOST_COMPARED:
        lost, found = without_regrouped(lost, found)
    for a, b in product(lost[:_MOST_COMPARED], found[:_MOST_COMPARED]):
        if max(a.weight, b.weight) > Weight.HINT and is_reworded(a, b, pair):
            lost, found = [f for f in lost if f is not a], [f for f in found if f is not b]
    for a, b in same[:_MOST_COMPARED]:  # "45 miles (72 km)" may lose one measure, or gain it
        lost = [figure for figure in lost if figure.weight and not is_converted(figure, b, pair)]
        found = [figure for figure in found if not is_converted(a, figure, pair)]
    for figure in lost:
        if figure.code and _is_cut_short(figure.code, pair):
            figure.weight = Weight.FIRM
    lost = _unexcused(lost, source, target)
    found = _unexcused(found, target, source)
    return Matching(same, list(_mismatches(lost, found, _values(ours), _values(theirs))))


def _take_equal(ours: list[Figure], theirs: list[Figure]) -> list[tuple[Figure, Figure]]:
    """Removes them from both lists: the weightiest first, and by their likeliest values first."""
    same: dict[Figure, Figure] = {}
    taken: set[Figure] = set()
    for least, depth in ((Weight.FIRM, 1), (Weight.WORD, None), (Weight.HINT, None)):
        waiting: defaultdict[Hashable, list[Figure]] = defaultdict(list)
        for figure in sorted(theirs, key=lambda f: (f.weight, -f.span.start)):
            for value in figure.values[:depth] if figure.weight >= least else ():
                waiting[value].append(figure)
        for figure in sorted(ours, key=lambda f: -f.weight):
            for value in figure.values[:depth] if figure.weight >= least else ():
                while figure not in same and waiting[value]:
                    other = waiting[value].pop()
                    is_idle = least is Weight.HINT and (figure.code or other.code)
                    if other not in taken and not is_idle:
                        same[figure] = other
                        taken.add(other)
    # A word such as "half" may account for more than one thing.
    ours[:] = [f for f in ours if f not in same or f.weight is Weight.HINT]
    theirs[:] = [f for f in theirs if f not in taken or f.weight is Weight.HINT]
    return list(same.items())


def _unexcused(figures: list[Figure], side: Side, other: Side) -> list[Figure]:
    """Without those that another check speaks for, or that the other language need not write."""
    if not (figures := [figure for figure in figures if figure.weight > Weight.HINT]):
        return []
    unwritten = word_set("checks.unwritten", other.language)
    prose = blanked(side.prose, find_symbols(side.prose))
    if not word_set("checks.cardinals", other.language):  # it may spell what we cannot read
        figures = [figure for figure in figures if figure.digits or figure.kind is not Kind.NUMBER]
        unwritten = _OFTEN_SPELLED
    for figure in figures:
        if figure.digits in unwritten and not figure.is_scaled:
            figure.weight = Weight.WORD
    return [figure for figure in figures if prose[figure.span.start] != BLANK]


def _is_cut_short(code: str, pair: Pair) -> bool:
    """Whether the translation has "HKU" or "COVID-" without the digits, and the source has not."""
    bare = re.compile(rf"(?<!\w){re.escape(code)}(?![\w-]| ?\d)")
    return (
        len(code) > 1
        and bool(bare.search(pair.target.prose))
        and not bare.search(pair.source.prose)
    )


def _values(figures: list[Figure]) -> set[Hashable]:
    return {value for figure in figures for value in figure.values}


def _mismatches(
    lost: list[Figure], found: list[Figure], ours: set[Hashable], theirs: set[Hashable]
) -> Iterator[Mismatch]:
    """A figure that one side merely says more often counts only if the other has a stray too."""
    found = list(found)
    for figure in sorted(lost, key=lambda f: -f.weight):
        is_new = theirs.isdisjoint(figure.values)
        rivals = [
            other
            for other in found[:_MOST_COMPARED]
            if _may_be_mistaken(figure, other, is_new, ours.isdisjoint(other.values))
        ]
        if rivals:
            rival = max(rivals, key=lambda f: (f.weight, f.kind is figure.kind))
            found.remove(rival)
            yield Mismatch(figure, rival)
        elif _is_owed(figure, is_new):
            yield Mismatch(figure, None)
    for figure in found:
        if figure.weight is Weight.FIRM and ours.isdisjoint(figure.values):
            yield Mismatch(None, figure)


def _is_owed(figure: Figure, is_new: bool) -> bool:
    if figure.weight is Weight.FIRM:
        # A year, or the first number of "5 to 5.5", is often said once for twice.
        return is_new or (figure.kind is Kind.NUMBER and not _YEAR.fullmatch(figure.digits))
    value = figure.values[0]
    is_count = isinstance(value, Decimal) and (
        2 < value < 100 or figure.is_scaled
    )  # "two" is "both"
    return is_new and is_count and not figure.digits


def _may_be_mistaken(lost: Figure, found: Figure, is_lost_new: bool, is_found_new: bool) -> bool:
    sorts = {v[0] if isinstance(v, tuple) else "" for v in (lost.values[0], found.values[0])}
    if len(sorts) > 1 and sorts != {"", "time"}:
        return False
    if found.weight is Weight.FIRM and (lost.weight is Weight.FIRM or is_lost_new):
        return True
    if (lost.weight is Weight.FIRM and is_lost_new) or (
        found.weight is Weight.FIRM and is_found_new
    ):
        return True
    if sorts != {""}:  # months or weekdays
        return is_lost_new or is_found_new
    is_alike = bool(lost.digits) == bool(found.digits)
    return is_alike and is_found_new and (is_lost_new or bool(lost.digits))

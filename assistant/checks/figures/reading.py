"""All the figures of one side."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from assistant.checks.figures.calendar import (
    calendar_names,
    find_numeric_dates,
    find_times,
    with_named_dates,
)
from assistant.checks.figures.figure import Figure
from assistant.checks.figures.numbers import find_numbers, is_cardinal
from assistant.checks.pair import Side, blanked

_DIGIT = re.compile(r"\d")
_OTHER_DIGIT = re.compile(r"[^\D0-9]|[٫٬：](?<=\d.)(?=\d)")
_OTHER_SCRIPT = re.compile("[\u0660-\u1fff\uff00-\uffef]")
_SEPARATORS = {"٫": ".", "٬": ",", "：": ":"}


def has_digits(side: Side) -> bool:
    return bool(_DIGIT.search(side.prose))


def has_figure_words(side: Side) -> bool:
    """A number above one, a month or a weekday."""
    words = side.vocabulary if "May" in side.prose else side.vocabulary - {"may"}
    return any(map(_figure_words(side.language), words))


def read_figures(side: Side, has_hints: bool) -> list[Figure]:
    text = side.prose
    if _OTHER_SCRIPT.search(text):
        text = _OTHER_DIGIT.sub(lambda m: _SEPARATORS.get(m[0]) or str(int(m[0])), text)
    figures: list[Figure] = []
    if _DIGIT.search(text):
        for find in (find_numeric_dates, find_times):
            found = list(find(text, side))
            text = blanked(text, list(dict.fromkeys(figure.span for figure in found)))
            figures += found
    in_words = has_hints or has_figure_words(side)
    return figures + with_named_dates(list(find_numbers(text, side, in_words=in_words)), text, side)


@cache
def _figure_words(language: str) -> Callable[[str], bool]:
    names = calendar_names(language)

    @lru_cache(maxsize=100_000)
    def is_figure(word: str) -> bool:
        return is_cardinal(word, language) or bool(names.get(word))

    return is_figure

"""What is usual in a translation as a whole, which no single segment should be blamed for."""

import re
from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.languages import base_language
from assistant.model.document import LanguagePair

if TYPE_CHECKING:
    from assistant.alignment.aligner import Aligner

# Characters for each of English, in professional translations.
_LENGTHS = {"ar": 0.95, "de": 1.17, "en": 1, "es": 1.15, "fr": 1.18}
_DENSE = {"ja": 0.45, "ko": 0.45, "zh": 0.28}  # their own characters, apart from Latin ones
_OTHER_LENGTH = 1.1
_PRIOR_PAIRS = 20  # the weight of those tables against the translation's own lengths
_SHORTEST = 40
_LEAST_MARKS = 5
_HIGH_MARK = re.compile(r"(\s?)[;:!?](?!\S)")
_DECIMAL = re.compile(r"\d([.,])\d\d?(?![\d.,\])])")


class Habits(NamedTuple):
    length_ratio: float = 1  # of `length`, target to source
    closes_up_marks: bool = False  # no space before ; : ! ?, as in the French of the European Union
    has_decimal_commas: bool = (
        False  # the source, whatever its language: so have the Union's tables
    )
    aligner: "Aligner | None" = None
    studied: frozenset[str] = frozenset()  # the sources that alone have taught it


def length(text: str, language: str) -> float:
    """In the characters that English would take."""
    if language not in _DENSE:
        return len(text) / _LENGTHS.get(language, _OTHER_LENGTH)
    latin = len(text.encode("ascii", "ignore"))
    return latin + (len(text) - latin) / _DENSE[language]


def study(pairs: Sequence[tuple[str, str]], languages: LanguagePair) -> Habits:
    source, target = map(base_language, languages)
    lengths = ((length(a, source), length(b, target)) for a, b in pairs if a != b)
    ratios = [b / a for a, b in lengths if a >= _SHORTEST and b]
    spaced = [bool(space) for _, text in pairs for space in _HIGH_MARK.findall(text)]
    decimals = [mark for text, _ in pairs for mark in _DECIMAL.findall(text)]
    return Habits(
        median([*ratios, *[1] * _PRIOR_PAIRS]),
        closes_up_marks=spaced.count(False) >= max(_LEAST_MARKS, len(spaced) / 3),
        has_decimal_commas=decimals.count(",") >= max(_LEAST_MARKS, len(decimals) / 2),
    )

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
_LENGTHS = {"ar": 0.95, "de": 1.17, "es": 1.15, "fr": 1.18, "ja": 0.47, "ko": 0.52, "zh": 0.33}
_LENGTHS |= {"en": 1, "he": 0.8}
_OTHER_LENGTH = 1.1
_PRIOR_PAIRS = 20  # the weight of that table against the translation's own lengths
_SHORTEST = 40
_LEAST_MARKS = 5
_HIGH_MARK = re.compile(r"(\s?)[;:!?](?!\S)")


class Habits(NamedTuple):
    length_ratio: float
    closes_up_marks: bool = False  # no space before ; : ! ?, as in the French of the European Union
    aligner: "Aligner | None" = None


def study(pairs: Sequence[tuple[str, str]], languages: LanguagePair) -> Habits:
    source, target = (_LENGTHS.get(base_language(tag), _OTHER_LENGTH) for tag in languages)
    ratios = [len(b) / len(a) for a, b in pairs if len(a) >= _SHORTEST]
    spaced = [bool(space) for _, text in pairs for space in _HIGH_MARK.findall(text)]
    return Habits(
        median([*ratios, *[target / source] * _PRIOR_PAIRS]),
        closes_up_marks=spaced.count(False) >= max(_LEAST_MARKS, len(spaced) / 3),
    )

"""Why a word is at risk, in a translator's terms: the most telling sign that it shows."""

import math
from collections.abc import Iterator, Sequence

from assistant.difficulty.features.columns import Columns, Floats, matrix
from assistant.language.words import is_stop_word
from assistant.model.question import Reason, Risk

_SIGNS = (
    "terms.missed", "confidence.omitted", "confidence.fragments", "confidence.least", "draft.words",
    "draft.known", "draft.likeness", "word.known", "word.capitals", "word.digits", "word.length",
    "memory.word", "memory.stem", "memory.word as stem", "ambiguity.agreement", "syntax.nouns",
)  # fmt: skip
_UNSURE = math.log(0.6)
_OFTEN_CORRECTED = 0.5  # in log odds


def reasons(columns: Columns, corrections: Floats) -> Iterator[Reason]:
    """`corrections` is how much the user's own history adds to each word's risk."""
    rows = matrix(columns, _SIGNS, len(corrections)).tolist()
    for row, corrected in zip(rows, corrections.tolist(), strict=True):
        yield _reason(dict(zip(_SIGNS, row, strict=True)), corrected)


def worth_showing(
    source: str, risks: Sequence[Risk], threshold: float, language: str
) -> list[Risk]:
    """The difficult words less function words and numbers, which no translator would look up."""
    return [
        risk
        for risk in risks
        if risk.level >= threshold
        and any(map(str.isalpha, word := risk.span.of(source)))
        and not is_stop_word(word, language)
    ]


def _reason(sign: dict[str, float], corrected: float) -> Reason:
    """A sign that is unknown is NaN, and no comparison with it holds."""
    is_plain = sign["word.capitals"] == sign["word.digits"] == 0 and sign["word.length"] > 3
    is_foreign, is_unsure = sign["draft.known"] == 0, sign["confidence.least"] < _UNSURE
    is_rare = sign["confidence.fragments"] == 1 and (is_foreign or is_unsure)
    signs = {
        Reason.TERM: sign["terms.missed"] == 1,
        Reason.OMITTED: sign["confidence.omitted"] == 1 or sign["draft.words"] == 0,
        Reason.COPIED: is_plain and is_foreign and sign["draft.likeness"] == 1,
        Reason.MEMORY: sign["memory.word"] >= 3 and sign["memory.word as stem"] < 0.25,
        Reason.UNKNOWN: is_plain and (is_rare or sign["word.known"] == 0),
        Reason.INCONSISTENT: sign["ambiguity.agreement"] < 0.4,
        Reason.UNSURE: is_unsure,
        Reason.CORRECTED: corrected > _OFTEN_CORRECTED,
        Reason.COMPOUND: sign["syntax.nouns"] >= 3,
        Reason.NEW: sign["memory.stem"] == 0,
    }
    return next((reason for reason, holds in signs.items() if holds), Reason.REWORDED)

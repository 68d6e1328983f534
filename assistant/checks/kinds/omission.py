"""Words of one side that nothing on the other accounts for."""

import re
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from assistant.checks.check import Check, Example, Fault
from assistant.checks.coverage import Gap, gaps
from assistant.checks.habits import length
from assistant.checks.pair import Pair
from assistant.model.text import Span


class _Weights(NamedTuple):
    """From a logistic regression on clauses dropped from the benchmark's development sets."""

    shortfall: float  # how much shorter the other side is than this translation's habit
    pause: float  # it has a comma less
    stretch: float  # the run of words that is least linked
    clause: float  # the same, between two punctuation marks
    enough: float
    reach: float = 0  # the most that the aligner commonly adds: a pair further off is spared it


_UNALIGNED = _Weights(1.25, 0.97, 0, 0, 3.9)
_STUDIED = _Weights(0.84, 0.64, 1.19, 1.29, 4.1, 3.3)
_UNSEEN = _Weights(
    0.8, 0.58, 0.37, 1.28, 4.4, 2.3
)  # the aligner cannot link words that are new to it
_PAUSE = re.compile(r"[,;:](?!\d)|[，；：、،؛]")
_LEAST_SHORTFALL = 0.5
_ADDITION_DISCOUNT = 0.5  # translators explain more often than they cut
_UNEVEN = {"ar": 0.75, "ja": 0.7, "ko": 0.7, "zh": 0.7}  # their lengths follow others' less closely
_LEAST_MISSING = 12  # characters of English
_LEAST_QUOTED, _MOST_QUOTED = 1, 80  # as a weight, and in characters


class _Suspect(NamedTuple):
    pair: Pair
    is_omission: bool  # or else an addition
    shortfall: float
    pauses: int  # 1 if the shorter side has fewer, -1 if it has more


class Omission(Check):
    name, title = "omission", "Likely omissions and additions"
    good = (
        Example(
            "The panel met in Geneva, where it heard the parties and their experts.",
            "Réuni à Genève, le groupe a entendu les parties et leurs experts.",
        ),
        Example(
            "The panel met in Geneva and heard the parties.",
            "专家组在日内瓦开会并听取了各方意见。",
            "en zh",
        ),
        Example("Frequently asked questions", "FAQ"),
    )
    bad = (
        Example(
            "The panel met in Geneva, where it heard the parties and their experts.",
            "Le groupe spécial s’est réuni à Genève.",
        ),
        Example(
            "The panel met in Geneva.",
            "Le groupe spécial s’est réuni à Genève, où il a entendu les parties et leurs experts "
            "avant de rendre son rapport.",
        ),
        Example("Duties rose fast.", "Les droits ont augmenté.", facts={"omitted": [Span(12, 16)]}),
    )

    def faults_in(self, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Fault]]:
        for pair in pairs:
            if pair.omitted:
                words = " … ".join(span.of(pair.source.plain) for span in pair.omitted)
                yield pair, Fault("The draft may leave out “{}”.", (words,), pair.omitted[0])
        suspects = [suspect for pair in pairs if not pair.omitted and (suspect := _suspect(pair))]
        found = gaps([(suspect.pair, suspect.is_omission) for suspect in suspects])
        for suspect, gap in zip(suspects, found, strict=True):
            if _is_likely(suspect, gap):
                yield suspect.pair, _fault(suspect, gap)


def _suspect(pair: Pair) -> _Suspect | None:
    source, target = pair.source, pair.target
    ours = length(source.plain, source.language)
    theirs = length(target.plain, target.language) / pair.habits.length_ratio
    missing, longer = abs(ours - theirs), max(ours, theirs)
    is_label = min(len(source.words), len(target.words)) < 2 and longer < 4 * _LEAST_MISSING
    if missing < _LEAST_MISSING or is_label or source.plain == target.plain:
        return None
    shortfall = 1.09 * missing / sqrt(longer)  # it was fitted on the longer lines of French
    shortfall *= min(_UNEVEN.get(source.language, 1), _UNEVEN.get(target.language, 1))
    shortfall *= 1 if ours > theirs else _ADDITION_DISCOUNT
    if shortfall < _LEAST_SHORTFALL:
        return None
    fewer = len(_PAUSE.findall(source.plain)) - len(_PAUSE.findall(target.plain))
    pauses = max(-1, min(1, fewer if ours > theirs else -fewer))
    suspect, weights = _Suspect(pair, ours > theirs, shortfall, pauses), _weights(pair)
    reach = weights.reach * (1 if suspect.is_omission else _ADDITION_DISCOUNT)
    return suspect if _outward_signs(suspect, weights) + reach > weights.enough else None


def _is_likely(suspect: _Suspect, gap: Gap | None) -> bool:
    if not gap:
        return _outward_signs(suspect, _UNALIGNED) > _UNALIGNED.enough
    weights = _weights(suspect.pair)
    unlinked = weights.stretch * gap.stretch + weights.clause * gap.clause
    unlinked *= 1 if suspect.is_omission else _ADDITION_DISCOUNT
    return _outward_signs(suspect, weights) + unlinked > weights.enough


def _outward_signs(suspect: _Suspect, weights: _Weights) -> float:
    return weights.shortfall * suspect.shortfall + weights.pause * suspect.pauses


def _weights(pair: Pair) -> _Weights:
    return _STUDIED if pair.source.plain in pair.habits.studied else _UNSEEN


def _fault(suspect: _Suspect, gap: Gap | None) -> Fault:
    pair, is_omission, *_ = suspect
    if not gap or gap.stretch < _LEAST_QUOTED:
        if is_omission:
            return Fault("The translation is much shorter than the source.")
        return Fault("The translation is much longer than the source.")
    words = gap.span.of((pair.source if is_omission else pair.target).plain)
    quoted = (words if len(words) <= _MOST_QUOTED else f"{words[:_MOST_QUOTED]}…",)
    if is_omission:
        return Fault("Words may be left out near “{}”.", quoted, gap.span)
    return Fault("Words may be added near “{}”.", quoted, target=gap.span)

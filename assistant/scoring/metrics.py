"""BLEU, chrF and TER by sacrebleu, with its bootstrap intervals and paired test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sacrebleu import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest, estimate_ci

from assistant.language.languages import base_language, uses_spaces
from assistant.model.evaluation import Figure, Metric

_RESAMPLES, _SEED = 1000, 12345  # sacrebleu's own
_CHINESE = ("zh", "yue")


def metrics_for(language: str) -> list[Metric]:
    """TER cannot find the words of Thai and its like."""
    has_words = uses_spaces(language) or base_language(language) in (*_CHINESE, "ja")
    return [Metric.BLEU, Metric.CHRF, *[Metric.TER] * has_words]


def measure(
    metric: Metric, outputs: Sequence[Sequence[str]], references: Sequence[str], language: str
) -> tuple[list[Figure], str]:
    """A figure for each system, tested against the first, and their signature."""
    systems = [(str(index), output) for index, output in enumerate(outputs)]
    test = PairedTest(systems, {metric: _scorer(metric, references, language)}, None, "bs")
    signatures, results = test()
    ((name, signature),) = signatures.items()
    found: list[Any] = results[name]
    first, *others = (Figure(float(r.score), float(r.ci), r.p_value) for r in found)
    # sacrebleu counts only resamples that differ by more, so it finds equal scores significant.
    others = [other._replace(p=1.0) if other.score == first.score else other for other in others]
    return [first, *others], f"{name}|{signature}"


def share(counts: Sequence[tuple[int, int]]) -> Figure:
    """In per cent, from each segment's successes and tries. Segments are what is resampled."""
    table = np.array([pair for pair in counts if pair[1]])
    draws = np.random.default_rng(_SEED).choice(len(table), size=(_RESAMPLES, len(table)))
    sums = table[draws].sum(axis=1)
    _, margin = estimate_ci(100 * sums[:, 0] / sums[:, 1])
    return Figure(float(100 * table[:, 0].sum() / table[:, 1].sum()), float(margin))


def _scorer(metric: Metric, references: Sequence[str], language: str) -> BLEU | CHRF | TER:
    is_unspaced = not uses_spaces(language)
    if metric is Metric.CHRF:
        return CHRF(references=[references])
    if metric is Metric.BLEU:  # the tokeniser for Japanese would need MeCab
        tokeniser = "zh" if base_language(language) in _CHINESE else "char"
        return BLEU(
            tokenize=tokeniser if is_unspaced else "13a", force=True, references=[references]
        )
    return TER(normalized=is_unspaced, asian_support=is_unspaced, references=[references])

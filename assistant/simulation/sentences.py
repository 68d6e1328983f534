"""Pre-translation sentence by sentence, as in Ive et al. 2018: which words are asked, in order."""

import random
from collections.abc import Sequence
from statistics import fmean

from assistant.difficulty.labels import covered, word_labels
from assistant.difficulty.segmentations import Segmentation, units
from assistant.language.words import find_words
from assistant.model.draft import Draft
from assistant.model.simulation import Strategy
from assistant.model.text import Span

STRATEGIES = (
    Strategy.WORDS,
    Strategy.PHRASES,
    Strategy.CHUNKS,
    Strategy.ORACLE,
    Strategy.EASY,
    Strategy.RANDOM,
)

_SEGMENTATIONS = {Strategy.PHRASES: Segmentation.PHRASES, Strategy.CHUNKS: Segmentation.CHUNKS}


def asked(
    strategy: Strategy,
    source: str,
    draft: Draft,
    risks: Sequence[float],
    reference: str,
    language: str,
) -> list[Span]:
    """Only the oracle looks at the reference."""
    words, chance = find_words(source), random.Random(source)
    if strategy is Strategy.ORACLE:
        labels = word_labels(source, draft, reference)
        words = [word for word, is_difficult in zip(words, labels, strict=True) if is_difficult]
    if strategy in (Strategy.ORACLE, Strategy.RANDOM):
        return chance.sample(words, len(words))
    found = units(_SEGMENTATIONS.get(strategy, Segmentation.WORDS), source, draft, language)
    levels = {unit: fmean(risks[index] for index in covered(words, unit)) for unit in found}
    return sorted(found, key=levels.__getitem__, reverse=strategy is not Strategy.EASY)

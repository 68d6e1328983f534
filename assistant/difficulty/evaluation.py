"""Scores for words, for the units of each segmentation, and for the words that matter most."""

import numpy as np

from assistant.difficulty.examples import Labelled
from assistant.difficulty.features.columns import Floats, Numbers, owners_of
from assistant.difficulty.labels import covered
from assistant.difficulty.scores import Labels, Scores
from assistant.difficulty.segmentations import Segmentation, units

CONTENT_WORDS = "content words"


def evaluate(data: Labelled, risks: Floats, threshold: float) -> dict[str, Scores]:
    """A unit is marked as it is labelled: if half of its words are. Its risk is their mean."""
    marked, found = risks >= threshold, {}
    for segmentation in Segmentation:
        owners = unit_numbers(data, segmentation)
        means = np.bincount(owners, risks) / np.bincount(owners)
        found[segmentation.value] = Scores.of(
            by_half(data.labels, owners), means, by_half(marked, owners)
        )
    content = ~np.array([stop for sentence in data.sentences for stop in sentence.is_stop])
    return found | {CONTENT_WORDS: Scores.of(data.labels[content], risks[content], marked[content])}


def unit_numbers(data: Labelled, segmentation: Segmentation) -> Numbers:
    """For each word, the number of its unit."""
    sizes = [
        len(covered(sentence.spans, unit))
        for sentence, example in zip(data.sentences, data.examples, strict=True)
        for unit in units(
            segmentation,
            sentence.text,
            example.draft if example.draft and example.draft.links else sentence.draft,
            sentence.languages.source,
        )
    ]
    return owners_of(sizes)


def by_half(labels: Labels, owners: Numbers) -> Labels:
    return 2 * np.bincount(owners, labels) >= np.bincount(owners)

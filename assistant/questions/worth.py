"""What an answer should save and cost, learned from replays by `packaging/train_worth.py`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from assistant.difficulty.features.columns import Floats
from assistant.difficulty.forest import Forest
from assistant.model.question import Occurrence
from assistant.questions.mentions import key_of
from assistant.questions.phrasebook import Phrase
from assistant_resources import ROOT

MODEL = ROOT / "difficulty" / "worth.npz"
PICK = 2.0  # keys: a digit, then Enter

_HARM = 0.5
_BIAS = 0.05  # what an answer costs where the draft was right; it adds up over a common word


class Estimate(NamedTuple):
    gains: dict[Occurrence, float]  # in word edits; each stands in for its share of the undrafted
    keys: float
    edits: float
    rate: float

    @classmethod
    def of(cls, gains: dict[Occurrence, float], keys: float) -> "Estimate":
        edits = sum(gains.values())
        return cls(gains, keys, edits, edits / keys)


class Rows(NamedTuple):
    occurrences: Floats
    phrases: Floats


def estimate(phrases: Sequence[Phrase], language: str) -> list[Estimate]:
    if not phrases:
        return []
    rows, (gain, cost) = describe(phrases, language), _forests()
    gains = iter(gain.log_odds(rows.occurrences).tolist())
    return [
        Estimate.of(
            _tempered(phrase, {o: next(gains) for o in phrase.evidence}, language), max(keys, PICK)
        )
        for phrase, keys in zip(phrases, cost.log_odds(rows.phrases).tolist(), strict=True)
    ]


def _tempered(
    phrase: Phrase, gains: dict[Occurrence, float], language: str
) -> dict[Occurrence, float]:
    """Where a compound has a word of its own ("milk quota", "quota laitier"), an answer harms."""
    own = {key_of(evidence.rendering, language) for evidence in phrase.telling.values()}
    for occurrence, evidence in phrase.evidence.items():
        if not evidence.is_whole and key_of(evidence.rendering, language) not in own:
            gains[occurrence] = min(gains[occurrence], -_HARM)
    scale = len(phrase.forms) / len(phrase.evidence)
    return {occurrence: (gain - _BIAS) * scale for occurrence, gain in gains.items()}


def describe(phrases: Sequence[Phrase], language: str) -> Rows:
    """A row for each drafted occurrence, and one for each phrase."""
    own, shared = [], []
    for phrase in phrases:
        evidence, count = phrase.evidence.values(), len(phrase.evidence)
        keys = [key_of(found.rendering, language) for found in evidence]
        counts = Counter(filter(None, keys))
        own += [(*e.clues, counts[key] / count) for e, key in zip(evidence, keys, strict=True)]
        usual, whole = max(counts.values(), default=0), sum(e.is_whole for e in evidence)
        shares = (part / count for part in (usual, len(counts), whole, len(phrase.as_verb)))
        shared.append((len(phrase.forms), *shares))
    sizes = np.array([len(phrase.evidence) for phrase in phrases])
    clues = np.array(own, np.float32)
    means = np.add.reduceat(clues, sizes.cumsum() - sizes) / sizes[:, None]
    wholes = np.hstack([shared, means]).astype(np.float32)
    return Rows(np.hstack([clues, wholes.repeat(sizes, axis=0)]), wholes)


@cache
def _forests() -> tuple[Forest, Forest]:
    with np.load(MODEL, allow_pickle=False) as stored:
        gain, cost = (
            Forest(*(stored[f"{n}.{f}"] for f in Forest._fields)) for n in ("gain", "cost")
        )
    return gain, cost

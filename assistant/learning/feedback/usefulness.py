"""The filter: logistic regression, in which each feature's weight runs straight between knots.

One weight a feature would not do: junk is far from the translation, and worsened text too near.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import mode
from typing import Self

import numpy as np
from numpy.typing import NDArray

from assistant.alignment.aligner import Aligner
from assistant.learning.feedback import changes, signs
from assistant.learning.feedback.fluency import Bigrams
from assistant.learning.feedback.signs import Signs
from assistant.learning.linking import Words
from assistant.model.feedback import RATINGS, Feedback, Verdict
from assistant_resources import ROOT

SHIPPED = ROOT / "feedback" / "filter.json"

_VERSION = 1
_KNOTS = 1, 10, 35, 65, 90, 99  # percentiles
_UNTRAINED = dict.fromkeys(("rating", *signs.BACK), (0, 0.25, 0.5, 1))  # only decisions teach them
_FIRMNESS = 3.0  # of the weights against the examples
_LATER_FIRMNESS = 10.0  # and against decisions, which are few
_STEPS = 30

Numbers = NDArray[np.float64]


def describe(
    item: Feedback, aligner: Aligner, bigrams: Bigrams | None, backs: tuple[str, str] | None = None
) -> Signs:
    """`backs`: the translation and the correction, put back into the source's language."""
    ours, theirs = item.languages
    s, t, p = (
        Words(item.source, ours),
        Words(item.translation, theirs),
        Words(item.correction, theirs),
    )
    found = signs.surface(s, t, p) | changes.wording(s, t, p, item.languages)
    found |= changes.meaning(s, t, p, aligner)
    if bigrams:
        found |= bigrams.signs(t, p)
    if backs:
        found |= signs.back(s, Words(backs[0], ours), Words(backs[1], ours))
    if item.rating:
        found["rating"] = RATINGS.index(item.rating) / (len(RATINGS) - 1)
    return {name: round(value, 4) for name, value in found.items()}


@dataclass(frozen=True, slots=True)
class Filter:
    knots: Mapping[str, Sequence[float]]
    weights: Numbers  # at each knot
    typical: Numbers  # the mean of the useful items that it was trained on
    bias: float = 0  # their mean log odds
    threshold: float = 0.5

    @classmethod
    def trained(cls, items: Sequence[Signs], labels: Sequence[bool]) -> Self:
        knots: dict[str, Sequence[float]] = {}
        for name in sorted(set().union(*items)):
            knots[name] = _knots([item[name] for item in items if name in item])
        knots |= _UNTRAINED
        basis, useful = _basis(knots, items), np.array(labels)
        typical = basis[useful].mean(axis=0)
        rows = np.column_stack([basis - typical, np.ones(len(items))])
        *weights, bias = _fit(rows, useful.astype(float), np.zeros(len(items)), _FIRMNESS)
        return cls(knots, np.array(weights), typical, float(bias))

    def taught(self, items: Sequence[Signs], verdicts: Sequence[Verdict]) -> Self:
        """People mostly rule where the filter erred, which alone would teach it to turn round.

        So the items that nobody has met hold it to what it thought of them. Most entries are
        rejected though their item is good: a rejection says more, the more are accepted.
        """
        said = np.array(verdicts)
        if (said == Verdict.NONE).all():
            return self
        rows = self._rows(items)
        odds = rows @ self.weights + self.bias
        labels = _chance(odds)
        accepted, rejected = said == Verdict.ACCEPTED, said == Verdict.REJECTED
        taken = (accepted.sum() + 1) / (accepted.sum() + labels[rejected].sum() + 2)
        labels[rejected] *= (1 - taken) / (1 - taken * labels[rejected])
        labels[accepted | (said == Verdict.USEFUL)], labels[said == Verdict.USELESS] = 1, 0
        return replace(self, weights=self.weights + _fit(rows, labels, odds, _LATER_FIRMNESS))

    def chances(self, items: Sequence[Signs]) -> Numbers:
        return _chance(self._rows(items) @ self.weights + self.bias)

    def save(self, path: Path, credit: str) -> None:
        stored = {"version": _VERSION, "credit": credit, "knots": self.knots}
        for name in ("weights", "typical", "bias", "threshold"):
            stored[name] = np.round(getattr(self, name), 4).tolist()
        path.write_text(json.dumps(stored, ensure_ascii=False) + "\n", encoding="utf-8")

    def _rows(self, items: Sequence[Signs]) -> Numbers:
        return _basis(self.knots, items) - self.typical


@cache
def shipped() -> Filter:
    stored = json.loads(SHIPPED.read_bytes())
    weights, typical = np.array(stored["weights"]), np.array(stored["typical"])
    return Filter(stored["knots"], weights, typical, stored["bias"], stored["threshold"])


def _knots(values: Sequence[float]) -> list[float]:
    """Many features are mostly 0, so the commonest value is set apart."""
    usual = mode(values)
    others = [value for value in values if value != usual] or [usual]
    return sorted({usual, *np.percentile(others, _KNOTS, method="nearest").tolist()})


def _basis(knots: Mapping[str, Sequence[float]], items: Sequence[Signs]) -> Numbers:
    """A value is shared between the two knots beside it. One that is missing counts for nothing."""
    columns = []
    for name, own in knots.items():
        values = np.array([item.get(name, np.nan) for item in items], float)
        columns += [np.interp(values, own, peak) for peak in np.eye(len(own))]
    return np.asarray(np.nan_to_num(np.column_stack(columns)))


def _fit(rows: Numbers, labels: Numbers, odds: Numbers, firmness: float) -> Numbers:
    """The weights to add to those log odds. Newton's method, in steps short enough to be safe."""
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        chances = _chance(odds + rows @ weights)
        slope = rows.T @ (labels - chances) - firmness * weights
        bend = (rows.T * (chances * (1 - chances))) @ rows
        step = np.linalg.solve(bend + firmness * np.eye(len(weights)), slope)
        reach = abs(rows @ step).mean()
        weights += step / max(reach, 1)
        if reach < 1e-3:
            break
    return weights


def _chance(odds: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)

"""Tries a converted model before it counts as installed.

It catches a model that is broken, not one that is weak: each limit is far from what a working
model does, and near to what chance would.
"""

import numpy as np

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint
from assistant.mt.catalogue import Model
from assistant.mt.checkpoints.forcing import alignment_scores, force
from assistant.mt.checkpoints.probes import Probe, probes
from assistant.mt.embedded.engine import EmbeddedEngine
from assistant.mt.embedded.loading import load
from assistant.mt.engine import Request

_LEAST_RECOGNISED = 0.8  # chance is a half
_LEAST_ALIGNED = 0.3  # chance is under a fifth
_DRAFTED = 6


def fault_of(model: Model, languages: LanguagePair) -> str | None:
    lines = probes(languages)
    if fault := _misreading(model, languages, lines):
        return fault
    # Each line's second item is answered with another line's.
    asked = [
        Request(ours.text, (Constraint(ours.items[1], (other.items[1].of(other.text),)),))
        for (ours, _), (_, other) in zip(lines[:_DRAFTED], lines[_DRAFTED:], strict=False)
    ]
    drafts = EmbeddedEngine(model, languages, 1).translate(asked)
    return None if any(best.placements for best, *_ in drafts) else "its drafts obey no answer"


def _misreading(model: Model, languages: LanguagePair, lines: list[Probe]) -> str | None:
    loaded = load(model, languages, 1)
    mismatched = [Probe(lines[at - 1].source, line.target) for at, line in enumerate(lines)]
    right, wrong = (
        np.array([forced.log_probability for forced in force(loaded, each)])
        for each in (lines, mismatched)
    )
    if not np.isfinite(right).all():
        return "its weights give no numbers"
    if np.mean(right > wrong) < _LEAST_RECOGNISED:
        return "it cannot tell a right translation from a wrong one"
    if alignment_scores(loaded, lines) < _LEAST_ALIGNED:
        return "its attention does not show which word it is translating"
    return None

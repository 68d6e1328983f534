"""Whether two texts translate each other. An aligner finds beads in any two, so it cannot say."""

import re
from collections.abc import Sequence
from math import log, log1p, sqrt
from operator import mul

from assistant.language.scripts import UNSPACED
from assistant.model.bead import Bead
from assistant.references.pairing_clues import figures, stems

_SAMPLE = 120  # beads
_UNSPACED = re.compile(f"[{UNSPACED}]")
_NAME = re.compile(r"(?<=\S )[A-ZÀ-Þ]\w{3,}|[A-Z]{3,}")
# A logistic regression on `signs`, from: benchmarks/references.py fit
_WEIGHTS = (0.8, -3.74, -0.34, 1.92, 4.62, -2.26, 2.83, 0.87, -1.2, 3.25, -1.0)


def odds(source: Sequence[str], target: Sequence[str], beads: Sequence[Bead]) -> float:
    """The log odds that they do."""
    return float(sum(map(mul, _WEIGHTS, signs(source, target, beads))))


def signs(source: Sequence[str], target: Sequence[str], beads: Sequence[Bead]) -> list[float]:
    paired = [bead for bead in beads if bead.source and bead.target]
    texts = [
        (" ".join(source[i] for i in bead.source), " ".join(target[j] for j in bead.target))
        for bead in paired[:: len(paired) // _SAMPLE + 1]
    ] or [(" ".join(source[:_SAMPLE]), " ".join(target[:_SAMPLE]))]
    ratios = [log(_length(one) / _length(other)) for one, other in texts]
    usual = sum(ratios) / (len(ratios) + 2)  # a few beads cannot excuse their own ratio
    fit = sum(max(1 - 8 * (ratio - usual) ** 2, -2) for ratio in ratios) / len(ratios)
    simple = sum(len(bead.source) == len(bead.target) == 1 for bead in beads) / len(beads)
    size = log1p(len(texts))
    same_figures = other_figures = same_words = same_names = other_names = 0
    for one, other in texts:
        ours, theirs = set(figures(one)), set(figures(other))
        same_figures += sum(min(len(figure), 3) for figure in ours & theirs)
        other_figures += len(ours ^ theirs)
        ours, theirs = stems(one), stems(other)
        same_words += len(ours & theirs)
        # German capitalises every noun, and another script keeps few names: take the fewer.
        names = min((stems(" ".join(_NAME.findall(side))) for side in (one, other)), key=len)
        same_names += len(names & ours & theirs)
        other_names += len(names - (ours & theirs))
    words = min(sum(len(stems(pair[side])) for pair in texts) for side in (0, 1))
    return [
        1,
        size,
        fit,
        fit * size,
        simple * size,
        abs(usual),
        _balance(same_figures, other_figures),
        _balance(same_names, other_names),
        log1p(same_figures + same_names),
        sqrt(same_words / (words + 5)),
        log1p(words / len(texts)),
    ]


def _balance(same: int, other: int) -> float:
    return log((same + 1) / (other + 1))


def _length(text: str) -> int:
    return len(text) + 2 * len(_UNSPACED.findall(text)) + 10

"""The beads of a lattice's best way, each with how far it can be trusted."""

import numpy as np

from assistant.alignment.counts import Floats
from assistant.alignment.sentences.lattice import Lattice
from assistant.alignment.sentences.side import spread
from assistant.model.bead import Bead

SURE = 0.9  # the least confidence of a bead that is not doubtful

_NEIGHBOURS, _CLOSE = 4, 2  # on each side
_ALLOWANCE = 1  # for the chance in so few scores
_NEGLIGIBLE = 1e-3


def beads_of(lattice: Lattice) -> list[Bead]:
    (shapes, cells), (chances, _) = lattice.best(), lattice.chances()
    counts = lattice.band.rows[-1], lattice.band.columns[-1]
    likely = np.nonzero(chances > _NEGLIGIBLE)
    left_out = []
    for (starts, stops), count in zip(np.split(lattice.edges(*likely).T, 2), counts, strict=True):
        sizes = stops - starts
        paired = np.bincount(spread(starts, sizes), np.repeat(chances[likely], sizes), count)
        left_out.append(np.maximum(1.0 - paired, 0).tolist())
    confidences = chances[shapes, cells] * _translated(lattice.scores[shapes, cells], min(counts))
    return with_gaps(lattice.edges(shapes, cells).tolist(), confidences.tolist(), *left_out)


def with_gaps(
    edges: list[list[int]], confidences: list[float], sources: list[float], targets: list[float]
) -> list[Bead]:
    """`sources` and `targets` are the chances that each sentence has no counterpart."""
    beads, row, column = [], 0, 0
    end = [len(sources), len(sources), len(targets), len(targets)]
    for (top, bottom, left, right), own in zip([*edges, end], [*confidences, 0], strict=True):
        beads += [Bead(range(n, n + 1), range(column, column), sources[n]) for n in range(row, top)]
        beads += [Bead(range(top, top), range(n, n + 1), targets[n]) for n in range(column, left)]
        beads.append(Bead(range(top, bottom), range(left, right), own))
        row, column = bottom, right
    beads.pop()
    is_gap = [False, *(not (bead.source and bead.target) for bead in beads), False]
    return [
        bead._replace(is_doubtful=bead.confidence < SURE or any(is_gap[at : at + 3]))
        for at, bead in enumerate(beads)
    ]


def _translated(scores: Floats, sentences: int) -> Floats:
    """The chance that the text around each bead is a translation at all.

    Unrelated passages have a best way too, which may be sure of itself, but whose beads all score
    little. A short text teaches few words, so less is asked of it.
    """
    enough = min(0.5 + 1.15 * np.log(sentences), 5.8)
    # Where a translated passage meets one that was replaced, its scores must not vouch for that.
    weaker_side = np.minimum(_means(scores, _CLOSE, 0), _means(scores, 0, _CLOSE))
    near = np.maximum(scores, weaker_side) + _ALLOWANCE
    excess = np.minimum(_means(scores, _NEIGHBOURS, _NEIGHBOURS), near) - enough
    chances: Floats = 1 / (1 + np.exp(-(3 * excess + 2).clip(-20, 20)))
    return chances


def _means(scores: Floats, before: int, after: int) -> Floats:
    """Of each score with so many of its neighbours."""
    totals, places = np.r_[0, scores.cumsum(dtype=float)], np.arange(len(scores))
    starts, stops = np.maximum(places - before, 0), np.minimum(places + after + 1, len(scores))
    means: Floats = (totals[stops] - totals[starts]) / (stops - starts)
    return means

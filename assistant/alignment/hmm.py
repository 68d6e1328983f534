"""One direction of alignment: each word is written by a word of the other sentence, or by none.

Arrays run over written word, writing word and sentence, so that each step serves a whole batch.
"""

import numpy as np

from assistant.alignment.counts import Floats, Indexes

REACH = 10  # longer jumps share one weight
_SHARING = np.array([8, *[1] * (2 * REACH - 1), 8], np.float32)  # among about so many
_TENSION = 2


def first_jumps() -> Floats:
    """Weights for jumps from -REACH to REACH, before any is learned: the next word is likeliest."""
    distance = np.abs(np.arange(-REACH, REACH + 1) - 1)
    return np.array(100 / (1 + distance) ** 2, np.float32)


def model_one(emissions: Floats, unwritten: Floats, written: Indexes, writing: Indexes) -> Floats:
    """The probability of each link by IBM model 1, leaning to the diagonal. Given the lengths."""
    steps, states, _ = emissions.shape
    apart = np.abs(_progress(steps, written)[:, None] - _progress(states, writing))
    weights: Floats = emissions * np.exp(-_TENSION * apart)
    weights /= (weights.sum(axis=1) + unwritten * writing.astype(np.float32))[:, None]
    return weights


def forward_backward(
    emissions: Floats, unwritten: Floats, lengths: Indexes, jumps: Floats
) -> tuple[Floats, Floats]:
    """The probability of each link by the HMM, and how often each jump is expected.

    A word that nothing writes leaves the position as it was. Padding is such a word.
    """
    steps, states, size = emissions.shape
    positions = np.arange(states)
    kinds = _kind(positions[:, None] - positions)  # to, from
    jumps = jumps / _SHARING
    moves = jumps[kinds]
    inside = (positions[:, None] < lengths).astype(np.float32)
    normal = 1 / (moves.T @ inside)

    before = np.empty_like(emissions)  # where the walk stands before each step
    links = np.empty_like(emissions)
    scales = np.empty((steps, size), np.float32)
    here = jumps[_kind(positions + 1), None] * inside
    here /= here.sum(axis=0)
    for step in range(steps):
        np.multiply(here, normal, out=before[step])
        np.multiply(moves @ before[step] if step else here, emissions[step], out=links[step])
        here *= unwritten[step]
        here += links[step]
        scales[step] = 1 / here.sum(axis=0)
        here *= scales[step]

    after = jumps[_kind(lengths - positions[:, None])] * inside
    after /= (after * here).sum(axis=0)
    taken = np.zeros_like(moves)
    for step in reversed(range(steps)):
        after *= scales[step]
        links[step] *= after
        arriving = after * emissions[step]
        if step:
            taken += arriving @ before[step].T
        after *= unwritten[step]
        after += (moves.T @ arriving) * normal
    expected = np.bincount(kinds.ravel(), (taken * moves).ravel(), len(jumps))
    return links, expected.astype(np.float32)


def _kind(distances: Indexes) -> Indexes:
    return np.minimum(np.maximum(distances, -REACH), REACH) + REACH


def _progress(positions: int, lengths: Indexes) -> Floats:
    return ((np.arange(positions)[:, None] + 0.5) / lengths).astype(np.float32)

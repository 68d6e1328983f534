"""Which words of two texts translate each other: by their look, by the library's lexicon, and by
what an alignment of the texts themselves teaches.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from assistant.alignment.counts import Floats, Indexes, Keys
from assistant.alignment.sentences.side import Side, running, spread
from assistant.alignment.tokens import LOOK_BITS

# The probability that each pair of a source and a target token is linked where they meet.
Affinities = Callable[[Keys, Keys], Floats]

_SAME_STEM, _SAME_LOOK = 0.7, 0.4  # the chance that a word is rendered by such a twin
_TRUST = 2.0  # what is expected beforehand weighs as much as so many occurrences
_SUREST = 0.9
_WEAKEST = 0.02
_REACH = 10  # tokens from the diagonal of a bead, within which a translation is looked for
_MOST_WORDS = 150_000  # to learn from
_ROUNDS = 3
_UNLINKED = 0.003
_RARE = 6  # occurrences
_STRIDE = 4  # sentences looked up at a time


class Glossary(NamedTuple):
    """For each word, the chance that each word of the other text stands opposite it."""

    of_source: sparse.csr_array  # by source word, target word
    of_target: sparse.csr_array  # by target word, source word


def lookalikes(source: Side, target: Side) -> sparse.csr_array:
    """Numbers, names, cognates and punctuation, by source word and target word."""
    ours, theirs = (side.vocabulary & np.uint64((1 << LOOK_BITS) - 1) for side in (source, target))
    order = theirs.argsort()
    first, last = (theirs[order].searchsorted(ours, edge) for edge in ("left", "right"))
    rows, columns = (
        np.repeat(np.arange(len(ours)), last - first),
        order[spread(first, last - first)],
    )
    chances = np.where(
        source.vocabulary[rows] == target.vocabulary[columns], _SAME_STEM, _SAME_LOOK
    )
    return _table(chances, rows, columns, source, target)


def looked_up(source: Side, target: Side, beads: Indexes, known: Affinities) -> sparse.csr_array:
    """What a lexicon says of the words that stand near each other along these beads."""
    found = []
    for top in range(0, len(source), _STRIDE):
        bottom = min(top + _STRIDE, len(source))
        left = int(np.interp(top, beads[:, 0], beads[:, 2])) - 2
        near = range(max(left, 0), min(left + _STRIDE + 4, len(target)))
        ours = np.unique(source.words_of(range(top, bottom)))[:1000]
        theirs = np.unique(target.words_of(near))[:1000]
        chances = known(source.vocabulary[ours, None], target.vocabulary[theirs])
        rows, columns = np.nonzero(chances > _WEAKEST)
        found.append((chances[rows, columns], ours[rows], theirs[columns]))
    chances, rows, columns = map(np.concatenate, zip(*found, strict=True))
    _, once = np.unique(rows * len(target.vocabulary) + columns, return_index=True)
    return _table(chances[once], rows[once], columns[once], source, target)


def learn(source: Side, target: Side, expected: sparse.csr_array, beads: Indexes) -> Glossary:
    """`beads` are rows of source start and stop, target start and stop. There may be none."""
    beads = beads[:: len(source.words) // _MOST_WORDS + 1]
    ours, theirs, near, far, closeness = _meetings(source, target, beads)
    seen = [
        np.bincount(words, minlength=len(side.vocabulary))
        for words, side in ((ours, source), (theirs, target))
    ]
    width = len(target.vocabulary)
    pairs, which = np.unique(ours[near] * width + theirs[far], return_inverse=True)
    rows, columns = np.divmod(pairs, width)
    prior = expected[rows, columns] if len(pairs) else np.zeros(0)
    met = np.bincount(which, closeness)
    is_kept = ((np.bincount(which) > 1) | (prior > 0))[which]
    near, far, closeness, which = near[is_kept], far[is_kept], closeness[is_kept], which[is_kept]
    scale = np.sqrt((seen[0][rows] + 1.0) * (seen[1][columns] + 1.0))
    strengths = (met / scale) ** 2 + prior
    for _ in range(_ROUNDS):  # words compete for links, in both directions
        pull = strengths[which] * closeness
        rivals = [np.bincount(ends, pull)[ends] + _UNLINKED for ends in (near, far)]
        links = pull * pull / (rivals[0] * rivals[1])
        total = np.bincount(which, links, len(pairs))
        # One meeting is not counted, or a wrong bead would teach the words that then confirm it.
        counts = total - np.bincount(which, links * links, len(pairs)) / (total + 1e-9)
        strengths = (counts + _TRUST * prior) / scale
    is_kept = counts > _WEAKEST
    linked = _table(counts[is_kept], rows[is_kept], columns[is_kept], source, target)
    return Glossary(
        _chances(linked, expected, seen[0], source, target),
        _chances(linked.T, expected.T, seen[1], target, source),
    )


def anchors_of(source: Side, target: Side, glossary: Glossary) -> Indexes:
    """Pairs of sentences, anywhere, that share rare words with each other above all."""
    ours, theirs = (
        side.bags.sign() * np.where(side.counts <= _RARE, side.counts**-0.5, 0)
        for side in (source, target)
    )
    for rare in (ours, theirs):
        rare.eliminate_zeros()
    shared = (ours @ glossary.of_source.multiply(glossary.of_target.T) @ theirs.T).tocoo()
    (rows, columns), scores = shared.coords, shared.data
    best = [shared.max(axis=axis).toarray() for axis in (1, 0)]
    is_best = (scores == best[0][rows]) & (scores == best[1][columns]) & (scores > _WEAKEST)
    return np.stack([rows[is_best], columns[is_best]], axis=1)


def _meetings(
    source: Side, target: Side, beads: Indexes
) -> tuple[Indexes, Indexes, Indexes, Indexes, Floats]:
    """The beads' words on each side; then pairs of places in those, and how close each pair is."""
    (tops, bottoms), (lefts, rights) = source.starts[beads[:, :2].T], target.starts[beads[:, 2:].T]
    heights, widths = bottoms - tops, rights - lefts
    height, width, offset = (np.repeat(x, heights) for x in (heights, widths, running(widths)[:-1]))
    middle = (spread(0 * heights, heights) + 0.5) * width / height
    first = np.maximum(middle - _REACH, 0).astype(np.intp)
    sizes = np.minimum(middle + _REACH, width).astype(np.intp) - first
    near, far = np.repeat(np.arange(len(middle)), sizes), spread(first + offset, sizes)
    closeness = np.exp(-np.abs(far + 0.5 - (middle + offset)[near]) / _REACH * 1.5)
    ours, theirs = source.words[spread(tops, heights)], target.words[spread(lefts, widths)]
    return ours, theirs, near, far, closeness


def _chances(
    linked: sparse.csr_array, expected: sparse.csr_array, seen: Indexes, own: Side, other: Side
) -> sparse.csr_array:
    prior = expected.tocoo(copy=True)
    rows, columns = prior.coords
    prior.data *= np.minimum(other.counts[columns] / own.counts[rows], 1)
    chances = (linked + _TRUST * prior) * (1 / (np.maximum(seen - 1, 0) + _TRUST))[:, None]
    chances = chances * (_SUREST / np.maximum(chances.sum(axis=1), _SUREST))[:, None]
    chances.data[chances.data < _WEAKEST] = 0
    chances.eliminate_zeros()
    return chances.tocsr().astype(np.float32)


def _table(
    values: ArrayLike, rows: Indexes, columns: Indexes, source: Side, target: Side
) -> sparse.csr_array:
    shape = len(source.vocabulary), len(target.vocabulary)
    return sparse.csr_array((values, (rows, columns)), shape)

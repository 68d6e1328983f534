"""How alike the two sides of a bead are in meaning, by the sentence encoder."""

from collections.abc import Iterable

import numpy as np

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences.side import running
from assistant.alignment.sentences.stretches import Stretches, runs

_EDGE = 5  # pieces at each end of a sentence
_MOST_PROBES = 2000  # sentences whose like is sought all over the other text
_PRIOR_PIECES = 100  # so that what a short text's pieces share is still taken for its meaning


class _Encoded:
    """Sums of a text's vectors, less what all of them share: its language and its subject."""

    def __init__(self, sentences: Iterable[Floats]) -> None:
        sums, sizes = [], []
        for pieces in sentences:
            parts = pieces, pieces[:_EDGE], pieces[-_EDGE:]
            sums.append(np.stack([part.sum(axis=0) for part in parts]))
            sizes.append([len(part) for part in parts])
        vectors, counts = np.stack(sums, axis=1), np.array(sizes, np.float32).T
        self.starts = running(counts[0].astype(np.intp))
        mean = vectors[0].sum(axis=0) / np.float32(self.starts[-1] + _PRIOR_PIECES)
        vectors -= counts[..., None] * mean
        self.wholes, self.heads, self.tails = vectors


class Meaning:
    def __init__(self, source: Iterable[Floats], target: Iterable[Floats]) -> None:
        """Each sentence as its pieces' vectors."""
        self._source, self._target = _Encoded(source), _Encoded(target)

    def anchors(self) -> Indexes:
        ours, theirs = _unit(self._source.wholes), _unit(self._target.wholes)
        rows = np.arange(0, len(ours), len(ours) // _MOST_PROBES + 1)
        parts = np.array_split(rows, len(rows) // 100 + 1)
        columns = np.concatenate([(ours[part] @ theirs.T).argmax(axis=1) for part in parts])
        return np.stack([rows, columns], axis=1)

    def signs(self, source: Stretches, target: Stretches) -> dict[str, Floats]:
        ours, theirs = self._source, self._target
        likeness = _cosines(ours.wholes, source, theirs.wholes, target)
        size = source.total(ours.starts) + target.total(theirs.starts)
        return {
            "likeness": likeness,
            "likeness of joins": likeness * (source.sizes + target.sizes - 2),
            "likeness by size": likeness * np.sqrt(size),
            "like heads": _cosines(ours.heads, source.firsts, theirs.heads, target.firsts),
            "like tails": _cosines(ours.tails, source.lasts, theirs.tails, target.lasts),
        }


def _cosines(ours: Floats, source: Stretches, theirs: Floats, target: Stretches) -> Floats:
    (vectors, rows), (others, columns) = _joined(ours, source), _joined(theirs, target)
    cosines: Floats = (vectors @ others.T)[rows, columns]
    return cosines


def _joined(vectors: Floats, of: Stretches) -> tuple[Floats, Indexes]:
    """A vector for each run of sentences, and which of them each bead has."""
    joined = runs(vectors[of.sentences.start : of.sentences.stop], of.longest)
    offsets = running([len(each) for each in joined])
    rows = offsets[of.stops - of.starts - 1] + of.starts - of.sentences.start
    return _unit(np.concatenate(joined)), rows


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return units

"""How well the words on each side of a bead are explained by those on the other."""

import numpy as np
from scipy import sparse

from assistant.alignment.counts import Floats, Indexes
from assistant.alignment.sentences.glossary import Glossary
from assistant.alignment.sentences.side import Side, Words
from assistant.alignment.sentences.stretches import Stretches, runs, summed

_EDGE = 4  # tokens at each end of a bead, which tell most about where it is cut
_LEAST_KNOWN = 0.1  # the chance of finding a word's translation
_COMMON = 0.01  # a word's share of its text
_USUAL_SIZE: Floats = np.array([30], np.float32)  # tokens


class Wording:
    """Log odds that each side translates the other, by IBM model 1.

    A word that finds its translation gains by how rare that is, one that misses it loses by how
    often it is there, and an unknown word counts for nothing.
    """

    def __init__(self, source: Side, target: Side, glossary: Glossary) -> None:
        self._source = _Explainer(source, target, glossary.of_source)
        self._target = _Explainer(target, source, glossary.of_target)

    def signs(self, source: Stretches, target: Stretches) -> dict[str, Floats]:
        ours, theirs = self._source.signs(source, target), self._target.signs(target, source)
        return {name: ours[name] + theirs[name] for name in ours}


class _Explainer:
    def __init__(self, own: Side, other: Side, chances: sparse.csr_array) -> None:
        surprise = (len(other.words) / other.counts).astype(np.float32)
        tables = (chances * surprise).T.tocsr(), 1 - chances.sum(axis=1)
        # Half of all words are unknown, or too common to tell anything.
        is_telling = (tables[1] < 1 - _LEAST_KNOWN) & (own.counts < _COMMON * len(own.words) + 10)
        self._wholes = _Support(own.only(is_telling), other, *tables)
        self._heads = _Support(own.heads(_EDGE), other.heads(_EDGE), *tables)
        self._tails = _Support(own.tails(_EDGE), other.tails(_EDGE), *tables)

    def signs(self, own: Stretches, other: Stretches) -> dict[str, Floats]:
        words, found = self._wholes.odds(own, other, also_undiluted=True)
        (heads,) = self._heads.odds(own.firsts, other.firsts)
        (tails,) = self._tails.odds(own.lasts, other.lasts)
        return {"words": words, "found": found, "heads": heads, "tails": tails}


class _Support:
    """How much each sentence of the other text speaks for each own word."""

    def __init__(
        self, own: Words, other: Words, by_word: sparse.csr_array, unexplained: Floats
    ) -> None:
        self._own, self._unexplained = own, unexplained
        self._table = other.bags @ by_word
        self._sizes = np.diff(other.starts).astype(np.float32)[:, None]
        self._columns = np.zeros(len(unexplained), np.intp)

    def odds(
        self, own: Stretches, other: Stretches, *, also_undiluted: bool = False
    ) -> list[Floats]:
        """The model shares each word's chance among all the other side's words, which is hard on
        long beads. The undiluted odds take every other side to be of one usual length.
        """
        words, opposite = self._own.words_of(own.sentences), other.sentences
        joined = runs(self._dense(opposite, words), other.longest)
        unexplained, edges = self._unexplained[words], own.edges(self._own.starts)
        sizes = runs(self._sizes[opposite.start : opposite.stop], other.longest)
        ways = [sizes, [_USUAL_SIZE] * len(sizes)] if also_undiluted else [sizes]

        def logs(support: Floats, size: Floats) -> Floats:
            odds: Floats = support * np.reciprocal(size)
            odds += unexplained
            np.log(odds, out=odds)
            return odds

        return [summed(map(logs, joined, way), edges, own, other) for way in ways]

    def _dense(self, sentences: range, words: Indexes) -> Floats:
        """As `table[sentences][:, words]`, which takes SciPy several times as long."""
        table, columns = self._table, self._columns
        starts = table.indptr[sentences.start : sentences.stop + 1]
        entries = slice(starts[0], starts[-1])
        columns[words] = np.arange(1, len(words) + 1)  # 0 takes the words that are not wanted
        dense = np.zeros((len(sentences), len(words) + 1), np.float32)
        rows = np.arange(0, dense.size, dense.shape[1]).repeat(starts[1:] - starts[:-1])
        dense.put(rows + columns.take(table.indices[entries]), table.data[entries])
        dense = dense.take(columns[words], axis=1)
        columns[words] = 0
        return dense

"""The beam search, started from typed text and stopped after some words."""

from collections.abc import Iterator, Sequence

import numpy as np

from assistant.mt.embedded.hypothesis import Hypothesis, Sentence
from assistant.mt.embedded.network import BEST_TOKENS, BLOCKED, Floats, Scores
from assistant.mt.embedded.openings import Opener, Opening
from assistant.mt.embedded.reading import Written
from assistant.mt.embedded.search import Beam
from assistant.mt.embedded.tree import Path, Tree
from assistant.mt.embedded.trie import Trie
from assistant.mt.embedded.vocabulary import Kind, Vocabulary

_GUESSED = 6  # tokens computed ahead, in the hope that the model will choose them
_OTHER_WORDS_MARGIN = 9.0


class Onward(Beam):
    def __init__(
        self, sentence: Sentence, vocabulary: Vocabulary, tree: Tree, opener: Opener
    ) -> None:
        super().__init__(sentence, vocabulary)
        self._tree, self._opener = tree, opener
        self._openings: dict[Path, Written] = {}
        self._words: int | None = None
        if sentence.drafts > 1:
            self._margin = _OTHER_WORDS_MARGIN

    def run(
        self, openings: Sequence[Opening], words: int | None, earlier: Path
    ) -> list[tuple[Hypothesis, Written]]:
        """Best first. `earlier` is a continuation of other text, which these may rejoin."""
        self._words, self._openings = words, {o.path: o.written for o in openings}
        near = [o for o in openings if o.score >= openings[0].score - self._margin - 1]
        self.live = [self._hypothesis(opening) for opening in near]
        self._longest += self.live[0].length
        while self.live and words != 0:
            paths = [hypothesis.tokens for hypothesis in self.live]
            if not all(path in self._tree for path in paths):
                guess = _rejoining(paths[0], earlier) if words is None else ()
                forced = (
                    path + _only_way(h.node) for path, h in zip(paths, self.live, strict=True)
                )
                self._tree.extend([*forced, paths[0] + guess])
            self.advance(self._scores(paths))
        return [(h, self._openings[self._opening(h)]) for h in self.results() or self.live]

    def results(self) -> list[Hypothesis]:
        if self._words is None:
            return super().results()
        ranked = sorted(self._ended, key=lambda h: -h.score)
        # A constraint comes before another word for it, but not before its own article.
        if ranked and self._count(ranked[0])[1]:
            ranked.sort(key=lambda h: -h.started.bit_count())
        return ranked

    def _hypothesis(self, opening: Opening) -> Hypothesis:
        hypothesis = Hypothesis(None, self._vocabulary.start)
        for token, sources in zip(opening.path, self._tree.sources(opening.path), strict=True):
            hypothesis.attention = sources
            piece = self._vocabulary.pieces[token]
            is_content = piece.kind is Kind.CONTENT or (piece.joins and hypothesis.in_content)
            hypothesis = Hypothesis(hypothesis, token, score=opening.score, in_content=is_content)
        if opening.written.placements:
            hypothesis.node = Trie(form="", ends_word=True)
        return hypothesis

    def _scores(self, paths: Sequence[Path]) -> Scores:
        scores = self._tree.scores(paths)
        free = scores[:, : len(self._opener.tokens)].copy()
        for row, (hypothesis, path) in enumerate(zip(self.live, paths, strict=True)):
            hypothesis.row = row
            self._limit(hypothesis, self._openings.get(path), free[row])
        count = max(BEST_TOKENS, self._width)
        columns = np.argpartition(-free, count, axis=1)[:, :count]
        order = np.argsort(-np.take_along_axis(free, columns, 1), axis=1)
        columns = np.take_along_axis(columns, order, 1)
        attention = np.zeros((len(paths), len(self._sentence.tokens)), np.float32)
        attention[:, self._sentence.words] = [self._tree.attention(path) for path in paths]
        best = np.take_along_axis(free, columns, 1)
        return Scores(scores, best.tolist(), columns.tolist(), attention)

    def _limit(self, hypothesis: Hypothesis, opening: Written | None, scores: Floats) -> None:
        """A typed space must be kept; and after the last word, any other is the end."""
        if opening and opening.text[-1:].isspace():
            scores[~self._opener.is_spaced] = BLOCKED
        elif self._is_full(hypothesis):
            ends = self._opener.ends_word
            chance = np.log(np.exp(scores[ends]).sum() + 1e-30)
            scores[ends] = BLOCKED
            scores[self._vocabulary.columns[self._vocabulary.end]] = chance

    def _starts(
        self, parent: Hypothesis, masses: list[float], scores: Scores
    ) -> Iterator[Hypothesis]:
        if self._sentence.goals and not self._is_full(parent):
            yield from super()._starts(parent, masses, scores)

    def _is_done(self, ended: Hypothesis) -> bool:
        return self._words is not None or super()._is_done(ended)

    def _is_full(self, hypothesis: Hypothesis) -> bool:
        last = self._vocabulary.pieces[hypothesis.token]
        if self._words is None or last.opens or not last.text.strip():
            return False
        words, content = self._count(hypothesis)
        # Alternatives that were all articles would tell nothing.
        return words >= self._words and bool(content or self._sentence.drafts == 1 or words > 3)

    def _count(self, hypothesis: Hypothesis) -> tuple[int, int]:
        """The words that it has added to or begun, and their content tokens."""
        path = self._opening(hypothesis)
        written, steps = self._openings[path], hypothesis.path()[len(path) :]
        added = "".join(self._vocabulary.pieces[step.token].text for step in steps)
        rest = written.text[written.typed :]
        return len((rest + added).split()), sum(s.in_content for s in steps) + bool(rest)

    def _opening(self, hypothesis: Hypothesis) -> Path:
        tokens = hypothesis.tokens
        return max((path for path in self._openings if tokens[: len(path)] == path), key=len)


def _rejoining(path: Path, earlier: Path) -> Path:
    """What the earlier continuation had after the same last tokens."""
    for size in (3, 2):
        for at in range(size, len(earlier)):
            if earlier[at - size : at] == path[-size:]:
                return earlier[at : at + _GUESSED]
    return ()


def _only_way(node: Trie | None) -> Path:
    tokens = []
    while node and len(node.children) == 1:
        ((token, node),) = node.children.items()
        tokens.append(token)
    return tuple(tokens)

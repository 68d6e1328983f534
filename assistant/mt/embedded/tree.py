"""The decoder's memory of one sentence, kept from key to key."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from assistant.mt.embedded.hypothesis import Sentence
from assistant.mt.embedded.network import FARTHEST, Decoding, Floats, Network
from assistant.mt.engine import Interrupted

Path = tuple[int, ...]  # the tokens after the start mark

_LIKENESS = 10.0  # its weight beside the logarithm of attention


@dataclass(slots=True)
class _Node:
    places: list[int]  # in the cache: those of its ancestors, then its own
    state: Floats
    attention: Floats
    scores: Floats | None = None  # most typed tokens never need theirs


class Tree(Decoding):
    """Nothing is computed twice, and all that is missing is computed in one step.

    A step is bound by reading the weights, so that ten rows cost little more than one.
    """

    def __init__(
        self, network: Network, sentence: Sentence, start: int, is_outdated: Callable[[], bool]
    ) -> None:
        super().__init__(network, [sentence.tokens], [sentence.extras])
        self._start, self._words, self._is_outdated = start, sentence.words, is_outdated
        self._text = sentence.tokens[sentence.words]
        self._nodes: dict[Path, _Node] = {}

    def __contains__(self, path: Path) -> bool:
        return path in self._nodes

    def attention(self, path: Path) -> Floats:
        """On the text's tokens, as the path's successor is chosen."""
        return self._nodes[path].attention[self._words]

    def states(self, path: Path) -> Floats:
        """As each of its tokens is chosen, and then its successor."""
        return np.array([self._nodes[path[:end]].state for end in range(len(path) + 1)])

    def sources(self, path: Path) -> Floats:
        """For each typed token, the text's tokens that it renders, weighed like attention.

        Attention shows what the model was about to write, which may not be what was typed.
        """
        attention = np.array([self.attention(path[:end]) for end in range(len(path))])
        attention = attention.reshape(len(path), len(self._text))
        weights = attention * np.exp(_LIKENESS * self._network.likeness(path, self._text))
        scale = attention.sum(axis=1, keepdims=True) / (weights.sum(axis=1, keepdims=True) + 1e-9)
        return np.asarray(weights * scale, np.float32)

    def scores(self, paths: Iterable[Path]) -> Floats:
        """The log probabilities of what follows each."""
        nodes = [self._nodes[path] for path in paths]
        if new := [node for node in nodes if node.scores is None]:
            states = np.array([node.state for node in new])
            found, *_ = self._scores(np.zeros(len(new), np.int64), states)
            for node, scores in zip(new, found, strict=True):
                node.scores = scores
        return np.array([node.scores for node in nodes])

    def keep(self, paths: Iterable[Path]) -> None:
        """Forgets all but these and their ancestors: attention runs over the whole cache."""
        kept = {path[:end] for path in paths for end in range(len(path) + 1)}
        self._nodes = {path: node for path, node in self._nodes.items() if path in kept}

    def extend(self, paths: Iterable[Path]) -> None:
        missing: set[Path] = set()
        for path in paths:
            lineage = (path[:end] for end in range(len(path), -1, -1))
            missing.update(takewhile(lambda older: older not in self._nodes, lineage))
        if not missing:
            return
        if self._is_outdated():
            raise Interrupted
        places: dict[Path, list[int]] = {}
        for path, place in zip(sorted(missing), self._free(len(missing)), strict=False):
            parent = path[:-1]
            older = (places.get(parent) or self._nodes[parent].places) if path else []
            places[path] = [*older, place]
        states, attention = self._compute(places)
        for path, state, weights in zip(places, states, attention, strict=True):
            self._nodes[path] = _Node(places[path], state, weights)

    def _free(self, count: int) -> list[int]:
        while self._written.shape[1] < len(self._nodes) + count:
            self._grow()
        used = {node.places[-1] for node in self._nodes.values()}
        return [place for place in range(self._written.shape[1]) if place not in used]

    def _compute(self, places: dict[Path, list[int]]) -> list[Floats]:
        """The graph writes every row into the cache first, so a row may descend from another."""
        rows, heads = np.arange(len(places)), np.arange(self._network.shape.heads)
        ages = np.full((1, len(rows), self._written.shape[1]), FARTHEST + 1, np.int64)
        addresses = np.zeros((len(rows), len(heads), 3), np.int64)
        addresses[..., 1] = heads
        for row, lineage in enumerate(places.values()):
            ages[0, row, lineage] = np.minimum(np.arange(len(lineage))[::-1], FARTHEST)
            addresses[row, :, 2] = lineage[-1]
        last = [path[-1] if path else self._start for path in places]
        return self._run(
            words=self._network.words(last, [len(path) for path in places]),
            seats=(rows * len(heads) + heads[:, None])[None],
            rows=heads * len(rows) + rows[:, None],
            nodes=addresses,
            ages=ages,
        )

"""Makes a model write given translations, to see what it thinks of them and where it looks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.mt.checkpoints.probes import Probe
from assistant.mt.embedded.loading import Loaded
from assistant.mt.embedded.network import Decoding, Floats
from assistant.mt.embedded.reading import overlaps
from assistant.mt.embedded.search import MIN_ATTENTION

_HEADS = 4
_NEARLY_AS_GOOD = 0.8  # of the best head's score


class Forced(NamedTuple):
    log_probability: float
    attention: Floats  # by target token, by head if the decoder keeps them apart, by source token


def force(loaded: Loaded, probes: Sequence[Probe]) -> list[Forced]:
    network, vocabulary, prompt = loaded
    texts = [vocabulary.source.encode(probe.source.text) for probe in probes]
    paths = [[vocabulary.start, *vocabulary.encode(probe.target.text)] for probe in probes]
    extras = [vocabulary.beyond_shortlist(path[1:]) for path in paths]
    decoding = Decoding(network, [[*prompt, *t, vocabulary.source.end] for t in texts], extras)
    totals, attention = [0.0] * len(probes), [list[Floats]() for _ in probes]
    before = list(range(len(probes)))
    for step in range(max(map(len, paths)) - 1):
        live = [index for index in before if step + 1 < len(paths[index])]
        scores = decoding.step(live, [*map(before.index, live)], [paths[i][step] for i in live])
        for row, index in enumerate(before := live):
            token = paths[index][step + 1]
            if (column := vocabulary.columns.get(token)) is None:
                column = len(vocabulary.columns) + extras[index].index(token)
            totals[index] += scores.all.item(row, column)
            attention[index].append(
                scores.attention[row, ..., len(prompt) :][..., : len(texts[index])]
            )
    return list(map(Forced, totals, map(np.array, attention)))


def alignment_scores(loaded: Loaded, probes: Sequence[Probe]) -> Floats:
    """By head: its share of attention on the right source item, as the search measures that.

    An item's first token counts as much as all its others, since a constraint starts there.
    """
    shares = []
    for (source, target), forced in zip(probes, force(loaded, probes), strict=True):
        sources = overlaps(source.items, loaded.vocabulary.source.tokenise(source.text).spans)
        targets = overlaps(target.items, loaded.vocabulary.tokenise(target.text).spans)
        weights = forced.attention / np.maximum(
            forced.attention.sum(-1, keepdims=True), MIN_ATTENTION
        )
        for ours, theirs in zip(sources, targets, strict=True):
            if len(on_item := weights[theirs > 0] @ ours):
                shares.append((on_item[0] + on_item.mean(axis=0)) / 2)
    return np.asarray(np.mean(shares, axis=0))


def best_heads(scores: Floats) -> list[int]:
    best = np.argsort(-scores, kind="stable")[:_HEADS]
    return [int(head) for head in best if not scores[head] < _NEARLY_AS_GOOD * scores.max()]

"""Links between the words of sentence pairs, from a lexicon's links between their tokens."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from assistant.alignment.batches import Pair, batched
from assistant.alignment.counts import Floats, Keys
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.stretches import Pull, cut_up, pulls_on, window_on
from assistant.alignment.tokens import tokens_of
from assistant.alignment.training import train
from assistant.model.draft import Draft, Link
from assistant.model.text import Span

_LONGEST = 400  # tokens; time grows with the cube of the length, so longer pairs are cut up
_SURE = 0.55  # over a half: both directions have a part in it
_LIKELY = 0.35  # one direction may be enough, as where two words translate one

Words = Sequence[str]


class IndexLink(NamedTuple):
    source: int
    target: int
    confidence: float


class _Part(NamedTuple):
    row: int
    source_start: int
    target_start: int
    pair: Pair


class Aligner:
    def __init__(self, lexicon: Lexicon, *, is_reversed: bool = False) -> None:
        """`is_reversed`: the source is the lexicon's second language."""
        self._lexicon = lexicon
        self._is_reversed = is_reversed

    def learn(self, pairs: Sequence[tuple[str, str]]) -> None:
        """This changes its lexicon, which must not be a shared one."""
        train(self._lexicon, ((b, a) if self._is_reversed else (a, b) for a, b in pairs))

    def align(self, pairs: Sequence[tuple[str, str]]) -> list[Draft]:
        """Each target as a draft of its source. A word may have several links, or none."""
        cuts = [(cut_up(source), cut_up(target)) for source, target in pairs]
        found = self.link_words([(s.pieces, t.pieces) for s, t in cuts], _LIKELY)
        return [
            Draft(
                text,
                tuple(
                    Link(source.words[i], target.words[j], confidence)
                    for i, j, confidence in links
                    if i in source.words and j in target.words
                ),
            )
            for (_, text), (source, target), links in zip(pairs, cuts, found, strict=True)
        ]

    def pulls(self, phrases: Sequence[tuple[str, Span, str]]) -> list[list[Pull]]:
        """For each source, a span of it and its target: the words that may translate the span.

        Faster than `align`: only the words concerned are looked at.
        """
        windows = [window_on(*phrase) for phrase in phrases]
        masses = [np.zeros((2, len(window.pair[1]))) for window in windows]
        for parts, chances in self._weighed([window.pair for window in windows]):
            totals = chances.sum(axis=0)
            for column, (row, source_start, start, (_, target)) in enumerate(parts):
                phrase, size = windows[row].phrase, len(target)
                own = slice(*(max(edge - source_start, 0) for edge in (phrase.start, phrase.stop)))
                inside = chances[own, :size, column].sum(axis=0)
                masses[row][:, start : start + size] = inside, totals[:size, column]
        return [
            pulls_on(text, window.offset, *mass.tolist())
            for (_, _, text), window, mass in zip(phrases, windows, masses, strict=True)
        ]

    def affinities(self, source: Keys, target: Keys) -> Floats:
        """How surely source tokens and target tokens translate each other, out of context."""
        pair = (target, source) if self._is_reversed else (source, target)
        return self._lexicon.affinities(*pair)

    def link_words(
        self, pairs: Sequence[tuple[Words, Words]], least: float = _SURE
    ) -> list[list[IndexLink]]:
        """Links between word indexes, in the target's order."""
        tokens = [[list(map(tokens_of, words)) for words in pair] for pair in pairs]
        flat = [(list(chain(*source)), list(chain(*target))) for source, target in tokens]
        result = []
        for sides, links in zip(tokens, self._link_tokens(flat, least), strict=True):
            source, target = ([n for n, word in enumerate(s) for _ in word] for s in sides)
            best = {(target[j], source[i]): p for i, j, p in sorted(links, key=lambda x: x[2])}
            result.append([IndexLink(i, j, p) for (j, i), p in sorted(best.items())])
        return result

    def _link_tokens(self, pairs: Sequence[Pair], least: float) -> list[list[IndexLink]]:
        """Links between token indexes that are at least so probable."""
        result: list[list[IndexLink]] = [[] for _ in pairs]
        for parts, chances in self._weighed(pairs):
            strong = chances >= least
            found = zip(np.argwhere(strong).tolist(), chances[strong].tolist(), strict=True)
            for (i, j, column), chance in found:
                row, source_start, target_start, _ = parts[column]
                result[row].append(IndexLink(source_start + i, target_start + j, min(chance, 1)))
        return result

    def _weighed(self, pairs: Sequence[Pair]) -> Iterator[tuple[list[_Part], Floats]]:
        """Each batch, with its links' probabilities by source token, target token and part."""
        parts = [part for row, pair in enumerate(pairs) for part in _parts(row, pair)]
        for batch in batched((b, a) if self._is_reversed else (a, b) for *_, (a, b) in parts):
            chances = self._lexicon.links(batch)
            chances = chances.swapaxes(0, 1) if self._is_reversed else chances
            yield [parts[number] for number in batch.rows.tolist()], chances


def _parts(row: int, pair: Pair) -> Iterator[_Part]:
    """The pair cut in proportion."""
    source, target = pair
    count = max(len(source), len(target)) // _LONGEST + 1
    cuts = [(len(source) * n // count, len(target) * n // count) for n in range(count + 1)]
    for (a, b), (c, d) in pairwise(cuts):
        yield _Part(row, a, b, (source[a:c], target[b:d]))

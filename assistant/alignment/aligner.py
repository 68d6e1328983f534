"""Links between the words of sentence pairs, from a lexicon's links between their tokens."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from assistant.alignment.batches import Pair, batched
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.stretches import Window, cut_up, stretch_of, window_on
from assistant.alignment.tokens import tokens_of
from assistant.model.draft import Draft, Link
from assistant.model.text import Span

_LONGEST = 400  # tokens; time grows with the cube of the length, so longer pairs are cut up
_SURE = 0.55  # over a half: both directions have a part in it
_LIKELY = 0.35  # one direction may be enough, as where two words translate one
_WEAK = 0.2

Words = Sequence[str]


class IndexLink(NamedTuple):
    source: int
    target: int
    confidence: float


class Aligner:
    def __init__(self, lexicon: Lexicon, *, is_reversed: bool = False) -> None:
        """`is_reversed`: the source is the lexicon's second language."""
        self._lexicon = lexicon
        self._is_reversed = is_reversed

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

    def render(self, phrases: Sequence[tuple[str, Span, str]]) -> list[Span | None]:
        """For each source, a span of it and its target: the target's words for that span.

        As by `align`, but faster: only the words concerned are looked at.
        """
        windows = [window_on(*phrase) for phrase in phrases]
        found = self._link_tokens([window.pair for window in windows], _WEAK)
        return [
            stretch_of(text, _linked(window, links))
            for (_, _, text), window, links in zip(phrases, windows, found, strict=True)
        ]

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
        parts = [(row, *part) for row, pair in enumerate(pairs) for part in _parts(pair)]
        result: list[list[IndexLink]] = [[] for _ in pairs]
        for batch in batched((b, a) if self._is_reversed else (a, b) for *_, (a, b) in parts):
            chances = self._lexicon.links(batch)
            chances = chances.swapaxes(0, 1) if self._is_reversed else chances
            strong, numbers = chances >= least, batch.rows.tolist()
            found = zip(np.argwhere(strong).tolist(), chances[strong].tolist(), strict=True)
            for (i, j, column), chance in found:
                row, source_start, target_start, _ = parts[numbers[column]]
                result[row].append(IndexLink(source_start + i, target_start + j, min(chance, 1)))
        return result


def _parts(pair: Pair) -> Iterator[tuple[int, int, Pair]]:
    """The pair cut in proportion, with where each part starts."""
    source, target = pair
    count = max(len(source), len(target)) // _LONGEST + 1
    cuts = [(len(source) * n // count, len(target) * n // count) for n in range(count + 1)]
    for (a, b), (c, d) in pairwise(cuts):
        yield a, b, (source[a:c], target[b:d])


def _linked(window: Window, links: list[IndexLink]) -> set[int]:
    """The target's tokens for the phrase. Weak links extend a translation, but make none."""
    own = [link for link in links if link.source in window.phrase]
    is_found = any(link.confidence >= _LIKELY for link in own)
    return {window.offset + link.target for link in own if is_found}

"""The words of a sentence's translation that render a stretch of it.

The stretch of the target that gains most wins: links from the passage count for it, links from
the rest of the sentence against, and so much more counts if its ends look like the passage's.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from assistant.alignment.stretches import cut_up
from assistant.language.words import find_words, is_determiner, is_stop_word
from assistant.memory.index import Progress
from assistant.memory.index_part import Array
from assistant.memory.lexicons import WordAligner, is_usable, learn
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint
from assistant.model.errors import InputError
from assistant.model.text import Span
from assistant.references.lifting.changes import negations
from assistant.references.lifting.marks import with_marks
from assistant.store.concordance import Bitext
from assistant.store.library import Library

# All in links of content words.
_FAINTEST = 0.04
_GLUE = 0.8  # a link of a function word, or of punctuation
_OUTER, _STOP, _PAUSE = 1.0, 0.5, 0.6  # both ends are their sentence's, at a stop, or at any mark
# These are from a log-linear model, fitted to the development half of the Hansards word links.
_END = 0.4  # the two first or last words are linked, or the two just outside
_ARTICLE = 0.38  # both are one or neither is
_ARTICLE_BEFORE, _ARTICLE_AFTER = 0.56, 0.21  # the same, of the words just outside
_BARE_START, _BARE_END = 0.15, 0.36  # both are function words, or neither is
_OWN_ARTICLE = 0.65  # the translation of a bare noun opens with one
_MOST_LEAKED = 1.0  # across the ends of a stretch that is sure
_LEAST_LEAD = 0.8  # over the next best
_LEAST_LINKED = 0.45  # of the passage's words
# An aligner that has learned from fewer units is as sure of its guesses as of what it knows. It is
# then trusted only where the punctuation of both sentences agrees with it, or its lead is wide.
_LEAST_TAUGHT = 1500
_UNTAUGHT_LEAD = 1.4
_LONGEST = 1000  # words of both sentences; the cost grows with their product

_STOPS = re.compile(r"[.!?;:]\W*\s|[。！？；：]")


class Cutting(NamedTuple):
    span: Span
    is_sure: bool


class Cutter:
    def __init__(self, languages: LanguagePair, progress: Progress) -> None:
        """Its word aligner first learns from the library, unless it knows most of that."""
        self._languages = languages
        with Library.open() as library:
            if not is_usable(library, languages):
                with suppress(InputError):  # a folder that cannot be written still has sentences
                    learn(library, languages, progress)
            self._aligner = WordAligner(library, languages)
            self._is_taught = Bitext(library, languages).size >= _LEAST_TAUGHT

    def cut(self, source: str, span: Span, target: str) -> Cutting:
        languages = self._languages
        ours, theirs = _Sentence(source, languages.source), _Sentence(target, languages.target)
        own = [at for at, word in ours.words.items() if word.overlaps(span)]
        if not own or not theirs.words or len(ours.words) + len(theirs.words) > _LONGEST:
            return Cutting(Span(0, len(target)), False)
        links = np.zeros((len(ours.pieces), len(theirs.pieces)))
        for i, j, chance in self._aligner.link_words([(ours.pieces, theirs.pieces)], _FAINTEST)[0]:
            links[i, j] = chance
        links *= np.minimum.outer(ours.weights, theirs.weights)
        inside, total = links[own[0] : own[-1] + 1].sum(axis=0), links.sum(axis=0)
        scores = _scores(ours, own, theirs, links)
        first, last = np.unravel_index(scores.argmax(), scores.shape)
        lead = scores.max() - np.sort(scores, axis=None)[-2:][0]
        start, end = 2 * int(first) + 1, 2 * int(last) + 1  # among the pieces
        kept = inside[start : end + 1].sum()
        leaked = inside.sum() + total[start : end + 1].sum() - 2 * kept
        found = with_marks(target, Span(theirs.words[start].start, theirs.words[end].end))
        is_clear = leaked <= _MOST_LEAKED and lead >= _LEAST_LEAD
        is_known = kept >= _LEAST_LINKED * ours.weights[own].sum()
        if not self._is_taught and lead < _UNTAUGHT_LEAD:
            is_known &= bool(ours.anchors(own[0], own[-1]) & theirs.anchors(start, end))
        agrees = _agree(span.of(source), found.of(target), languages)
        return Cutting(found, bool(is_clear and is_known and agrees))

    def remainders(self, text: str, whole: Constraint, taken: Sequence[Span]) -> list[Constraint]:
        """What is left of a quotation between the words that are taken, where that is sure."""
        if not any(map(whole.span.overlaps, taken)):
            return [whole]
        words, (translation,), found = whole.span.of(text), whole.targets, []
        every = (word.shifted(whole.span.start) for word in find_words(words))
        for is_taken, own in groupby(every, lambda word: any(map(word.overlaps, taken))):
            span = Span((run := list(own))[0].start, run[-1].end)
            if not is_taken:
                span = with_marks(text, span)
                part = self.cut(words, span.shifted(-whole.span.start), translation)
                found += [
                    replace(whole, span=span, targets=(part.span.of(translation),))
                ] * part.is_sure
        return found


class _Sentence:
    """Its pieces are what stands between words, and words, by turns."""

    def __init__(self, text: str, language: str) -> None:
        self.pieces, self.words = cut_up(text)
        words, gaps = self.pieces[1::2], self.pieces[::2]
        self.is_bare = np.array([is_stop_word(word, language) for word in words], bool)
        self.is_article = np.array([is_determiner(word, language) for word in words], bool)
        self.follows_article = np.append(False, self.is_article[:-1])
        self.precedes_article = np.append(self.is_article[1:], False)
        self.weights = np.full(len(self.pieces), _GLUE)
        self.weights[1::2][~self.is_bare] = 1
        # For each gap, whether it is outer, a stop and a pause.
        self.gaps = np.array([(0, bool(_STOPS.search(g)), bool(g.strip(" %\u00a0"))) for g in gaps])
        self.gaps[[0, -1]] = 1

    def anchors(self, first: int, last: int) -> set[tuple[int, ...]]:
        """Between which stops these pieces lie, and between which pauses, where they do."""
        edges = [first // 2, last // 2 + 1]
        counts = self.gaps.cumsum(axis=0)[edges]
        return {(kind, *counts[:, kind]) for kind in (1, 2) if self.gaps[edges, kind].all()}


def _scores(ours: _Sentence, own: list[int], theirs: _Sentence, links: Array) -> Array:
    """Of each stretch of the target, by its first word and its last."""
    first, last = own[0] // 2, own[-1] // 2
    gains = (2 * links[own[0] : own[-1] + 1].sum(axis=0) - links.sum(axis=0)).cumsum()
    words = np.pad(links[1::2, 1::2], 1)  # between words alone, numbered from 1
    opening = theirs.gaps[:-1] @ (ours.gaps[first] * (_OUTER, _STOP, _PAUSE)) - gains[:-1:2]
    opening += _END * (words[first + 1, 1:-1] + words[first, :-2])
    opening += _ARTICLE * (theirs.is_article == ours.is_article[first])
    opening += _ARTICLE_BEFORE * (theirs.follows_article == ours.follows_article[first])
    opening += _BARE_START * (theirs.is_bare == ours.is_bare[first])
    opening += _OWN_ARTICLE * theirs.is_article * (not ours.is_bare[first])
    closing = theirs.gaps[1:] @ (ours.gaps[last + 1] * (_OUTER, _STOP, _PAUSE)) + gains[1::2]
    closing += _END * (words[last + 1, 1:-1] + words[last + 2, 2:])
    closing += _ARTICLE * (theirs.is_article == ours.is_article[last])
    closing += _ARTICLE_AFTER * (theirs.precedes_article == ours.precedes_article[last])
    closing += _BARE_END * (theirs.is_bare == ours.is_bare[last])
    scores: Array = np.add.outer(opening, closing)
    scores[np.tril_indices(len(scores), -1)] = -np.inf
    return scores


def _agree(source: str, target: str, languages: LanguagePair) -> bool:
    """Whatever the links say, neither may have a figure or a negation that the other lacks."""
    digits = [sorted(int(c) for c in text if c.isdecimal()) for text in (source, target)]
    negated = bool(negations(source, languages.source)), bool(negations(target, languages.target))
    return digits[0] == digits[1] and negated[0] == negated[1]

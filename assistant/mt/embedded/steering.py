"""Moves the model's next token towards what a person wrote in a like place.

A few entries of the examples are chosen at each step, by the source words under attention and by
the tokens just written. A small network gives each a mass, which is added to the model's
probability of its token. The user's language model then scales the sums.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from assistant.mt.embedded.network import BEST_TOKENS, Floats, Scores
from assistant.mt.embedded.precedents import CORRECTED, JOINS, OWN, Entries, Integers
from assistant.mt.embedded.style import Style
from assistant.mt.embedded.trail import Trail
from assistant.mt.embedded.vocabulary import Kind, Vocabulary
from assistant.mt.guiding import Weights
from assistant_resources import ROOT

WEIGHTS = ROOT / "steering.json"  # trained by benchmarks/adaptation_weights.py
FLOOR = -20.0  # of log probabilities
_SURE = -0.4  # a log probability
_FAINT, _FAINT_CORRECTION = 1.2, 0.4  # merits
_FINISHING = 2.5  # the lead of a token that goes on with a word of its example
_RIVALS = 4
_CLOSE = 3.0  # in log probability; a step with no runner-up so near teaches nothing

Options = tuple[list[float], list[int]]  # log probabilities, the best first, and their columns


class Contest(NamedTuple):
    """The best tokens of one step, after the best draft so far."""

    context: tuple[int, ...]
    tokens: list[int]
    scores: list[float]
    slopes: list[list[float]]


class Judge(NamedTuple):
    hidden: Floats
    bias: Floats
    output: Floats
    style: Floats

    def masses(self, features: Floats) -> Floats:
        """Their logarithms."""
        hidden = features @ self.hidden
        hidden += self.bias
        return np.asarray(np.maximum(hidden, 0, out=hidden) @ self.output)


@cache
def shipped_judge() -> Judge:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Judge(*(np.array(stored[name], np.float32) for name in Judge._fields))


def described(features: list[Floats], chances: Floats, best: Floats, style: Floats) -> Floats:
    """With what the model and the language model make of each entry's token."""
    model = np.empty((*chances.shape, 3), np.float32)
    model[..., 0], model[..., 1], model[..., 2] = chances, np.exp(chances), np.exp(best)[:, None]
    return np.concatenate([*features, model, style], axis=2, dtype=np.float32)


class Steering:
    """Of one search for one sentence."""

    def __init__(
        self,
        entries: Entries,
        style: Style,
        weights: Weights,
        contests: list[Contest],
        vocabulary: Vocabulary,
        held: set[int],
        extras: Sequence[int],
    ) -> None:
        """It adds to `contests`. The model is not talked out of a token that is `held`.
        `extras` are the sentence's own tokens beyond the shortlist."""
        self._entries, self._held, self._pieces = entries, held, vocabulary.pieces
        self.barred = entries.barred
        self._loans = [(vocabulary.start, False)]  # by row: the model's token, and what led to it
        self._trail, self._style, self._contests = Trail(entries), style, contests
        self._judge, self._style_weight = shipped_judge(), np.exp(np.float32(weights.style))
        own = entries.traits[:, OWN]
        self._kinds = np.stack([own, 1 - own, entries.traits[:, CORRECTED]], axis=1)
        self._weights = np.array(weights[:3], np.float32)
        columns, offered = vocabulary.columns, entries.tokens[entries.bars == 0].tolist()
        self.extras = sorted({*extras, *(token for token in offered if token not in columns)})
        added = {token: column for column, token in enumerate(self.extras, len(columns))}
        self._listed = listed(vocabulary, self.extras)
        tokens = entries.tokens.tolist()
        self._columns = np.array([columns.get(token) or added.get(token, 0) for token in tokens])

    def options(
        self,
        scores: Scores,
        first: int,
        parents: list[int],
        contexts: list[tuple[int, ...]],
        attention: Floats,
    ) -> list[Options]:
        """For the rows from `first` on, each with its last two tokens. A parent counts from the
        first row of the step before. Nothing where the model's own stand."""
        own, rows = slice(first, first + len(parents)), np.arange(len(parents))[:, None]
        recent, states = np.array(contexts), None if scores.states is None else scores.states[own]
        merits = self._trail.advance(parents, recent[:, 1], attention, states)
        lent = self._follow_loans(scores.best_columns[own], parents, contexts)
        settled = (self._is_settled(scores, row, each) for row, each in enumerate(merits, first))
        if not any(lent) and all(settled):
            return []
        chosen, bars, likenesses = self._trail.closest()
        count = chosen.shape[1]
        columns = np.hstack([self._columns[chosen], scores.best_columns[own]])
        chances = np.maximum(scores.all[rows + first, columns], FLOOR)
        style = self._style.features(recent, self._listed[columns])
        features = described(likenesses, chances[:, :count], chances[:, count], style[:, :count])
        kinds = self._kinds[chosen]
        kinds[..., 2] *= self._trail.attended(chosen)  # a correction leads only in its own place
        leads = kinds @ self._weights + bars
        if any(lent):
            leads += _FINISHING * self._entries.traits[chosen, JOINS] * np.c_[lent]
        masses = np.exp(np.minimum(self._judge.masses(features) + leads, -FLOOR))
        same = columns[:, :, None] == columns[:, None]
        is_first = same.argmax(axis=2) == np.arange(columns.shape[1])
        modelled, habits = np.exp(chances), style @ self._judge.style * self._style_weight
        sums = modelled + (same[:, :, :count] @ masses[:, :, None])[:, :, 0]
        steered = sums * np.exp(habits) * is_first
        totals = 1 + (steered - modelled * is_first).sum(axis=1, keepdims=True)
        best = (-steered).argsort(axis=1)[:, :BEST_TOKENS]
        found = np.log(steered[rows, best] / totals + 1e-30).tolist()
        options = list(zip(found, columns[rows, best].tolist(), strict=True))
        if found[0][0] - found[0][1] < _CLOSE:
            top = best[0, :_RIVALS]
            shares = (same[0, top, :count] * masses[0]) @ kinds[0]
            slopes = np.column_stack([shares / sums[0, top, None], habits[0, top]]).tolist()
            tokens = self._listed[columns[0, top]].tolist()
            self._contests.append(Contest(contexts[0], tokens, found[0][:_RIVALS], slopes))
        return [self._kept(scores, row, each) for row, each in enumerate(options, first)]

    def _follow_loans(
        self, best_columns: list[list[int]], parents: list[int], contexts: list[tuple[int, ...]]
    ) -> list[bool]:
        """Whether each row is within a word that the model would not have begun. Left to itself,
        it would end that as some other word."""
        lent = []
        for parent, (_, written) in zip(parents, contexts, strict=True):
            (wanted, was_lent), piece = self._loans[parent], self._pieces[written]
            is_begun = written != wanted and piece.kind is Kind.CONTENT
            lent.append(is_begun or (was_lent and piece.joins))
        self._loans = [
            (self._listed[c[0]], each) for c, each in zip(best_columns, lent, strict=True)
        ]
        return lent

    def _is_settled(self, scores: Scores, row: int, merits: Floats) -> bool:
        """Whether the model is sure, and no entry has much against it. Most steps are so."""
        closest, wanted = merits.argmax(), self._listed[scores.best_columns[row][0]]
        faint = _FAINT_CORRECTION if self._entries.traits[closest, CORRECTED] else _FAINT
        is_unopposed = self._entries.tokens[closest] == wanted or merits[closest] < faint
        return scores.best[row][0] > _SURE and bool(is_unopposed)

    def _kept(self, scores: Scores, row: int, steered: Options) -> Options:
        """Numbers are the model's business alone."""
        columns = scores.best_columns[row]
        wanted, instead = self._listed[[columns[0], steered[1][0]]].tolist()
        is_number = any(map(str.isdigit, self._pieces[wanted].text + self._pieces[instead].text))
        is_kept = wanted != instead and (is_number or wanted in self._held)
        return (scores.best[row], columns) if is_kept else steered


def listed(vocabulary: Vocabulary, extras: Sequence[int]) -> Integers:
    """The token of each column of a sentence's scores."""
    return np.append(_shortlist(vocabulary), np.array(extras, int))


@lru_cache(maxsize=4)
def _shortlist(vocabulary: Vocabulary) -> Integers:
    return np.array(vocabulary.shortlist)

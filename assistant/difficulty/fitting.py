"""Training a classifier. Only this imports scikit-learn, which takes seconds."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from assistant.difficulty.classifier import Classifier, probability
from assistant.difficulty.examples import FOLDS, Example, Labelled
from assistant.difficulty.features.columns import Columns, Floats, group_of, matrix
from assistant.difficulty.features.history import History, Lookup
from assistant.difficulty.forest import DEPTH, Forest
from assistant.difficulty.scores import Labels, Scores, best_threshold
from assistant.difficulty.sentence import Sentence
from assistant.difficulty.witnesses import STEM, key_of

_OPTIONAL = ("memory", "opinion")  # groups that a user may lack
_MOST_MASKED = 100_000  # words that are learned a second time without those
_PLENTY = 120_000  # words; beyond that, a fifth more is not worth growing the forest again
_LEAST_WEIGHT = 0.03
_LEAST_RENDERINGS = 5
_NOTHING = Lookup(np.zeros(0, np.uint32), np.zeros(0, np.float16))


class Fit(NamedTuple):
    classifier: Classifier
    own: Scores  # on the words that were held out
    base: Scores | None
    is_better: bool  # than its base, by more than chance


def booster(words: int) -> Any:
    return HistGradientBoostingClassifier(
        learning_rate=0.05,
        max_iter=min(50 + words // 500, 300),
        max_leaf_nodes=min(6 + words // 4000, 40),
        max_depth=DEPTH,
        min_samples_leaf=min(10 + words // 1000, 80),
        l2_regularization=10,
        max_features=0.2,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )


def can_fit(data: Labelled) -> bool:
    """Each part of the data needs both easy and difficult words."""
    parts = [data.labels[data.folds == fold] for fold in range(FOLDS)]
    halves = [data.labels[(data.folds == 0) & half] for half in _halves(data)]
    return all(0 < part.sum() < len(part) for part in (*parts, *halves))


def fit(data: Labelled, base: Classifier | None = None, without: Collection[str] = ()) -> Fit:
    """A trial forest is calibrated and judged on one fold. The history learns from them all."""
    history, columns = with_history(data, remembers="history" not in without)
    held, labels, size = data.folds == 0, data.labels, len(data.labels)
    names = [
        name
        for name in sorted(columns)
        if group_of(name) not in without and not np.isnan(columns[name][~held]).all()
    ]
    rows = matrix(columns, names, size)
    trial = _grown(rows[~held], labels[~held], names)
    own = np.zeros(size)
    own[held] = trial.log_odds(rows[held])
    odds = np.column_stack([own, base.log_odds(data.columns, data.traits) if base else 0 * own])
    risks = np.zeros(size)
    for half in _halves(data):  # so that the blend, too, is judged on what it has not seen
        blend = _blend(odds[held & ~half], labels[held & ~half])
        risks[half] = probability(odds[half] @ blend[:2] + blend[2])
    risks, truth = risks[held], labels[held]
    threshold = best_threshold(truth, risks)
    forest = trial if size > _PLENTY else _grown(rows, labels, names)
    blend = _blend(odds[held], truth)
    classifier = Classifier(names, forest, history, blend, threshold, base, data.lexicon)
    scores = Scores.of(truth, risks, risks >= threshold)
    if not base:
        return Fit(classifier, scores, None, True)
    usual = probability(odds[held, 1])
    gains = np.square(usual - truth) - np.square(risks - truth)
    by_sentence = np.bincount(data.traits.owners[held], gains)
    is_better = bool(by_sentence.sum() > 2 * np.linalg.norm(by_sentence))  # two standard errors
    return Fit(classifier, scores, Scores.of(truth, usual, usual >= base.threshold), is_better)


def with_history(data: Labelled, *, remembers: bool = True) -> tuple[History, Columns]:
    """Each fold is scored by what the others taught, as a new document will be."""
    traits, is_open, labels = data.traits, data.is_open, data.labels
    keys, counts = np.unique(traits.keys[is_open[traits.words]], return_counts=True)
    keys = keys[counts > 1]
    taught = [is_open & (data.folds != fold) for fold in range(FOLDS)]
    if not (remembers and len(keys) and all(0 < labels[t].sum() < t.sum() for t in taught)):
        return History(_NOTHING, _NOTHING), data.columns
    places = Lookup(keys, np.arange(len(keys), dtype=float)).get(traits.keys, -1).astype(np.int32)
    cells = (traits.words[places >= 0].astype(np.int32), places[places >= 0])
    bags = csr_matrix((np.ones(len(cells[0])), cells), (len(labels), len(keys)))
    scores, weights = np.zeros(len(labels)), np.zeros(len(keys))
    for fold, rows in enumerate(taught):
        linear = LogisticRegression(C=0.1, solver="liblinear", dual=True, tol=0.1, random_state=0)
        found = linear.fit(bags[rows], labels[rows]).coef_[0]
        scores[data.folds == fold] = bags[data.folds == fold] @ found
        weights += found / FOLDS
    kept = np.abs(weights) >= _LEAST_WEIGHT
    history = History(
        Lookup(keys[kept], weights[kept].astype(np.float16)),
        _ambiguity(data.examples, data.sentences),
    )
    return history, data.columns | history.columns(traits, scores)


def _ambiguity(examples: Sequence[Example], sentences: Sequence[Sentence]) -> Lookup:
    renderings: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for example, sentence in zip(examples, sentences, strict=True):
        if not example.is_confidential:
            if not sentence.draft_words:
                sentence = Sentence(sentence.text, sentence.languages, example.draft)
            for word, head in zip(sentence.words, sentence.head_words, strict=True):
                if head:
                    renderings[key_of(word)][head[:STEM]] += 1
    entropies = {
        key: -sum(count / total * math.log(count / total) for count in counts.values())
        for key, counts in sorted(renderings.items())
        if (total := counts.total()) >= _LEAST_RENDERINGS
    }
    return Lookup(np.array([*entropies], np.uint32), np.array([*entropies.values()], np.float16))


def _grown(rows: Floats, labels: Labels, names: Sequence[str]) -> Forest:
    optional = np.array([group_of(name) in _OPTIONAL for name in names])
    having = np.flatnonzero(~np.isnan(rows[:, optional]).all(axis=1))
    lacking = len(rows) - len(having)
    again = np.random.default_rng(0).permutation(having)[
        : max(min(len(having), _MOST_MASKED) - lacking, 0)
    ]
    masked = np.where(optional, np.float32(np.nan), rows[again])
    boosted = booster(len(rows))
    with threadpool_limits(1):  # the other cores are the translator's
        return Forest.of(boosted.fit(np.vstack([rows, masked]), np.append(labels, labels[again])))


def _blend(odds: Floats, labels: Labels) -> list[float]:
    linear = LogisticRegression().fit(odds, labels)
    return [*linear.coef_[0].tolist(), float(linear.intercept_[0])]


def _halves(data: Labelled) -> tuple[Labels, Labels]:
    held = data.traits.owners[data.folds == 0]
    is_early = data.traits.owners < (np.median(held) if len(held) else 0)
    return is_early, ~is_early

"""Other learners beside the shipped one, and the worth of each group of features."""

import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pycrfsuite
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC

import difficulty_sets as sets
from assistant.difficulty.evaluation import by_half, unit_numbers
from assistant.difficulty.examples import labelled
from assistant.difficulty.features.columns import group_of, matrix
from assistant.difficulty.fitting import booster, with_history
from assistant.difficulty.scores import Scores, best_threshold
from assistant.difficulty.segmentations import Segmentation
from assistant.difficulty.sentence import View
from difficulty_sets import line


class Rows(NamedTuple):
    features: np.ndarray
    labels: np.ndarray
    sentences: np.ndarray

    def where(self, chosen: np.ndarray) -> "Rows":
        return Rows(*(field[chosen] for field in self))


def boosting(taught: Rows, asked: Rows) -> np.ndarray:
    return booster(len(taught.labels)).fit(*taught[:2]).decision_function(asked.features)


def forest(taught: Rows, asked: Rows) -> np.ndarray:
    trees = RandomForestClassifier(100, min_samples_leaf=5, max_samples=0.5, random_state=0)
    return _log_odds(trees.fit(*taught[:2]).predict_proba(asked.features)[:, 1])


def svm(taught: Rows, asked: Rows) -> np.ndarray:
    """The paper's RBF kernel, approximated: the exact one takes quadratic time."""
    kernel = Nystroem(gamma=0.3 / taught.features.shape[1], n_components=400, random_state=0)
    machine = make_pipeline(*_scaling(), kernel, LinearSVC(tol=0.01))
    return machine.fit(*taught[:2]).decision_function(asked.features)


def network(taught: Rows, asked: Rows) -> np.ndarray:
    layers = MLPClassifier(
        (64, 32), alpha=0.05, early_stopping=True, n_iter_no_change=3, random_state=0
    )
    fitted = make_pipeline(*_scaling(), layers).fit(*taught[:2])
    return _log_odds(fitted.predict_proba(asked.features)[:, 1])


def crf(taught: Rows, asked: Rows) -> np.ndarray:
    scaling = make_pipeline(*_scaling()).fit(taught.features)
    trainer = pycrfsuite.Trainer(params={"c2": 3, "max_iterations": 50}, verbose=False)

    def by_sentence(rows: Rows):
        features = scaling.transform(rows.features)
        names = list(map(str, range(features.shape[1])))
        for run in np.split(np.arange(len(features)), np.flatnonzero(np.diff(rows.sentences)) + 1):
            yield run, [dict(zip(names, row, strict=True)) for row in features[run].tolist()]

    for run, items in by_sentence(taught):
        trainer.append(items, list(map(str, taught.labels[run].tolist())))
    tagger, found = pycrfsuite.Tagger(), []
    with TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder, "model")))
        with tagger.open(path):
            for run, items in by_sentence(asked):
                tagger.set(items)
                found += (tagger.marginal("True", at) for at in range(len(run)))
    return _log_odds(np.array(found))


def _scaling() -> list:
    damped = FunctionTransformer(lambda values: np.sign(values) * np.log1p(np.abs(values)))
    return [damped, SimpleImputer(add_indicator=True), StandardScaler()]


def _log_odds(chances: np.ndarray) -> np.ndarray:
    chances = chances.clip(1e-3, 1 - 1e-3)
    return np.log(chances / (1 - chances))


LEARNERS = {
    "Gradient boosting": boosting,
    "Random forest": forest,
    "SVM": svm,
    "CRF": crf,
    "Small network": network,
}


@cache
def development(cache_folder: Path | None):
    """A quarter of the shipped model's material."""
    materials = [sets.part_of(material, 4) for material in sets.french(cache_folder)]
    data = labelled(materials, View.CONFIDENCES)
    columns = with_history(data)[1]
    return data, sorted(columns), matrix(columns, sorted(columns), len(data.labels))


def judged(learner, rows: Rows, folds: np.ndarray) -> Scores:
    """Three folds teach it, one calibrates it and sets its threshold, and one judges it."""
    scores = learner(rows.where(folds > 1), rows.where(folds <= 1))[:, None]
    labels, is_tuning = rows.labels[folds <= 1], folds[folds <= 1] == 1
    risks = (
        LogisticRegression().fit(scores[is_tuning], labels[is_tuning]).predict_proba(scores)[:, 1]
    )
    marked = risks >= best_threshold(labels[is_tuning], risks[is_tuning])
    return Scores.of(labels[~is_tuning], risks[~is_tuning], marked[~is_tuning])


def learners(cache_folder: Path | None) -> None:
    data, _, words = development(cache_folder)
    tasks = []
    for segmentation in Segmentation:
        owners = unit_numbers(data, segmentation)
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        with np.errstate(invalid="ignore"):
            sums, counts = (
                np.add.reduceat(v, firsts) for v in (np.nan_to_num(words), 1.0 - np.isnan(words))
            )
            means = np.column_stack([sums / counts, np.bincount(owners)]).astype(np.float32)
        rows = Rows(means, by_half(data.labels, owners), data.traits.owners[firsts])
        tasks.append((rows, data.folds[firsts]))
    line("Learner", *Segmentation, "calibration error, words", "seconds")
    for name, learner in LEARNERS.items():
        start = time.process_time()
        found = [judged(learner, *task) for task in tasks]
        line(
            name,
            *(s.macro_f for s in found),
            found[0].calibration_error,
            round(time.process_time() - start),
        )
    guessed = []
    for rows, folds in tasks:
        truth, rate = rows.labels[folds == 0], rows.labels[folds > 1].mean()
        marked = np.random.default_rng(0).random(len(truth)) < rate
        guessed.append(Scores.of(truth, np.full(len(truth), rate), marked))
    line("Random", *(s.macro_f for s in guessed), guessed[0].calibration_error, 0)


def groups(cache_folder: Path | None) -> None:
    data, names, words = development(cache_folder)
    of_column = np.array(list(map(group_of, names)))

    def scored(chosen: np.ndarray) -> Scores:
        return judged(boosting, Rows(words[:, chosen], data.labels, data.traits.owners), data.folds)

    whole = scored(of_column != "")
    line("Group", "macro F alone", "without it", "Brier score without it")
    line("all", whole.macro_f, "", f"{whole.brier:.4f}")
    for group in np.unique(of_column):
        rest = scored(of_column != group)
        line(group, scored(of_column == group).macro_f, rest.macro_f, f"{rest.brier:.4f}")

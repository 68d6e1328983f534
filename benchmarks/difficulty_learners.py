"""The learners that the shipped one is compared with. Each gives a score for every row."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pycrfsuite
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import Nystroem
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC

from assistant.difficulty.fitting import booster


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

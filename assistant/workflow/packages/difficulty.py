"""The difficulty model in a package: plain numbers, and no word that is not the job's own."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from assistant.difficulty.classifier import Classifier, basis
from assistant.difficulty.features.history import History, Keys, Lookup, Traits
from assistant.difficulty.forest import Forest
from assistant.difficulty.sentence import Sentence, View
from assistant.difficulty.shelf import Shelf, shipped
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.package import PACKAGED, Difficulty, Enclosure
from assistant.store.library import Library


def packed(
    library: Library,
    languages: LanguagePair,
    engine: str,
    texts: Sequence[tuple[str, Draft | None]],
) -> Iterator[Difficulty]:
    """What the library has trained. A hashed word can be guessed, so only these texts' are kept."""
    shelf, traits = Shelf(library, languages, engine), None
    for view in View:
        if not (found := shelf.trained(view)):
            continue
        traits = traits or Traits.of([Sentence(text, languages, draft) for text, draft in texts])
        forest, history = found.forest, found.history
        columns = forest.columns, forest.thresholds, *forest.children.T, forest.values
        own, base, constant = map(float, found.blend)
        yield Difficulty(
            view,
            tuple(basis(found.base)),
            tuple(found.names),
            (own, base, constant),
            float(found.threshold),
            tuple(forest.roots.tolist()),
            tuple(zip(*(np.nan_to_num(column).tolist() for column in columns), strict=True)),
            _among(history.weights, traits.keys),
            _among(history.ambiguity, traits.forms),
        )


def shelve(folder: Path, languages: LanguagePair, enclosure: Enclosure) -> None:
    """One that builds on another Foreword's shipped model is passed over for this one's."""
    with Library.open(folder) as library:
        for model in enclosure.difficulty:
            base = shipped(languages, view := View(model.view))
            if model.basis == tuple(basis(base)):
                Shelf(library, languages, PACKAGED).keep(view, _classifier(model, base))


def _among(lookup: Lookup, keys: Keys) -> tuple[tuple[int, float], ...]:
    kept = np.isin(lookup.keys, keys) & np.isfinite(lookup.values)
    return tuple(zip(lookup.keys[kept].tolist(), lookup.values[kept].tolist(), strict=True))


def _classifier(model: Difficulty, base: Classifier) -> Classifier:
    """Raises ValueError if a walk could leave its trees."""
    columns, thresholds, left, right, values = zip(*model.nodes, strict=True)
    is_sound = 0 < len(model.roots) <= min(len(columns), 10_000) and len(model.names) < 10_000
    is_sound &= all(0 <= node < len(columns) for node in (*model.roots, *left, *right))
    is_sound &= all(0 <= column < 2 * len(model.names) for column in columns)
    if not is_sound:
        raise ValueError("its difficulty model is malformed")
    forest = Forest(
        np.array(model.roots, np.int32),
        np.array(columns, np.int32),
        np.array(thresholds, np.float32),
        np.array([*zip(left, right, strict=True)], np.int32),
        np.array(values, np.float32),
    )
    history = History(_lookup(model.weights), _lookup(model.ambiguity))
    return Classifier(model.names, forest, history, model.blend, model.threshold, base)


def _lookup(pairs: Sequence[tuple[int, float]]) -> Lookup:
    pairs = sorted((key % 2**32, value) for key, value in pairs)
    keys, values = [key for key, _ in pairs], [value for _, value in pairs]
    return Lookup(np.array(keys, np.uint32), np.array(values, np.float32))

"""Trains the model that ranks questions: the edits that an answer saves, and the keys it takes.

    python packaging/train_worth.py [--cache FOLDER]

Each phrase of some CC0, CC BY and CC BY-SA documents gets the replayed translator's answer, which
is written into the drafts. docs/questions.md gives the credit. Run it after train_difficulty.py.
"""

import argparse
import sys
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

import difficulty_sets as sets
from assistant.alignment.aligner import Aligner
from assistant.difficulty.forest import DEPTH, Forest
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.shelf import ANY_PAIR
from assistant.language.phrase_search import phrase_key
from assistant.model.draft import Constraint, Draft
from assistant.model.question import Answer, Occurrence
from assistant.mt.obeying import obeyed, unmet
from assistant.questions.answers import AnswerIndex
from assistant.questions.phrasebook import Phrase, Phrases
from assistant.questions.worth import MODEL, Rows, describe
from assistant.simulation import typist
from assistant.simulation.effort import word_edits
from assistant.simulation.translator import Translator
from assistant.store.library import Library
from replays import lexicon_of

TYPED_SHARE = 0.6  # of an answer's characters, once candidates and completion have helped
LEAST_SEGMENTS = 20


class Lessons(NamedTuple):
    rows: Rows
    gains: list[float]
    keys: list[float]


def lessons(sources: list[str], drafts: list[Draft], references: list[Draft]) -> Lessons:
    book = Phrases(sources, sets.EN_FR)
    # The English-French classifier has seen these documents, and its risks would be too good.
    unseeing = patch("assistant.difficulty.shelf.pair_key", return_value=ANY_PAIR)
    with TemporaryDirectory() as folder, Library.open(Path(folder)) as library, unseeing:
        risks = Predictor(library, sets.EN_FR, sources).risks(dict(enumerate(drafts, 1)))
    for number, draft in enumerate(drafts, 1):
        book.read(number, draft, risks[number])
    phrases = [sense for phrase in book for sense in book.askable(phrase)]
    translator = Translator(sources, references, sets.EN_FR)
    index = AnswerIndex(sources, sets.EN_FR)
    before = [word_edits(d.text, r.text) for d, r in zip(drafts, references, strict=True)]

    def gain(occurrence: Occurrence, constraint: Constraint) -> int:
        row = occurrence.segment - 1
        if not unmet([constraint], drafts[row], "fr"):
            return 0
        text = obeyed(drafts[row], [constraint], "fr").text
        return before[row] - word_edits(text, references[row].text)

    def gains(phrase: Phrase, reply: str) -> list[float]:
        """What it does where the phrase has another role is shared among its occurrences."""
        same = all(phrase_key(e.rendering) == phrase_key(reply) for e in phrase.evidence.values())
        answer = Answer(phrase.spelling, reply, tuple(phrase.forms) if phrase.sense else ())
        held = index.constraints([answer]) if reply and (phrase.as_verb or not same) else {}
        at = {Occurrence(n, c.span): c for n, constraints in held.items() for c in constraints}
        found = {occurrence: gain(occurrence, constraint) for occurrence, constraint in at.items()}
        own = [found.pop(occurrence, 0) for occurrence in phrase.evidence]
        return [edits + sum(found.values()) / len(own) for edits in own]

    def keys(phrase: Phrase, reply: str) -> float:
        offered = (phrase.spelling, *(e.rendering for e in phrase.evidence.values()))
        is_offered = phrase_key(reply) in map(phrase_key, offered)
        return typist.SEEN + (typist.PICK if is_offered else TYPED_SHARE * len(reply))

    replies = [translator.reply(phrase.spelling, phrase.forms) for phrase in phrases]
    return Lessons(
        describe(phrases, "fr"),
        [gain for found in map(gains, phrases, replies) for gain in found],
        list(map(keys, phrases, replies)),
    )


def fitted(documents: list[Lessons]) -> dict[str, Forest]:
    """Recurring phrases weigh more: they are the ones that get asked."""
    occurrences, phrases = map(np.vstack, zip(*(found.rows for found in documents), strict=True))
    gains, keys = (np.concatenate([found[field] for found in documents]) for field in (1, 2))
    counts = phrases[:, 0]
    each = occurrences[:, occurrences.shape[1] - phrases.shape[1]]
    return {
        "gain": _grown(occurrences, gains.clip(-3, 4), np.minimum(each, 4), 120, 150),
        "cost": _grown(phrases, keys, np.minimum(counts, 6), 60, 60),
    }


def _grown(rows, targets, weights, trees: int, least_in_leaf: int) -> Forest:
    boosted = HistGradientBoostingRegressor(
        learning_rate=6 / trees,
        max_iter=trees,
        max_leaf_nodes=15,
        max_depth=DEPTH,
        min_samples_leaf=least_in_leaf,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    )
    return Forest.of(boosted.fit(rows, targets, weights))


def save(forests: dict[str, Forest], path: Path) -> None:
    arrays = {
        f"{name}.{k}": v for name, forest in forests.items() for k, v in forest._asdict().items()
    }
    np.savez_compressed(path, **arrays)


def material(cache: Path | None) -> dict[str, Lessons]:
    rows = sets.rows("mersenne", "tico19-dev", "ntrex")
    aligner = Aligner(lexicon_of([*rows, *sets.rows("matos-theses")]))
    drafts = sets.Drafts(cache, "fr")
    found = {}
    for name, group in groupby(rows, lambda row: row["doc"]):
        if len(pairs := [(row["source"], row["target"]) for row in group]) >= LEAST_SEGMENTS:
            sources = [source for source, _ in pairs]
            found[name] = lessons(sources, drafts.of(sources), aligner.align(pairs))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path)
    save(fitted(list(material(parser.parse_args().cache).values())), MODEL)

import time
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import brier_score_loss, f1_score, matthews_corrcoef

from assistant.difficulty import schedule
from assistant.difficulty.examples import Example, Material, labelled
from assistant.difficulty.fitting import booster
from assistant.difficulty.forest import Forest
from assistant.difficulty.learning import Verdict, learn
from assistant.difficulty.memory_sample import training_sample
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.scores import Scores
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import Shelf, open_memories
from assistant.difficulty.witnesses import Witnesses
from assistant.model.draft import Draft
from assistant.model.memory import Memory
from assistant.store.concordance import Bitext
from assistant.workflow.difficulty import difficulty
from assistant.workflow.worker import Done, Progress
from difficulty.house_style import DRAFTED, rows, word_for_word
from units import EN_FR, unit

SOURCE, TEXT = (
    "This report sees each price in this market.",
    "Ce rapport voit chaque prix dans ce marché.",
)


def examples(count, **options):
    return [
        Example(source, word_for_word(source, text), wanted, f"document {at // 10}")
        for at, (source, text, wanted) in enumerate(rows(count, **options))
    ]


def taught(library, given, memories=()):
    """The lesson for the drafts' own view."""
    shelf = Shelf(library, EN_FR, "engine")
    return next(learn(shelf, Material(given, EN_FR), memories, lambda *_: None))


def difficult(library, engine="engine"):
    predictor = Predictor(library, EN_FR, [SOURCE], engine=engine)
    found = predictor.risks({1: word_for_word(SOURCE, TEXT)})[1]
    return {risk.span.of(SOURCE): risk.reason for risk in predictor.shown(1, found)}


def test_the_stored_trees_predict_what_scikit_learn_does():
    random = np.random.default_rng(0)
    features = random.integers(0, 9, (3000, 4)).astype(np.float32)
    features[random.random(features.shape) < 0.2] = np.nan
    labels = (features[:, 0] > features[:, 1]) ^ np.isnan(features[:, 2])
    boosted = booster(60_000).set_params(max_iter=20, max_features=1.0).fit(features, labels)
    expected = boosted.decision_function(features)
    assert Forest.of(boosted).log_odds(features) == pytest.approx(expected, abs=1e-4)


def test_scores_are_those_of_scikit_learn():
    risks, luck = np.random.default_rng(0).random((2, 20_000))
    labels, marked = luck < risks, risks > 0.7
    scores = Scores.of(labels, risks, marked)
    assert scores.macro_f == pytest.approx(f1_score(labels, marked, average="macro"))
    assert scores.mcc == pytest.approx(matthews_corrcoef(labels, marked))
    assert scores.brier == pytest.approx(brier_score_loss(labels, risks))
    assert (
        scores.calibration_error
        < 0.02
        < 0.2
        < Scores.of(labels, risks / 2, marked).calibration_error
    )


def test_what_a_client_always_corrects_is_learned_for_that_engine_alone(library):
    before = difficult(library)
    lesson = taught(library, examples(150))
    assert lesson.verdict is Verdict.KEPT
    assert lesson.own.macro_f > 0.95 > lesson.shipped.macro_f
    assert difficult(library) == dict.fromkeys(
        ["report", "market"], "such words had to be corrected before"
    )
    assert difficult(library, "another") == before != difficult(library)


def test_labels_that_the_shipped_model_explains_do_not_replace_it(library):
    given, random = examples(150), np.random.default_rng(0)
    predictor = Predictor(library, EN_FR, [example.source for example in given])
    risks = predictor.risks({number: e.draft for number, e in enumerate(given, 1)}).values()
    drawn = [tuple(random.random() < risk.level for risk in found) for found in risks]
    given = [replace(example, labels=labels) for example, labels in zip(given, drawn, strict=True)]
    assert taught(library, given).verdict is Verdict.NO_BETTER
    assert not list(library.folder.glob("difficulty/*.npz"))


@pytest.mark.parametrize("given", [examples(5), examples(60, wanted=DRAFTED)])
def test_too_little_teaches_nothing(library, given):
    assert taught(library, given).verdict is Verdict.TOO_FEW


def test_confidential_sentences_lend_no_words(library):
    secret = [replace(e, draft=Draft(e.draft.text), is_confidential=True) for e in examples(150)]
    assert taught(library, secret).verdict is Verdict.KEPT
    kept = Shelf(library, EN_FR, "engine").trained(View.TEXT)
    assert not len(kept.history.weights.keys)
    assert not len(kept.history.ambiguity.keys)
    assert set(kept.lexicon["keys0"]) <= set(kept.base.lexicon["keys0"])
    assert kept.lexicon["counts0"].sum() == pytest.approx(kept.base.lexicon["counts0"].sum())


@pytest.mark.parametrize("mishap", ["confidential", "deleted", "damaged"])
def test_a_model_that_may_not_be_used_goes(library, mishap):
    library.save_memory(Memory("Client"))
    before = difficult(library)
    taught(library, examples(100), open_memories(library))
    (path,) = library.folder.glob("difficulty/*.npz")
    if mishap == "damaged":
        path.write_bytes(path.read_bytes()[:999])
    elif mishap == "deleted":
        library.delete_memory("Client")
    else:
        library.save_memory(Memory("Client", confidential=True))
    difficulty.forget_closed(library)
    assert not path.exists()
    assert difficult(library) == before


def test_no_memory_feature_sees_the_document_that_is_labelled():
    given = examples(30)
    own = [(example.source, example.reference, example.document) for example in given]
    memory = Witnesses.of(
        [*own, ("A panel", "Un groupe", "other"), ("A price", "Un prix", "document 0")]
    )
    data = labelled([Material(given, EN_FR, memory)], View.CONFIDENCES)
    words = [word for sentence in data.sentences for word in sentence.words]
    counts = zip(words, data.columns["memory.word"], strict=True)
    assert {word: count for word, count in counts if count} == {"panel": 1}


def test_the_sample_is_bounded_and_favours_what_was_confirmed(library):
    library.add("Main", [unit(f"Article {n}", f"Article {n}") for n in range(1000)])
    library.keep("Main", "key", unit("Just confirmed", "À peine confirmé"))
    sources = [found.source for found in training_sample(Bitext(library, EN_FR), 200)]
    assert len(sources) == 200
    assert {"Just confirmed", "Article 0", "Article 910"} <= set(sources)


def test_training_is_due_when_enough_is_new(library):
    def due_at(size):
        library.add("Main", [unit(f"Article {n}") for n in range(size)])
        return schedule.is_due(library, EN_FR, "engine")

    assert [due_at(299), due_at(1000)] == [False, True]
    schedule.note_training(library, EN_FR, "engine", 1000)
    assert [due_at(1499), due_at(1500)] == [False, True]
    assert not difficulty.is_due(EN_FR, "none")


def test_the_worker_trains_on_the_memory_with_the_real_engine(library, model):
    texts = {source: wanted for source, _, wanted in rows(80)}
    library.add(
        "Main", [unit(*pair, document=f"{n % 20}") for n in range(5) for pair in texts.items()]
    )
    library.add("Main", [unit("Annex", "Annexe", document=str(n)) for n in range(300)])
    assert difficulty.is_due(EN_FR, model.name)
    errand = difficulty.start_training(EN_FR, model.name)
    try:
        while (report := errand.poll()) is None or isinstance(report, Progress):
            time.sleep(0.05)
    finally:
        errand.stop()
    assert report == Done(True)
    assert not difficulty.is_due(EN_FR, model.name)
    assert Shelf(library, EN_FR, model.name).trained(View.CONFIDENCES)

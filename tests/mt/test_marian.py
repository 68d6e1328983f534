"""The engine on small Marian models that transformers built: see marian/build.py."""

import json
import runpy
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.special import log_softmax

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Rules
from assistant.model.errors import EngineError
from assistant.model.learning import Lesson, Scope
from assistant.model.memory import Neighbours
from assistant.model.text import Span, Text
from assistant.mt.catalogue import own_model
from assistant.mt.checkpoints.converting import convert
from assistant.mt.drafter import Drafter
from assistant.mt.embedded.engine import EmbeddedEngine
from assistant.mt.embedded.graph import Graph
from assistant.mt.embedded.hypothesis import Sentence
from assistant.mt.embedded.loading import load
from assistant.mt.embedded.network import Decoding
from assistant.mt.embedded.target_tokens import target_token
from assistant.mt.embedded.tree import Tree
from assistant.mt.engine import Request
from assistant.mt.installing import install_model
from assistant.workflow.desk import Desk
from assistant.workflow.orders import Brief, Order
from marians import CHECKPOINTS, TOY, use_cache

EN_FR = LanguagePair("en", "fr")
PAIRS = {">>fra<<": ("en", "fr"), ">>eng<<": ("fr", "en"), ">>cmn_Hans<<": ("en", "zh")}


def converted(checkpoint, folder):
    model = replace(own_model("toy", ["en", "fr"], ["fr", "en", "zh", "es"]), staged=folder)
    convert(model, checkpoint)
    return model


def expected(checkpoint, key):
    return [c for c in json.loads((checkpoint / "expected.json").read_bytes()) if key in c]


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return converted(TOY, tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="module")
def engine(toy):
    return cache(lambda *pair: EmbeddedEngine(toy, LanguagePair(*pair), 1))


def answered(text, answers):
    spans = {Span(0, len(old)).shifted(text.index(old)): new for old, new in answers.items()}
    return tuple(Constraint(span, (new,)) for span, new in spans.items())


def unquantised(g, rows, weights, *, rectify=False):
    return g("MatMul", g("Relu", rows) if rectify else rows, np.ascontiguousarray(weights.T))


def assert_computes_as_transformers(checkpoint, folder, monkeypatch):
    assert worst_error(checkpoint, folder / "int8") < 0.25
    with monkeypatch.context() as patch:
        patch.setattr(Graph, "linear", unquantised)
        assert worst_error(checkpoint, folder / "float") < 0.02  # they are recorded to 0.01


def worst_error(checkpoint, folder):
    """Of log probabilities, in units of their spread, with the tokens checked on the way."""
    folder.mkdir()
    errors = []
    network, vocabulary, prompt = load(converted(checkpoint, folder), EN_FR, 1)
    for case in expected(checkpoint, "labels"):
        source = [*prompt, *vocabulary.source.encode(case["source"]), vocabulary.source.end]
        offset = vocabulary.source.end  # transformers numbers a separate source from 0
        assert [token - offset for token in source] == case["tokens"]
        path = tuple(vocabulary.encode(case["target"]))
        assert [*path, vocabulary.end] == case["labels"]

        decoding = Decoding(network, [source], [[]])
        steps = [decoding.step([0], [0], [token]).all[0] for token in (vocabulary.start, *path)]
        tree = Tree(network, Sentence(source, slice(1, -1), [], [], 1), vocabulary.start, bool)
        tree.extend([path])
        at_once = tree.scores(path[:end] for end in range(len(path) + 1))

        tokens = [token for token in vocabulary.shortlist if token % 7 == 0]
        theirs = log_softmax(np.array(case["every_seventh_logit"])[:, np.array(tokens) // 7], 1)
        for scores in (np.array(steps), at_once):
            ours = log_softmax(scores[:, [vocabulary.columns[token] for token in tokens]], 1)
            errors.append(np.abs(ours - theirs).max() / theirs.std(axis=1).mean())
    return max(errors)


@pytest.mark.parametrize("name", ["toy", "legacy", "big", "separate"])
def test_tokens_and_logits_are_those_of_transformers(name, tmp_path, monkeypatch):
    assert_computes_as_transformers(CHECKPOINTS / name, tmp_path, monkeypatch)


def test_so_are_those_of_a_model_that_the_installed_transformers_builds(tmp_path, monkeypatch):
    for module in ("torch", "transformers"):
        pytest.importorskip(module, reason=f"{module} is large; its recorded logits are checked")
    script = runpy.run_path(str(CHECKPOINTS / "build.py"))
    for name in script["VARIANTS"]:
        script["build"](name, tmp_path / name)
        assert_computes_as_transformers(tmp_path / name, tmp_path / name, monkeypatch)


def test_drafts_are_those_of_transformers_in_every_direction(engine):
    cases = [c for c in expected(TOY, "draft") if "ship" not in c["source"]]  # it has two words
    drafts = [engine(*PAIRS[c["token"]]).translate([Request(c["source"])])[0][0] for c in cases]
    differing = [(c, d.text) for c, d in zip(cases, drafts, strict=True) if c["draft"] != d.text]
    assert len(cases) > 30 and len(differing) <= 1


def test_the_chosen_heads_align_reordered_words(engine):
    text = "The red dog follows the heavy canoe and the green book."
    ((draft,),) = engine("en", "fr").translate([Request(text)])
    links = {(link.source.of(text), link.target.of(draft.text)) for link in draft.links}
    assert links >= {
        ("dog", "chien"), ("red", "rouge"), ("follows", "suit"), ("canoe", "canoë"),
        ("heavy", "lourd"), ("book", "livre"), ("green", "vert"),
    }  # fmt: skip
    assert not draft.omitted


@pytest.mark.parametrize(
    ("pair", "text", "answers", "wanted"),
    [
        ("en fr", "The red dog sees the book.", {"dog": "pont"}, "Le pont rouge voit le livre."),
        ("en fr", "The dog sees the green book.", {"book": "cahier", "sees": "veut"},
         "Le chien veut le cahier vert."),
        ("en fr", "The dog sees the book.", {"book": "Ñandú"}, "Le chien voit le Ñandú."),
        ("fr en", "Le chien rouge voit le livre.", {"chien": "hound"},
         "The red hound sees the book."),
        ("en zh", "The dog sees the red book.", {"book": "报告"}, "狗看见红色报告。"),
    ],
)  # fmt: skip
def test_the_search_puts_each_answer_in_its_place(engine, pair, text, answers, wanted):
    ((draft,),) = engine(*pair.split()).translate([Request(text, answered(text, answers))])
    assert draft.text == wanted
    assert {placed.target.of(draft.text) for placed in draft.placements} == {*answers.values()}


def test_alternatives_bans_and_completion(engine):
    drafter, text = (
        Drafter(engine("en", "fr"), EN_FR, default_typography("fr")),
        "The ship sees the dog.",
    )
    both = {f"Le {ship} voit le chien." for ship in ("navire", "bateau")}
    assert {draft.text for draft in drafter.alternatives([text], 2)[0]} == both
    for ship, other in (("navire", "bateau"), ("bateau", "navire")):
        assert drafter.draft([Request(text, forbidden=(ship,))])[0].text.startswith(f"Le {other} ")
        typed = Request(text, prefix=f"Le {ship[:2]}")
        assert drafter.continuations(typed)[0].text == f"Le {ship} voit le chien."


def test_a_correction_steers_the_next_draft(monkeypatch, tmp_path):
    use_cache(monkeypatch, tmp_path)
    install_model(own_model("toy", ["en"], ["fr"]), TOY, lambda done, total: None)
    desk = Desk(Brief([], EN_FR, "toy", default_typography("fr"), None, None, scope=Scope()))

    def draft(text):
        order = Order(1, Text(text), Neighbours("", ""), Rules(), None, None, None, (), 102)
        return desk.propose([order], analyse=False)[1].draft

    first, later = "The ship sees the dog.", "The doctor finds the ship."
    unused = "bateau" if "navire" in draft(later).text else "navire"
    desk.learn({first: Lesson(first, first, draft(first), f"Le {unused} voit le chien.")})
    assert draft(later).text == f"Le médecin trouve le {unused}."


def test_chinese_sentences_get_no_second_stop_and_no_space(engine):
    drafter = Drafter(engine("en", "zh"), LanguagePair("en", "zh"), default_typography("zh"))
    (draft,) = drafter.draft([Request("The dog sees the book. The ship follows the doctor.")])
    assert draft.text == "狗看见书。船跟随医生。"


def test_letters_are_the_models_own(engine):
    """T5's "oe" stands in for a letter that it lacks. Marian's is what it means to write."""
    ((draft,),) = engine("en", "fr").translate(
        [Request("The heart protects the knot and the corn.")]
    )
    assert draft.text == "Le cœur protège le noeud et le maïs."


def test_the_shortlist_has_no_padding_target_token_or_word_of_the_source_alone(toy):
    numbers = json.loads((TOY / "vocab.json").read_bytes())
    listed = set(load(toy, EN_FR, 1).vocabulary.shortlist)
    left_out = {piece for piece, number in numbers.items() if number not in listed}
    assert left_out > {"<pad>", *PAIRS} and all(len(piece) > 1 for piece in left_out)


def test_a_language_that_it_has_no_token_for_is_refused(toy):
    with pytest.raises(EngineError, match="not to write Spanish"):
        EmbeddedEngine(toy, LanguagePair("en", "es"))


@pytest.mark.parametrize(
    ("language", "codes", "wanted"),
    [
        ("zh", "yue cmn cmn_Hant cmn_Hans", "cmn_Hans"),
        ("zh-TW", "cmn cmn_Hans cmn_Hant", "cmn_Hant"),
        ("pt-BR", "por pob", "pob"),
        ("pt", "pob por", "por"),
        ("pt-PT", "pob por", "por"),
        ("ro", "mol ron", "ron"),
        ("ar", "arz ara_Latn ara", "ara"),
        ("sr-Latn", "hrv srp_Cyrl srp_Latn", "srp_Latn"),
        ("no", "nno nob", "nob"),
        ("fr", "fr_BE fr_CA fr frp", "fr"),
        ("ms", "ind zsm_Latn", "zsm_Latn"),
    ],
)
def test_the_target_token_is_the_nearest(language, codes, wanted):
    assert target_token([f">>{code}<<" for code in codes.split()], language) == f">>{wanted}<<"

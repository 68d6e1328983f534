import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.typography import default_typography
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Role
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Interrupted, Request
from assistant.mt.engines import open_engine

EN_FR = LanguagePair("en", "fr")
REPORT = "The committee adopted the report."


def answer(text, old, new, **more):
    return Constraint(Span(0, len(old)).shifted(text.index(old)), (new,), **more)


@pytest.fixture
def go_on(drafter):
    def one(text, prefix, *constraints, target="fr", **more):
        draft = drafter(target).draft([Request(text, constraints, prefix=prefix, **more)])[0]
        assert draft.text.startswith(prefix)
        return draft.text

    return one


@pytest.mark.parametrize(
    "typed", ["Le groupe a app", "Le groupe a approuvé", "Le groupe a approuvé "]
)
def test_it_goes_on_from_inside_a_word_from_its_end_and_from_a_space(go_on, typed):
    assert go_on(REPORT, typed) == "Le groupe a approuvé le rapport."


def test_it_adds_no_more_words_than_asked_and_nothing_to_a_whole_sentence(go_on):
    assert go_on(REPORT, "Le groupe a ad", words=1) == "Le groupe a adopté"
    assert go_on(REPORT, "Le groupe a ", words=2) == "Le groupe a adopté le"
    assert go_on(REPORT, whole := "Le groupe a adopté le rapport. ") == whole


@pytest.mark.parametrize(
    ("text", "typed", "word"),
    [
        ("My heart is weak.", "Mon c", "Mon cœur"),
        ("My heart is weak.", "Mon cœ", "Mon cœur"),
        ("From now on, it is free.", "À part", "À partir"),
    ],
)
def test_letters_that_the_model_lacks_are_read_and_written(go_on, text, typed, word):
    assert go_on(text, typed, words=1) == word


@pytest.mark.parametrize("typed", ["", "Le ", "Le g", "Le groupe sp", "Le groupe spécial a"])
def test_an_answer_is_written_once_however_much_of_it_is_typed(go_on, typed):
    panel = answer(REPORT, "committee", "groupe spécial")
    assert re.fullmatch(
        "Le groupe spécial (a adopté|adopte) le rapport.", go_on(REPORT, typed, panel)
    )


def test_a_person_s_other_word_outranks_an_answer_and_later_ones_still_hold(go_on):
    answers = answer(REPORT, "committee", "groupe spécial"), answer(REPORT, "report", "bilan")
    assert go_on(REPORT, "Le comité ", *answers) == "Le comité a adopté le bilan."


def test_a_half_typed_term_takes_the_number_of_its_source(go_on):
    text = "The duties rose."
    term = answer(text, "duties", "redevance", inflects=True, role=Role.PLURAL)
    assert go_on(text, "Les rede", term, words=1) == "Les redevances"


def test_a_quotation_is_followed_from_wherever_the_typing_has_come(go_on):
    text = "It says that all human beings are born free and equal."
    official = "tous les êtres humains naissent libres et égaux"
    quoted = answer(text, text[13:-1], official, kind=ConstraintKind.QUOTATION)
    for typed in ("Il dit que ", "Il dit que tous les êtres hu"):
        assert go_on(text, typed, quoted) == f"Il dit que {official}."


def test_numbers_and_marks_take_the_typography_but_typed_ones_stay(go_on):
    text = "Does the union buy 1,250.5 tonnes?"
    assert go_on(text, "L'union achète-t-elle 1").endswith("1\u00a0250,5 tonnes\u00a0?")


def test_a_forbidden_term_is_not_offered_unless_it_is_typed(go_on):
    assert "rapport" not in go_on(REPORT, "Le comité a adopté", forbidden=("rapport",))
    assert go_on(REPORT, "Le rapport a", forbidden=("rapport",)).endswith(".")


@pytest.mark.parametrize(
    "typed", ["Le prix a", "Le prix a monté. ", "Le prix a monté et nous avons acheté moins. Le"]
)
def test_it_finds_its_place_among_several_sentences(go_on, typed):
    written = go_on("The price rose. We bought less. The shop closed.", typed).lower()
    assert [written.count(word) for word in ("prix", "moins", "ferm")] == [1, 1, 1]


def test_a_pasted_page_is_left_alone(go_on):
    assert go_on(REPORT, page := "Le comité " * 5000) == page


def test_capitals_go_on_in_capitals(go_on):
    assert go_on("GENERAL PROVISIONS", "DISP") == "DISPOSITIONS GÉNÉRALES"


def test_german_too(go_on):
    assert go_on(REPORT, "Der Aussch", target="de").startswith(("Der Ausschuss ", "Der Ausschuß "))


def test_other_words_are_offered_for_one(drafter):
    found = drafter().continuations(Request(REPORT, drafts=6, prefix="Le comité a ", words=1))
    assert {"adopté", "approuvé"} <= {draft.text.split()[-1] for draft in found}


def test_typed_text_is_aligned_in_its_own_order(drafter):
    typed = "Le rapport a été approuvé par le comité."
    (draft,) = drafter().draft([Request(REPORT, prefix=typed, words=0)])
    links = {link.target.of(draft.text): link.source.of(REPORT) for link in draft.links}
    assert draft.text == typed
    assert (links["rapport"], links["comité"]) == ("report", "committee")


def test_an_interrupted_search_spoils_nothing(model, go_on):
    steps = iter([False, False, True])
    engine = open_engine(model.name, EN_FR, 1, lambda: next(steps, False))
    drafter, request = Drafter(engine, EN_FR, default_typography("fr")), Request(REPORT, prefix="C")
    with pytest.raises(Interrupted):
        drafter.draft([request])
    assert drafter.draft([request])[0].text == go_on(REPORT, "C")


def test_an_engine_that_cannot_continue_offers_its_draft_if_that_fits():
    drafter = Drafter(open_engine("copy", EN_FR), EN_FR, default_typography("fr"))
    found = drafter.draft([Request(REPORT, prefix="The c"), Request(REPORT, prefix="Le")])
    assert [draft.text for draft in found] == [REPORT, "Le"]


@settings(max_examples=40)
@given(
    st.sampled_from([REPORT, "A. One.\nTwo; or", "12", " ", "STOP THE TRAIN", "…"]),
    st.text(" \n\t\u00a0\u00ad\u200b\ufffd\u0301Lle1.'’(œİßﬁ日😀", max_size=8),
    st.sampled_from([0, 1, None]),
)
def test_whatever_is_typed_stays(drafter, text, typed, words):
    assert drafter().draft([Request(text, prefix=typed, words=words)])[0].text.startswith(typed)

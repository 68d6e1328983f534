import pytest

from assistant.model.document import LanguagePair
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span
from assistant.mt.forms import accepted_forms
from assistant.questions.answers import AnswerIndex

FRENCH = LanguagePair("en", "fr")


def applied(source, *answers):
    found = AnswerIndex([source], FRENCH).constraints(answers).get(1, ())
    return [(c.span.of(source), c.targets[0], c.inflects) for c in found]


@pytest.mark.parametrize(
    ("phrase", "source", "found"),
    [
        ("bound rate", "The Bound\u00a0Rate is high.", [("Bound\u00a0Rate", "x", False)]),
        ("bound rate", "Bring bound rates closer to applied rates.", [("bound rates", "x", True)]),
        ("measure", "It measures the flow of goods.", []),
        ("rate", "The pirate is accurate.", []),
        ("tariff", "Non-tariff barriers remain.", []),
        ("LDC", "LDCs and each LDC.", [("LDCs", "x", True), ("LDC", "x", False)]),
        ("IT", "Its IT failed.", [("IT", "x", False)]),
        ("grant", "They grant a grant.", [("grant", "x", False)]),
        ("WHO", "Those who asked the WHO.", [("WHO", "x", False)]),
    ],
)
def test_where_an_answer_holds(phrase, source, found):
    assert applied(source, Answer(phrase, "x")) == found


@pytest.mark.parametrize(
    ("phrase", "typed", "used"),
    [
        ("waiver", "une dérogation", "dérogation"),
        ("waiver", "L’exemption", "exemption"),
        ("waiver", "dérogation.", "dérogation"),
        ("the waiver", "la dérogation", "la dérogation"),
        ("Hague", "La Haye", "La Haye"),
        ("waiver", "dérog.", "dérog."),
    ],
)
def test_each_sentence_brings_its_own_article_and_full_stop(phrase, typed, used):
    assert applied("See the waiver of The Hague.", Answer(phrase, typed))[0][1] == used


def test_a_verb_may_be_conjugated():
    index = AnswerIndex(["Members shall notify it."], FRENCH)
    (constraint,) = index.constraints([Answer("notify", "notifier")])[1]
    assert {"notifier", "notifient"} <= set(accepted_forms(constraint, "fr"))


def test_the_longer_answer_wins_but_not_over_one_for_that_occurrence():
    source = "The bound rate is a rate."
    short, long = Answer("rate", "taux"), Answer("bound rate", "taux consolidé")
    here = Answer("rate", "tarif", (Occurrence(1, Span(10, 14)),))
    assert [target for _, target, _ in applied(source, long, short)] == ["taux consolidé", "taux"]
    assert [target for _, target, _ in applied(source, here, long, short)] == ["tarif", "taux"]


def test_a_name_does_not_hold_on_the_common_word():
    found = applied("Turkey sells turkey.", Answer("Turkey", "Turquie"))
    assert found == [("Turkey", "Turquie", False)]


def test_an_answer_stays_out_of_longer_names_unless_it_has_no_other_place():
    answer = Answer("health", "salubrité")
    assert len(applied("The World Health Organization guards health.", answer)) == 1
    assert len(applied("The World Health Organization met.", answer)) == 1


def test_an_answer_for_an_occurrence_holds_word_for_word_whatever_the_word_is():
    here = Answer("grant", "subvention", (Occurrence(1, Span(5, 10)),))
    assert applied("They grant it.", here) == [("grant", "subvention", False)]

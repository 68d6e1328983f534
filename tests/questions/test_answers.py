import pytest

from assistant.model.document import LanguagePair
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Span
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
        ("WHO", "Those who asked the WHO.", [("WHO", "x", False)]),
    ],
)
def test_where_an_answer_holds(phrase, source, found):
    assert applied(source, Answer(phrase, "x")) == found


def test_the_longer_answer_wins_but_not_over_one_for_that_occurrence():
    source = "The bound rate is a rate."
    short, long = Answer("rate", "taux"), Answer("bound rate", "taux consolidé")
    here = Answer("rate", "tarif", (Occurrence(1, Span(10, 14)),))
    assert [target for _, target, _ in applied(source, long, short)] == ["taux consolidé", "taux"]
    assert [target for _, target, _ in applied(source, here, long, short)] == ["tarif", "taux"]

"""Drafts with answers, from the real model; and the repairs that hold for any engine."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.words import find_words
from assistant.model.draft import Constraint, Draft, Link, Placement, Role
from assistant.model.text import Span
from assistant.mt.echoes import without_echoes
from assistant.mt.obeying import obeyed, unmet


@pytest.mark.parametrize(
    ("source", "phrase", "answer", "holds"),
    [
        ("The single window opened.", "single window", "guichet unique", "Le guichet unique"),
        ("They may claim a duty drawback.", "duty drawback", "remise", "une remise"),
        ("The scope of the treaty is wide.", "treaty", "accord", "de l’accord"),
        ("The scope of the agreement is wide.", "agreement", "l’entente", "de l’entente est"),
        ("We read the text of the agreement.", "agreement", "le traité", "texte du traité"),
        ("Traders must file a declaration.", "Traders", "négociants", "Les négociants"),
        ("Submit the form to the office.", "Submit", "déposez", "Déposez le"),
        ("We signed the agreement.", "agreement", "Œuvre ~ {x} §", "Œuvre ~ {x} §"),
        (
            "The first safeguard measure concerned steel pipes and expired after eighteen months.",
            "safeguard measure",
            "clause de protection",
            "première clause de protection",
        ),
    ],
)
def test_the_sentence_is_built_around_the_answer(draft, source, phrase, answer, holds):
    assert holds in draft(source, {phrase: answer}).text


def test_answers_that_share_a_word_leave_the_rest_alone(draft):
    source = "The tariff quota and a tariff are linked."
    found = draft(source, {"tariff quota": "contingent tarifaire", "tariff are": "tarif sont"})
    assert found.text == "Le contingent tarifaire et un tarif sont liés."


def test_an_acronym_answered_as_itself_is_not_taken_for_shouting(draft):
    assert "pandémie" in draft("The COVID-19 pandemic ended.", {"COVID-19": "COVID-19"}).text


def test_an_answer_replaces_what_the_engine_would_write(draft):
    source = "The panel examined the report."
    assert "rapport" in draft(source).text
    found = draft(source, {"report": "mémoire", "panel": "groupe spécial"})
    assert "rapport" not in found.text
    assert [p.target.of(found.text) for p in found.placements] == ["groupe spécial", "mémoire"]


@pytest.mark.parametrize("source", ["Safeguard measures", "Safeguard measures are rare."])
def test_an_answer_takes_the_plural_where_its_source_does(draft, source):
    found = draft(source, {"Safeguard measures": "clause de protection"}, role=Role.PLURAL)
    assert "clauses de protection" in found.text.lower()


def test_a_draft_that_obeys_already_is_left_alone(draft):
    free = Draft("Voilà, le rapport est bien long.")
    assert draft("The report is long.", {"report": "rapport"}, free=free).text == free.text


def test_a_segment_that_is_all_answer_takes_no_other_word_from_its_draft(draft):
    free = Draft("Taux de taux consolidé")
    assert draft("Bound rate", {"Bound rate": "taux consolidé"}, free=free).text == "Taux consolidé"


@pytest.mark.parametrize(
    ("before", "answer", "expected"),
    [
        ("Voici la ", "entente", "Voici l'entente"),
        ("le texte du ", "accord", "le texte de l'accord"),
        ("le texte de l'", "convention", "le texte de la convention"),
        ("grâce à l'", "traité", "grâce au traité"),
        ("une série d'", "mesures", "une série de mesures"),
        ("le texte du ", "la loi", "le texte de la loi"),
        ("le texte de la ", "les lois", "le texte des lois"),
        ("Voici le ", "présidente", "Voici la présidente"),
        ("Voici un ", "dérogation", "Voici une dérogation"),
        ("Voici le ", "traitements", "Voici les traitements"),
        ("Voici le ", "fonds", "Voici le fonds"),
        ("Voici le ", "hall", "Voici le hall"),
        ("selon l'", "FAO", "selon l'FAO"),
    ],
)
def test_the_article_before_a_spliced_answer_fits_it(before, answer, expected):
    word = Span(len(before), len(before) + 3)
    draft = Draft(f"{before}mot", (Link(Span(0, 4), word, 1.0),))
    assert obeyed(draft, [Constraint(Span(0, 4), (answer,))], "fr").text == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [("seized boxes", "pris des urnes hier"), ("boxes boxes", "pris des urnes les urnes hier")],
)
def test_a_word_that_echoes_an_answer_goes_unless_the_source_repeats(source, expected):
    placed = Placement(Constraint(Span(0, 6), ("pris des urnes",)), Span(0, 14))
    draft = Draft("pris des urnes les urnes hier", (), (placed,))
    assert without_echoes(source, draft, "fr").text == expected


WORDS = st.lists(st.sampled_from(["le", "de", "droit", "taux", "l'", "an", ",", "été"]), max_size=8)


@given(
    WORDS, st.lists(st.sampled_from(["droit", "taux lié", "l'an", "été"]), max_size=3), st.data()
)
def test_any_draft_can_be_made_to_obey(words, targets, data):
    text = " ".join(words)
    spans = [Span(2 * index, 2 * index + 1) for index in range(3)]
    links = tuple(Link(data.draw(st.sampled_from(spans)), word, 1.0) for word in find_words(text))
    constraints = [Constraint(s, (target,)) for s, target in zip(spans, targets, strict=False)]
    repaired = obeyed(Draft(text, links), constraints, "fr")
    assert unmet(constraints, Draft(repaired.text), "fr") == []

"""What terms ask of a translation."""

import re

import pytest

from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Sense, StoredEntry, Term, TermHit, TermStatus
from assistant.model.text import Span
from assistant.mt.forms import accepted_forms, likeliest_form
from assistant.terms.constraints import term_rules

ADMITTED, FORBIDDEN = TermStatus.ADMITTED, TermStatus.FORBIDDEN


def sense(source, *targets, priority=0, do_not_translate=False, language="fr"):
    source = Term("en", source) if isinstance(source, str) else source
    targets = tuple(Term(language, t) if isinstance(t, str) else t for t in targets)
    entry = Entry((source, *targets), do_not_translate)
    return Sense(StoredEntry(1, "Main", entry), priority, source, targets)


def rules(marked, *senses, language="fr"):
    """The term stands in brackets."""
    span = Span(marked.index("["), marked.index("]") - 1)
    text = re.sub(r"[\[\]]", "", marked)
    return term_rules(text, [TermHit(span, senses)], LanguagePair("en", language))


def targets(marked, *senses):
    return [target for found in rules(marked, *senses).constraints for target in found.targets]


def test_preferred_terms_hold_and_admitted_ones_are_a_choice_without_them():
    admitted = Term("fr", "remise", ADMITTED), Term("fr", "rabais", ADMITTED)
    assert targets("A [rebate].", sense("rebate", "ristourne", *admitted)) == ["ristourne"]
    assert targets("A [rebate].", sense("rebate", *admitted)) == ["remise", "rabais"]


@pytest.mark.parametrize(
    ("language", "target", "wanted"),
    [
        ("fr", "la facture", "facture"),
        ("fr", "l’addition", "addition"),
        ("fr", "facture(s)", "facture"),
        ("fr", "facture (f)", "facture"),
        ("fr", "compte (m/f)", "compte"),
        ("fr", "lettre", "lettre"),
        ("de", "die Rechnung", "Rechnung"),
        ("de", "Rechnung, die", "Rechnung"),
    ],
)
def test_a_glossarys_notation_stays_out_of_the_sentence(language, target, wanted):
    entry = sense("invoice", target, language=language)
    assert rules("Each [invoice] is due.", entry, language=language)[0][0].targets == (wanted,)


def test_an_article_or_bracket_that_is_part_of_the_term_stays():
    assert targets("It rose [once].", sense("once", "une fois")) == ["une fois"]
    assert targets("The [file(s)].", sense("file(s)", "fichier(s)")) == ["fichier(s)"]


def test_a_lower_priority_yields_and_an_equal_one_is_a_choice():
    first, second = sense("duty", "droit", priority=1), sense("duty", "devoir", priority=1)
    assert targets("A [duty].", first, second, sense("duty", "taxe")) == ["droit", "devoir"]


def test_a_term_is_forbidden_unless_a_higher_priority_allows_it():
    ban = Term("fr", "taxe", FORBIDDEN)
    over = rules("A [duty].", sense("duty", ban, priority=1), sense("duty", "taxe", "droit"))
    assert (over.constraints[0].targets, over.forbidden) == (("droit",), ("taxe",))
    under = rules("A [duty].", sense("duty", "taxe", priority=1), sense("duty", ban))
    assert (under.constraints[0].targets, under.forbidden) == (("taxe",), ())


def test_a_forbidden_inflection_of_the_preferred_term_does_not_meet_it():
    found = rules("The [data].", sense("data", "données", Term("fr", "donnée", FORBIDDEN)))
    assert list(accepted_forms(found.constraints[0], "fr")) == ["données"]


def test_an_abbreviation_is_rendered_by_one_and_a_full_form_in_full():
    full, short = "produit intérieur brut", Term("fr", "PIB", ADMITTED, is_abbreviation=True)
    assert targets("Its [GDP] fell.", sense("GDP", full, short)) == ["PIB"]
    assert targets("Its [GDP] fell.", sense("GDP", full)) == [full]
    long = sense("gross domestic product", "PIB", full)
    assert targets("Its [gross domestic product] fell.", long) == [full]


def test_what_is_not_to_be_translated_stays_as_written():
    assert targets("Two [APIs] exist.", sense("API", "IPA", do_not_translate=True)) == ["APIs"]
    assert targets("Close the [windows].", sense("Windows", do_not_translate=True)) == []


@pytest.mark.parametrize(
    ("marked", "source", "target"),
    [
        ("Members must [report] any change.", "report", "rapport"),
        ("See how many of them [match] to entries.", "match", "concordance"),
        ("They [tested] it.", "test", "essai"),
        ("The [grant] was paid.", "grant", "accorder"),
        ("The reaction is purely [chemical].", "chemical", "produit chimique"),
        ("The World [Health] Organization agreed.", "health", "salubrité"),
        ("She wrote to the Ministry of [Health] today.", "health", "salubrité"),
        ("A ten-[year]-old boy left.", "year", "exercice"),
        ("We ate [turkey] there.", "Turkey", "Turquie"),
        ("We flew to [Turkey] today.", "turkey", "dinde"),
    ],
)
def test_a_term_is_not_forced_on_another_word(marked, source, target):
    assert targets(marked, sense(source, target)) == []


@pytest.mark.parametrize(
    ("marked", "source", "target", "written"),
    [
        ("Two [duties] apply.", "duty", "droit de douane", "droits de douane"),
        ("One [measure] applies.", "measures", "mesures", "mesure"),
        ("The [goods] left.", "goods", "marchandise", "marchandise"),
        ("The [Panel] agreed to it.", "panel", "groupe spécial", "groupe spécial"),
        ("Better [Health] Care", "health", "salubrité", "salubrité"),
        ("The [bound rate] is high.", "Bound Rate", "Taux Consolidé", "taux consolidé"),
        ("[Bound rates] are high.", "Bound Rate", "Taux Consolidé", "taux consolidés"),
        ("A [waiver] is due.", "WAIVER", "DÉROGATION", "dérogation"),
        ("A [waiver] is due.", "waiver", "Dérogation", "dérogation"),
        ("A [member state] left.", "Member State", "État Membre", "État membre"),
        ("A [rule of origin] holds.", "Rule Of Origin", "Règle D’Origine", "règle d’origine"),
        ("A [WTO member] left.", "WTO Member", "Membre De L’OMC", "membre de l’OMC"),
        ("The [Appellate Body] met.", "Appellate Body", "Organe d’appel", "Organe d’appel"),
        ("[Turkey] left early.", "Turkey", "Turquie", "Turquie"),
        ("[Geneva] is far.", "Geneva", "Genève", "Genève"),
    ],
)
def test_the_form_that_a_term_takes(marked, source, target, written):
    (constraint,) = rules(marked, sense(source, target)).constraints
    assert likeliest_form(constraint, "fr") == written


@pytest.mark.parametrize(
    ("marked", "source", "target", "written"),
    [
        ("The [bound rates] rose.", "Bound Rate", "Gebundener Zollsatz", "gebundene Zollsätze"),
        ("They [levy] a tax.", "Levy", "Erheben", "erheben"),
        ("Two [duties] rose.", "duty", "Zoll", "Zölle"),
    ],
)
def test_the_form_that_a_german_term_takes(marked, source, target, written):
    found = rules(marked, sense(source, target, language="de"), language="de")
    assert written in accepted_forms(found.constraints[0], "de")
    assert target not in accepted_forms(found.constraints[0], "de")


def test_the_sentence_picks_the_sense_of_its_part_of_speech():
    noun = sense(Term("en", "test", part_of_speech="noun"), "essai", priority=1)
    verb = sense(Term("en", "test", part_of_speech="verb"), "tester")
    assert targets("We must [test] it.", noun, verb) == ["tester"]
    assert targets("The [test] failed.", noun, verb) == ["essai"]


def test_of_a_glossarys_spelling_variants_the_texts_own_holds():
    variants = sense("Covid 19", "Covid 19"), sense("covid19", "covid19")
    assert targets("It is [COVID-19].", *variants) == ["COVID-19"]
    variants = sense("e mail", "mél"), sense("e-mail", "courriel")
    assert targets("An [e-mail].", *variants) == ["courriel", "mél"]

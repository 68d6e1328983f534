"""Terms in the form that the sentence needs: from the real model, and by rule for any engine."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.typography import default_typography
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Draft, Link, Role
from assistant.model.question import Answer
from assistant.model.term import Entry, Term
from assistant.model.text import Span
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.forbidding import find_forbidden, without_forbidden
from assistant.mt.obeying import obeyed, unmet
from assistant.mt.stand_ins import STAND_INS
from assistant.questions.answers import AnswerIndex
from assistant.store.termbases import Termbases
from assistant.terms.constraints import term_rules
from assistant.terms.recognition import Recogniser


@pytest.fixture
def with_entry(drafter, tmp_path):
    def drafted(text, entry, language="fr"):
        languages = LanguagePair("en", language)
        with Termbases.open(tmp_path) as store:
            store.add("Main", [entry])
            rules = term_rules(text, Recogniser(store, languages).find(text), languages)
        return drafter(language).draft([Request(text, rules.constraints)])[0].text

    return drafted


@pytest.mark.parametrize(
    ("language", "text", "source", "target", "holds"),
    [
        ("fr", "The duties are high.", "duty", "droit antidumping", "Les droits antidumping sont"),
        ("fr", "They got a high rebate.", "rebate", "ristourne", "une ristourne élevée"),
        (
            "fr",
            "The discount was paid.",
            "discount",
            "ristourne",
            "La ristourne a été (pay|vers)ée",
        ),
        ("fr", "The treaty is signed.", "treaty", "accord", "L’accord est signé\\."),
        ("fr", "The rules are binding.", "binding", "impératif", "règles sont impératives"),
        ("fr", "They notify the changes.", "notify", "signaler", "Ils signalent"),
        ("fr", "We have lifted the ban.", "lift", "abroger", "avons abrogé"),
        ("de", "We agree with the duties.", "duty", "Zoll", "den Zöllen"),
        ("de", "The amount of the duty is high.", "duty", "Aufschlag", "des Aufschlage?s"),
        ("de", "We pay a high duty.", "duty", "Abgabe", "eine hohe Abgabe"),
        ("de", "She won a gold medal.", "gold", "Gold", "Goldmedaille"),
        ("de", "They need a new rate.", "rate", "fester Satz", "einen neuen festen Satz"),
        ("ro", "The duties are high.", "duty", "taxă vamală", "Taxele vamale sunt"),
        ("ro", "The text of the treaty is long.", "treaty", "acord", "acordului"),
    ],
)
def test_a_term_takes_its_form_and_its_neighbours_agree(
    with_entry, language, text, source, target, holds
):
    entry = Entry((Term("en", source), Term(language, target)))
    assert re.search(holds, with_entry(text, entry, language))


@pytest.mark.parametrize(("gender", "holds"), [("feminine", "La COVID"), ("masculine", "Le COVID")])
def test_the_termbase_settles_the_gender(with_entry, gender, holds):
    entry = Entry((Term("en", "disease"), Term("fr", "COVID", gender=gender)))
    assert holds in with_entry("The disease is dangerous.", entry)


def test_what_is_not_to_be_translated_keeps_even_its_case(with_entry):
    entry = Entry((Term("en", "make"),), do_not_translate=True)
    assert with_entry("make is a useful tool.", entry).startswith("make ")


def test_a_german_answer_is_declined_and_keeps_its_plural(drafter):
    text = "We agree with the duties."
    index = AnswerIndex([text], LanguagePair("en", "de"))
    request = Request(text, index.constraints([Answer("duties", "Zölle")])[1])
    assert "den Zöllen" in drafter("de").draft([request])[0].text


def spliced(marked, target, role, language):
    hole = Span(marked.index("["), marked.index("]") - 1)
    draft = Draft(re.sub(r"[\[\]]", "", marked), (Link(Span(0, 4), hole, 1.0),))
    term = Constraint(Span(0, 4), (target,), ConstraintKind.TERM, True, role)
    return obeyed(draft, [term], language).text


@pytest.mark.parametrize(
    ("marked", "target", "expected"),
    [
        (
            "Un nouveau [rabais] élevé est dû.",
            "ristourne",
            "Une nouvelle ristourne élevée est due.",
        ),
        ("à chaque nouveau [rabais]", "taxe", "à chaque nouvelle taxe"),
        ("Cette [taxe] a été levée.", "impôt", "Cet impôt a été levé."),
        ("le texte de la [loi] signée", "hébergement", "le texte de l'hébergement signé"),
        ("le taux du [rabais] appliqué", "ristourne", "le taux de la ristourne appliqué"),
        ("La [note] présente un cas.", "rapport", "Le rapport présente un cas."),
        ("Le [droit] produit des recettes.", "taxe", "La taxe produit des recettes."),
        ("Le prix et le [droit] sont bas.", "taxe", "Le prix et la taxe sont bas."),
    ],
)
def test_french_words_agree_with_a_spliced_noun(marked, target, expected):
    assert spliced(marked, target, Role.SINGULAR, "fr") == expected


@pytest.mark.parametrize(
    ("language", "role", "marked", "target", "expected"),
    [
        ("fr", Role.PLURAL, "La [taxe] est levée.", "droit", "Les droits sont levés."),
        ("fr", Role.PLURAL, "Certains anciens [prix].", "taxe", "Certaines anciennes taxes."),
        ("fr", Role.VERB, "Ils [informaient] tout.", "signaler", "Ils signalaient tout."),
        ("fr", Role.VERB, "Il le [calcule].", "mesurer", "Il le mesure."),
        ("fr", Role.ADJECTIVE, "des taxes [fixées]", "consolidé", "des taxes consolidées"),
        ("es", Role.PLURAL, "los [tipos]", "arancel consolidado", "los aranceles consolidados"),
        ("es", Role.ADJECTIVE, "tasas [fijadas]", "consolidado", "tasas consolidadas"),
        ("de", Role.SINGULAR, "zur hohen [Steuer]", "Aufschlag", "zum hohen Aufschlag"),
        ("de", Role.SINGULAR, "trotz eines [Zolls]", "Abgabe", "trotz einer Abgabe"),
        ("de", Role.PLURAL, "mit den [Steuern]", "Zoll", "mit den Zöllen"),
        ("de", Role.SINGULAR, "ein Staat, der [Geld] hat", "Macht", "ein Staat, der Macht hat"),
        ("ro", Role.SINGULAR, "Este un [tarif].", "taxă", "Este o taxă."),
        ("ro", Role.PLURAL, "[Taxele] rămân.", "rabat", "Rabaturile rămân."),
        ("de", Role.SINGULAR, "Chef des [Rats]", "Schiedsausschuss", "Chef des Schiedsausschusses"),
        ("ro", Role.SINGULAR, "Suma [plății] crește.", "taxă", "Suma taxei crește."),
        ("de", Role.SINGULAR, "Dieser [Rabatt] gilt.", "Abgabe", "Diese Abgabe gilt."),
        ("de", Role.SINGULAR, "die Höhe der [Steuer]", "Zoll", "die Höhe des Zolls"),
        (
            "fr",
            Role.ADJECTIVE,
            "La hausse du taux est [grave].",
            "nocif",
            "La hausse du taux est nocive.",
        ),
    ],
)
def test_a_spliced_term_is_inflected(language, role, marked, target, expected):
    assert spliced(marked, target, role, language) == expected


@pytest.mark.parametrize(
    ("text", "target", "role", "is_met"),
    [
        ("Die Einfuhrzölle steigen.", "Zoll", Role.PLURAL, True),
        ("Die Zollsätze steigen.", "Zoll", Role.MODIFIER, True),
        ("Der Zoll steigt.", "Zoll", Role.PLURAL, False),
        ("Die Ratte rennt.", "Rat", Role.NOUN, False),
        ("Er führt den Zoll ein.", "einführen", Role.VERB, True),
        ("Er führt ein Heer.", "einführen", Role.VERB, False),
        ("zur Einführung des Zolls", "einführen", Role.VERB, True),
    ],
)
def test_what_meets_a_german_term(text, target, role, is_met):
    term = Constraint(Span(0, 4), (target,), ConstraintKind.TERM, True, role)
    assert bool(unmet([term], Draft(text), "de")) != is_met


@pytest.mark.parametrize(
    ("language", "term", "text", "found"),
    [
        ("fr", "taux lié", "Les Taux liés montent.", ["Taux liés"]),
        ("fr", "impacter", "Ils ont été impactés.", ["impactés"]),
        ("fr", "œil", "Ses yeux.", ["yeux"]),
        ("fr", "art", "La partie.", []),
        ("fr", "OR", "Or il part.", ["Or"]),
        ("fr", "OR", "De l’or.", []),
        ("de", "Zoll", "Mit den Zöllen.", ["Zöllen"]),
        ("de", "einführen", "Er führte es ein.", ["führte"]),
        ("ro", "taxă", "Suma taxelor.", ["taxelor"]),
        ("ru", "пошлина", "Размер пошлины.", ["пошлины"]),
        ("zh", "关税", "征收关税。", ["关税"]),
    ],
)
def test_a_forbidden_term_is_found_in_any_inflection(language, term, text, found):
    assert [span.of(text) for span in find_forbidden([term], text, language)] == found


@pytest.mark.parametrize(
    ("language", "text", "forbidden", "holds"),
    [
        ("fr", "The cars are parked outside.", ("voiture",), r"Les \w+s sont"),
        ("fr", "We started the work.", ("commencer", "entamer"), "avons \\w+ l"),
        ("fr", "The company hired workers.", ("entreprise", "société"), r"\w a embauché des"),
        (
            "de",
            "The company is growing.",
            ("Unternehmen",),
            "Die Firma|Die Gesellschaft|Der Konzern",
        ),
    ],
)
def test_the_engine_finds_another_word(drafter, language, text, forbidden, holds):
    free, kept_off = drafter(language).draft([Request(text), Request(text, forbidden=forbidden)])
    assert find_forbidden(forbidden, free.text, language)
    assert not find_forbidden(forbidden, kept_off.text, language)
    assert re.search(holds, kept_off.text)


def test_a_forbidden_word_may_be_part_of_a_required_term(drafter):
    term = Constraint(Span(4, 8), ("droit de douane",), ConstraintKind.TERM)
    request = Request("The duty is high.", (term,), forbidden=("droit",))
    assert "droit de douane" in drafter().draft([request])[0].text


def test_an_engine_that_ignores_bans_is_overruled_and_flagged():
    copying = Drafter(STAND_INS["copy"], LanguagePair("en", "fr"), default_typography("fr"))
    (draft,) = copying.draft([Request("Two mails came.", forbidden=("mail",))])
    assert (draft.text, draft.omitted) == ("Two […] came.", (Span(4, 9),))


WORDS = st.lists(st.sampled_from(["le", "droit", "droits", "taux", "lié", "l'", ","]), max_size=7)


@given(WORDS, st.lists(st.sampled_from(["droit", "taux lié", "le droit", "…", ""]), max_size=3))
def test_the_last_resort_cannot_fail(words, forbidden):
    text = " ".join(words)
    draft = Draft(text, tuple(Link(word, word, 1.0) for word in find_words(text)))
    draft = obeyed(draft, [Constraint(Span(0, 2), ("taux",))], "fr")
    cleared = without_forbidden(forbidden, text, draft, "fr")
    assert not find_forbidden(forbidden, cleared.text, "fr")
    assert [placed.target.of(cleared.text) for placed in cleared.placements] == ["taux"]


def test_one_of_a_long_list_of_forbidden_terms_is_found():
    syllables = [a + b for a, b in product("bdlmprst", "aeiou")]
    forbidden = (*("".join(parts) + "que" for parts in product(syllables, repeat=3)), "droit")
    text = "Les droits de douane sont levés par le pays importateur."
    assert [span.of(text) for span in find_forbidden(forbidden, text, "fr")] == ["droits"]


def test_a_compound_keeps_the_one_of_several_terms_that_it_has():
    term = Constraint(Span(0, 4), ("Abend", "Nacht"), ConstraintKind.TERM, True, Role.SINGULAR)
    assert obeyed(Draft("am Freitagnacht"), [term], "de").text == "an der Freitagnacht"

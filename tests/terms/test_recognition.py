import unicodedata
from pathlib import Path

import pytest

from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Term, Termbase, TermStatus
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser, term_key

EN_FR = LanguagePair("en", "fr")
_, *OCCURRENCES = (
    line.split("\t")
    for line in Path(__file__).with_name("occurrences.tsv").read_text("utf-8").splitlines()
)


@pytest.fixture
def store():
    with Termbases.open() as opened:
        yield opened


def entry(source, target="chose", language="en", **details):
    return Entry((Term(language, source, **details), Term("fr", target)))


def found(store, text, languages=EN_FR, termbases=None):
    return [hit.span.of(text) for hit in Recogniser(store, languages, termbases).find(text)]


def translations(store, text, languages=EN_FR):
    (hit,) = Recogniser(store, languages).find(text)
    return [target.text for sense in hit.senses for target in sense.targets]


@pytest.mark.parametrize(("language", "term", "text", "expected"), OCCURRENCES)
def test_a_term_is_found_where_a_reader_would_see_it(store, language, term, text, expected):
    store.add("Main", [Entry((Term(language, term), Term("de-AT", "Ding")))])
    for form in ("NFC", "NFD"):
        hits = found(store, unicodedata.normalize(form, text), LanguagePair(language, "de"))
        assert "|".join(hits) == unicodedata.normalize(form, expected)


def test_invisible_characters_and_decomposed_terms_make_no_difference(store):
    store.add("Main", [entry("anti-dumping duty"), entry("cafe\u0301"), entry("ping")])
    text = "\u200eanti\u00addum\u00adping\u00a0du\u00adties\u200e, cafés, dum\u00adping \ud800"
    assert found(store, text) == ["anti\u00addum\u00adping\u00a0du\u00adties", "cafés"]


@pytest.mark.parametrize(
    ("term", "target", "part", "text", "expected"),
    [
        ("see", "voir", "", "They saw it cut with a saw.", ["saw"]),
        ("meet", "rencontrer", "", "We are meeting them after the meeting.", ["meeting"]),
        ("build", "construire", "", "They are building a tall building.", ["building"]),
        ("develop", "développer", "", "They developed it.", ["developed"]),
        ("carry out", "effectuer", "", "It was carried out.", ["carried out"]),
        ("rat", "dénoncer", "verb", "They rated it.", []),
        ("book", "réserver", "verb", "She booked it.", ["booked"]),
        ("book", "livre", "", "She booked it.", []),
        ("book", "réserver", "noun", "She booked two books.", ["books"]),
        ("large", "grand", "", "A larger share", ["larger"]),
        ("chemical", "chimique", "adjective", "Chemicals leak.", []),
        ("Turkey", "Turquie", "proper noun", "A turkey from Turkey", ["Turkey"]),
    ],
)
def test_forms_follow_the_part_of_speech(store, term, target, part, text, expected):
    store.add("Main", [entry(term, target, part_of_speech=part)])
    assert found(store, text) == expected


def test_a_case_sensitive_term_inflects_but_keeps_its_capitals(store):
    store.add("Main", [entry("Party", case_sensitive=True)])
    assert found(store, "A party, the Parties, THE PARTY, a Party") == ["Parties", "Party"]


def test_the_longest_wins_wherever_it_starts(store):
    store.add("Main", map(entry, ["free trade", "trade agreement text", "free", "trade", "text"]))
    assert found(store, "free trade agreement texts") == ["free", "trade agreement texts"]


def test_senses_go_by_priority_then_exactness_then_age(store):
    store.add("Main", [entry("minutes", "procès-verbal"), entry("minute", "old")])
    store.add("Main", [entry("minute", "new")])
    assert translations(store, "The minutes") == ["procès-verbal", "new", "old"]
    store.add("Client", [entry("minute", "client's")])
    store.save(Termbase("Client", priority=1))
    assert translations(store, "The minutes")[0] == "client's"


def test_an_entry_is_one_sense_under_its_closest_term(store):
    terms = (
        Term("en", "e-mail"),
        Term("en", "email", TermStatus.FORBIDDEN),
        Term("fr", "courriel"),
    )
    store.add("Main", [Entry(terms)])
    hits = Recogniser(store, EN_FR).find("An email, an e-mail")
    assert [[sense.term for sense in hit.senses] for hit in hits] == [[terms[1]], [terms[0]]]


def test_the_exact_variant_of_the_source_comes_first(store):
    store.add("Main", [entry("lift", tag, tag) for tag in ("en-GB", "en", "en-US")])
    assert translations(store, "A lift")[0] == "en"
    assert translations(store, "A lift", LanguagePair("en-GB", "fr")) == ["en-GB", "en", "en-US"]


def test_targets_are_of_the_variant_and_in_order_of_status(store):
    terms = (
        Term("en", "email"),
        Term("fr", "mail", TermStatus.ADMITTED),
        Term("fr-CA", "mail", TermStatus.FORBIDDEN),
        Term("fr-FR", "mél"),
        Term("fr", "message"),
        Term("fr-CA", "courriel"),
    )
    store.add("Main", [Entry(terms)])
    assert translations(store, "email") == ["message", "mél", "courriel", "mail"]
    (hit,) = Recogniser(store, LanguagePair("en", "fr-CA")).find("email")
    assert hit.senses[0].targets == (terms[5], terms[4], terms[2])


def test_an_entry_without_a_translation_counts_only_if_it_is_not_to_be_translated(store):
    untranslated = Entry((Term("en", "trade union"), Term("de", "Gewerkschaft")))
    store.add("Main", [untranslated, entry("trade"), Entry((Term("en", "Erasmus"),), True)])
    assert found(store, "The Erasmus trade union") == ["Erasmus", "trade"]


def test_only_the_chosen_termbases_count(store):
    store.add("Main", [entry("trade")])
    store.add("Client", [entry("trade union")])
    assert found(store, "A trade union", termbases=["Main", "Gone"]) == ["trade"]
    assert found(store, "A trade union", termbases=[]) == []


def test_changes_through_another_connection_are_seen(store):
    recogniser = Recogniser(store, EN_FR)
    assert recogniser.find("A panel") == []
    with Termbases.open() as other:
        other.add("Main", [entry("panel")])
        (hit,) = recogniser.find("A panel")
        other.replace(hit.senses[0].stored.id, entry("board"))
        assert [hit.span for hit in recogniser.find("A panel, a board")] == [(11, 16)]
        other.delete_termbase("Main")
        assert recogniser.find("A board") == []


def test_forbidden_terms_with_no_source_term_are_banned_everywhere(store):
    recogniser = Recogniser(store, EN_FR, ["Main"])
    assert recogniser.banned() == ()
    forbid = lambda text, language="fr": Term(language, text, TermStatus.FORBIDDEN)  # noqa: E731
    store.add("Other", [Entry((forbid("solutionner"),))])
    store.add(
        "Main",
        [
            Entry((forbid("impacter"), Term("fr", "toucher"), forbid("impacten", "de"))),
            Entry((Term("en-GB", "digital"), forbid("digital"))),
        ],
    )
    assert recogniser.banned() == ("impacter",)


@pytest.mark.parametrize(
    ("language", "one", "other", "same"),
    [
        ("en", "anti-dumping duty", "Antidumping duties", True),
        ("en", "NGO", "NGOs", True),
        ("en", "ratify", "ratified", True),
        ("en", "workers’ rights", "workers' right", True),
        ("en", "developing country", "developed country", False),
        ("en", "goods", "good", False),
        ("en", "AIDS", "aid", False),
        ("fr", "mesure anti-dumping définitive", "mesures antidumping définitives", True),
        ("fr", "marché", "marche", False),
        ("ru", "таможенная пошлина", "таможенных пошлин", True),
        ("ar", "كتاب", "بالكتاب", True),
    ],
)
def test_term_keys(language, one, other, same):
    assert (term_key(one, language) == term_key(other, language)) == same

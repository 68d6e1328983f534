import gzip
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.language.citation import cited, in_number
from assistant.memory.lexicons import learn
from assistant.memory.renderings import Renderings
from assistant.model.document import LanguagePair
from assistant.store.library import Library
from corpora import DATA, needs_corpora
from extraction.texts import PAIRS, candidates
from units import EN_FR, unit


def test_terms_and_their_whole_translations_come_in_the_singular():
    targets = {source: found.target for source, found in candidates(PAIRS).items()}
    assert targets.items() >= {
        ("safeguard measure", "mesure de sauvegarde"),
        ("tariff quota", "contingent tarifaire"),
        ("database", "base de données"),
        ("panel", "groupe spécial"),
        ("Member State", "État membre"),
    }


def test_variants_count_as_one():
    found = candidates(
        [
            "Randomized trials of health care are rare.",
            "We ran a randomised trial in healthcare.",
            "The cost of health-care rose after the randomised trial.",
        ]
    )
    assert found["randomised trial"].occurrences == 3
    assert [
        one.occurrences for name, one in found.items() if "care" in name and "health" in name
    ] == [3]


def test_an_acronym_goes_with_its_full_form():
    found = candidates(
        [
            ("The body mass index (BMI) rose.", "L’indice de masse corporelle (IMC) a augmenté."),
            ("The BMI fell.", "L’IMC a baissé."),
            ("We measured the body mass index.", "Nous avons mesuré l’indice de masse corporelle."),
        ]
    )
    index = found["body mass index"]
    assert (index.abbreviation, index.target_abbreviation, index.occurrences) == ("BMI", "IMC", 4)
    assert "BMI" not in found


def test_a_part_of_a_term_is_listed_only_if_it_stands_elsewhere_too():
    found = candidates(
        f"They {verb} the {phrase}."
        for verb in ("used", "studied", "compared")
        for phrase in ("magnetic resonance imaging", "systolic blood pressure", "blood pressure")
    )
    assert {"magnetic resonance imaging", "systolic blood pressure", "blood pressure"} <= {*found}
    assert not {"resonance imaging", "magnetic resonance", "systolic blood"} & {*found}


def test_a_rare_word_outranks_an_everyday_one_that_is_more_frequent():
    rows = [
        f"The {noun} was {how}." for noun in ("house", "stent") for how in ("new", "old", "wet")
    ]
    ranked = list(candidates([*rows, "We saw the house.", "They sold the house."]))
    assert ranked.index("stent") < ranked.index("house")


def test_a_rare_verb_is_listed_in_the_infinitive():
    rows = ["They allocated it.", "We allocate them.", "She allocates it.", "He goes.", "We go."]
    [verb] = candidates([*rows, "They went."]).values()
    assert (verb.source, verb.part_of_speech) == ("allocate", "verb")


def test_a_heading_that_recurs_is_no_term():
    assert candidates([f"Table {number}" for number in range(50)]) == {}


def test_a_text_without_translations_gets_them_from_the_memory():
    with Library.open() as library:
        library.add("Main", [unit(*pair) for pair in PAIRS])
    found = candidates(["A tariff quota applies.", "The tariff quota and the stent are new."])
    assert found["tariff quota"].target == "contingent tarifaire"
    assert found["stent"].target is None


def test_the_memory_renders_a_phrase_in_its_number():
    with Library.open() as library:
        library.add("Main", [unit(*pair) for pair in PAIRS])
        learn(library, EN_FR)
        phrases = ["safeguard measures", "tariff quota", "unheard of"]
        plural, singular, unknown = Renderings(library, EN_FR).of(phrases)
        assert Renderings(library, EN_FR, ["Other"]).of(phrases) == [[], [], []]
    assert plural == [("mesures de sauvegarde", 12, 1)]
    assert (singular[0].text, unknown) == ("contingent tarifaire", [])


@pytest.mark.parametrize(
    ("plural", "singular", "language"),
    [
        ("droits de douane consolidés", "droit de douane consolidé", "fr"),
        ("maladies des artères coronaires", "maladie des artères coronaires", "fr"),
        ("pays partenaires", "pays partenaire", "fr"),
        ("rules of origin", "rule of origin", "en"),
        ("dairy calves", "dairy calf", "en"),
        ("soins palliatifs", "soins palliatifs", "fr"),
        ("SMEs", "SME", "en"),
    ],
)
def test_the_singular_of_a_phrase(plural, singular, language):
    assert in_number(plural, language, False) == singular


@pytest.mark.parametrize(
    ("found", "form", "language"),
    [
        ("сопутствующими заболеваниями", "сопутствующее заболевание", "ru"),
        ("летучих мышей", "летучая мышь", "ru"),
        ("сахарного диабета", "сахарный диабет", "ru"),
        ("фактора риска", "фактор риска", "ru"),
        ("flutartigen Überschwemmungen", "flutartige Überschwemmung", "de"),
        ("tropischen Stürmen", "tropischer Sturm", "de"),
        ("للحجر الصحي", "الحجر الصحي", "ar"),
    ],
)
def test_a_phrase_is_cited_in_the_nominative_where_its_gender_shows(found, form, language):
    assert cited([found], language) == form


def test_french_is_read_without_a_tagger():
    found = candidates([pair[::-1] for pair in PAIRS], LanguagePair("fr", "en"))
    assert found["mesure de sauvegarde"].target == "safeguard measure"
    assert not [source for source in found if "examin" in source]


def test_a_language_without_any_list_has_its_function_words_guessed():
    rows = [f"Leo ushuru forodha {word} na {word}ji kwa sasa." for word in ("pili", "tatu", "nane")]
    assert next(iter(candidates(rows, LanguagePair("sw", "en")))) == "ushuru forodha"


@needs_corpora
def test_chinese_is_cut_into_words():
    lines = (DATA / "parallel/tico19-dev.en-zh.tsv").read_text(encoding="utf-8").split("\n")[1:400]
    found = candidates([line.split("\t")[:0:-1] for line in lines], LanguagePair("zh", "en"))
    assert found["冠状病毒"].target == "coronavirus"
    assert not [source for source in found if source.startswith("的")]


@needs_corpora
def test_real_terms_lead_the_list_of_a_memory():
    with gzip.open(DATA / "parallel/medline-train.en-fr.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [line.split("\t")[1] for line in islice(file, 1, 3000)]
    top = {*islice(candidates(rows), 100)}
    assert {"risk factor", "health care"} <= top
    assert not {"Abstract", "study", "present study", "patient", "total"} & top


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.text(), st.text()), max_size=3), st.sampled_from(["en", "fr", "zh"]))
def test_any_text_gives_sound_candidates(rows, language):
    rows = [*rows, *((f"{source} ({source})", target) for source, target in rows)]
    for found in candidates(rows, LanguagePair(language, "es")).values():
        assert found.source and all(example.source.marked for example in found.examples)

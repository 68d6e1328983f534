import pytest

from assistant.language.lemmas import all_words, inflections, is_known, lemma


@pytest.mark.parametrize(
    ("language", "word", "expected"),
    [
        ("en-GB", "Measures", "measure"), ("en", "STATES", "state"), ("en", "US", "us"),
        ("en", "tariff-rates", "tariff-rate"), ("fr", "journaux", "journal"),
        ("de", "Zölle", "zoll"), ("zh", "会议", "会议"), ("xh", "Abantu", "abantu"), ("en", "", ""),
    ],
)  # fmt: skip
def test_lemma(language, word, expected):
    assert lemma(word, language) == expected


def test_known_words():
    words = ["tariffs", "TARIFFS", "tariff-rate", "rules-of-origin", "tarrifs", "zorb-ixq", ""]
    assert [word for word in words if is_known(word, "en")] == words[:4]
    assert not is_known("会议", "zh")


def test_all_words_are_forms_not_only_lemmas():
    assert {"journal", "journaux"} <= set(all_words("fr"))
    assert list(all_words("zh")) == []


@pytest.mark.parametrize(
    ("language", "singular", "plural"),
    [
        ("fr", "mesure", "mesures"),
        ("fr", "mesure de sauvegarde", "mesures de sauvegarde"),
        ("fr", "droit antidumping", "droits antidumping"),
        ("fr", "contingent tarifaire", "contingents tarifaires"),
        ("fr", "taux consolidé", "taux consolidés"),
        ("fr", "entrepôt sous douane", "entrepôts sous douane"),
        ("fr-CA", "journal officiel", "journaux officiels"),
        ("fr", "licence d’importation", "licences d’importation"),
        ("fr", "mesure sanitaire et phytosanitaire", "mesures sanitaires et phytosanitaires"),
        ("fr", "obstacle non tarifaire", "obstacles non tarifaires"),
        ("fr", "nouvel accord", "nouveaux accords"),
        ("fr", "État membre", "États membres"),
        ("fr", "sous-comité", "sous-comités"),
        ("fr", "test\u00a0PCR", "tests\u00a0PCR"),
        ("fr", "cytokine", "cytokines"),
        ("fr", "taxe", "taxes"),
        ("es", "medida de salvaguardia", "medidas de salvaguardia"),
        ("es", "arancel consolidado", "aranceles consolidados"),
        ("es", "subvención", "subvenciones"),
        ("de", "Schutzmaßnahme", "Schutzmaßnahmen"),
        ("en", "rule of origin", "rules of origin"),
        ("en", "trade policy", "trade policies"),
    ],
)
def test_a_phrase_has_exactly_its_other_number(language, singular, plural):
    assert inflections(singular, language) == [singular, plural]
    assert inflections(plural, language) == [plural, singular]


@pytest.mark.parametrize(
    ("language", "phrase", "wanted", "wrong"),
    [
        ("fr", "droit de douane consolidé", "droits de douane consolidés",
         "droits de douanes consolidés"),
        ("fr", "consolidé", "consolidées", "consolider"),
        ("fr", "données", "donnée", "donnés"),
        ("de", "gebundener Zollsatz", "gebundenen Zollsätzen", "gebundenes Zollsatz"),
        ("de", "Zollkontingent", "Zollkontingente", "ZollKontingente"),
        ("de", "Europäische Union", "Europäischen Union", "Europäische Unionen"),
        ("ro", "taxă vamală", "taxelor vamale", "taxele vamală"),
        ("ro", "stat membru", "statele membre", "stau membru"),
        ("ro", "producător european", "producătorii europeni", "producătorii europene"),
    ],
)  # fmt: skip
def test_words_agree_in_gender_and_case(language, phrase, wanted, wrong):
    forms = inflections(phrase, language)
    assert forms[0] == phrase and len(forms) == len(set(forms)) <= 24
    assert wanted in forms and wrong not in forms


@pytest.mark.parametrize(
    "phrase",
    [
        "OMC", "Genève", "Paris", "Nations Unies", "Organisation mondiale du commerce", "mesurer",
        "pays en développement", "coronavirus", "nation la plus favorisée", "en franchise", "", " ",
    ],
)  # fmt: skip
def test_what_does_not_inflect(phrase):
    assert inflections(phrase, "fr") == [phrase]

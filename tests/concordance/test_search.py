import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from alignment.phrasebook import SENTENCES
from assistant.memory.concordance import Search
from assistant.memory.fragments import find_fragments
from assistant.memory.lexicons import learn
from assistant.model.concordance import Filters, Query
from assistant.model.document import LanguagePair
from assistant.model.errors import InputError
from units import EN_FR, unit

FR_EN = LanguagePair("fr", "en")


def search(library, phrase, languages=EN_FR, **how):
    return Search(library, Query(phrase, languages, **how)).more()


def found(library, phrase, languages=EN_FR, **how):
    return [hit.lines[0].marked for hit in search(library, phrase, languages, **how).hits]


def test_hits_are_newest_first_with_their_translations_counted(library):
    learn(library, EN_FR)
    results = search(library, "levy")
    assert [hit.lines[1].marked for hit in results.hits] == ["prélèvement", "taxe", "taxes", "taxe"]
    assert [(t.text, len(t.units)) for t in results.translations] == [
        ("taxe", 3),
        ("prélèvement", 1),
    ]
    assert results.is_complete and results.total == 4


def test_only_the_chosen_language_is_searched(library):
    assert found(library, "taxe") == []
    assert found(library, "PRELEVEMENT", FR_EN) == ["prélèvement"]
    assert found(library, "l'acheteur abaisse la", FR_EN) == ["L’acheteur abaisse la"]


def test_a_star_at_the_end_finishes_the_word(library):
    assert found(library, "lev") == []
    assert found(library, "the lev*")[:2] == ["the levies", "the levy"]


def test_inflected_search_finds_irregular_forms(library):
    assert found(library, "keep the levy") == []
    assert found(library, "keep the levy", inflected=True) == ["kept the levies", "keeps the levy"]


def test_operators_are_words(library):
    assert found(library, '"near" AND not: OR') == ['NEAR" AND not: OR']
    assert found(library, "levy OR bank") == found(library, "* ^ ()") == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text('"*^:(){}+-, \0ANDORelvy关'))
def test_whatever_is_typed_is_text(library, phrase):
    assert all(found(library, phrase))


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        (Filters(memories=("Main",)), 0),
        (Filters(memories=()), 0),
        (Filters(memories=("Trade",), document="memo"), 1),
        (Filters(document="%"), 0),
        (Filters(author="ana"), 3),
        (Filters(since="2022"), 1),
        (Filters(since="2021-06-30", until="2021-06"), 3),
        (Filters(until="2021-06-29"), 0),
    ],
)
def test_filters(library, filters, count):
    assert len(found(library, "levy", filters=filters)) == count


def test_a_bad_date_is_explained(library):
    with pytest.raises(InputError, match="2024-05-31"):
        search(library, "levy", filters=Filters(since="31/05/2024"))


def test_pages_reach_every_hit_once_and_say_when_counts_are_partial(library):
    paged = Search(library, Query("the", EN_FR))
    results = paged.more()
    assert results.is_capped and len(results.hits) == 50
    while not results.is_complete:
        results = paged.more()
    units = [hit.unit for hit in results.hits]
    assert units == sorted(set(units), reverse=True)
    assert results.total == 5 + sum("the " in row[0] for row in SENTENCES)


def test_chinese_is_searched_and_shown_as_a_third_language(library):
    chinese = LanguagePair("zh", "en")
    learn(library, chinese)
    assert set(found(library, "降低租金", chinese)) == {"降低租金"}
    assert search(library, "降低", chinese).translations[0].text == "lowers"
    hits = search(library, "bank lowers", third="zh").hits
    assert hits and all("降" in hit.lines[2].marked for hit in hits)
    assert search(library, "levy", third="zh").hits[0].lines[2].text == ""


def test_marks_are_placed_after_decomposed_letters_and_emoji(library):
    library.add("Main", [unit("😀 Re\u0301sume\u0301 of cafe\u0301s")])
    assert found(library, "cafés") == ["cafe\u0301s"]


def test_a_hit_opens_among_its_own_document(library):
    paged = Search(library, Query("checks the levy", EN_FR))
    around = paged.in_document(paged.more().hits[0])
    assert around[0].lines[1].text == "Avant-propos"
    assert [hit.lines[0].marked for hit in around] == [None, None, "checks the levy", None]


def test_fragments_come_longest_first_with_their_usual_translation(library):
    learn(library, EN_FR)
    text = "If the board raises prices, the bank lowers the wage at once."
    assert find_fragments(library, text, EN_FR, Filters()) == [
        ("bank lowers the wage", "banque abaisse le salaire"),
        ("board raises", "conseil relève"),
    ]
    assert find_fragments(library, "Nothing known", EN_FR, Filters()) == []

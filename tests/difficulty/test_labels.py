import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from assistant.difficulty.labels import covered, tagged_labels, word_labels
from assistant.difficulty.segmentations import Segmentation, units
from assistant.difficulty.ter import Operation, ter_alignment
from assistant.language.words import find_words
from assistant.model.draft import Draft, Link

WORDS = st.lists(st.sampled_from("abcde"), max_size=14)


def linked(source, text, *pairs):
    one, other = find_words(source), find_words(text)
    return Draft(text, tuple(Link(one[i], other[j], 0.9) for i, j in pairs))


def test_the_example_of_snover_et_al_takes_four_edits():
    draft = "this week the saudis denied information published in the new york times"
    reference = "saudi arabia denied this week information published in the american new york times"
    edits, steps = ter_alignment(draft.split(), reference.split())
    assert edits == 4
    assert [step.operation for step in steps[:4]] == ["shift"] * 2 + ["substitute"] * 2
    assert [step.reference for step in steps[:2]] == [3, 4]


@given(WORDS, WORDS)
def test_an_alignment_accounts_for_its_edits(draft, reference):
    edits, steps = ter_alignment(draft, reference)
    assert abs(len(draft) - len(reference)) <= edits <= Levenshtein.distance(draft, reference)
    places = [step.reference for step in steps if step.operation is not Operation.DELETE]
    assert len(places) == len(set(places))
    for word, (operation, place) in zip(draft, steps, strict=True):
        if operation is not Operation.DELETE:
            assert (word == reference[place]) == (operation is not Operation.SUBSTITUTE)


def test_a_page_of_repeated_words_is_aligned_in_bounded_time():
    assert ter_alignment(["a", "b", "c"] * 300, ["b", "a", "c"] * 300).edits > 0


@pytest.mark.parametrize(
    ("reference", "difficult"),
    [
        ("LES DROITS DE DOUANE montent vite", ["really"]),
        ("Les droits de douane augmentent vite.", ["really", "rise"]),
        ("Les droits d’entrée montent vite.", ["tariffs", "really"]),
        ("Vite les droits de douane montent.", ["really", "fast"]),
    ],
)
def test_a_word_is_easy_only_if_all_its_draft_words_stay_where_they_are(reference, difficult):
    source = "The tariffs really rise fast."
    links = [(0, 0), (1, 1), (1, 2), (1, 3), (3, 4), (4, 5)]
    labels = word_labels(
        source, linked(source, "Les droits de douane montent vite.", *links), reference
    )
    words = [span.of(source) for span in find_words(source)]
    assert [word for word, label in zip(words, labels, strict=True) if label] == difficult


def test_tags_of_tokens_become_labels_of_words():
    assert tagged_labels("Well , the panel's view", [False, True, False, True, False]) == (
        False, False, True, True, False,
    )  # fmt: skip


def test_chunks_are_noun_phrases_and_verb_groups():
    source = "The two bonded warehouses have not been inspected, nor the goods."
    assert [span.of(source) for span in units(Segmentation.CHUNKS, source, None, "en")] == [
        "The two bonded warehouses", "have not been inspected", "nor", "the goods",
    ]  # fmt: skip


def test_words_that_the_engine_swaps_are_one_phrase():
    source = "The red car stops"
    draft = linked(source, "La voiture rouge cale", (0, 0), (2, 1), (1, 2), (3, 3))
    found = units(Segmentation.PHRASES, source, draft, "en")
    assert [span.of(source) for span in found] == ["The", "red car", "stops"]


@given(
    st.text("the panel, is 5 (las) 中文", max_size=60),
    st.sampled_from(["en", "es", "zh"]),
    st.randoms(),
)
def test_each_word_is_in_one_unit(source, language, random):
    words = find_words(source)
    draft = linked(source, source, *((random.randrange(len(words)), j) for j in range(len(words))))
    for segmentation in Segmentation:
        found = units(segmentation, source, draft, language)
        assert [at for unit in found for at in covered(words, unit)] == [*range(len(words))]

import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.formats.documents import read_document, write_document
from assistant.model.segment import Place
from formats.word_builder import sources, translate, typed
from formats.word_reader import ACCENTS, pseudo


def lines(text, **options):
    return sources(text.encode(), "a.txt", **options)


def written(text, *targets, **options):
    return translate(text.encode(), *targets, name="a.txt", **options).data.decode()


def test_line_ends_blank_lines_and_indentation_survive():
    text = "Title\r\n\r\n\r\n\tIt rose.  It fell. \r\n* * *\r\n"
    assert written(text, "Titre", "Hausse.", "Baisse\nnette.") == (
        "Titre\r\n\r\n\r\n\tHausse.  Baisse\r\nnette. \r\n* * *\r\n"
    )


def test_a_wrapped_sentence_is_one_segment_and_is_wrapped_again():
    text = "  The tariff on raw sugar\n  is still very high. It fell.\n"
    assert lines(text) == ["The tariff on raw sugar is still very high.", "It fell."]
    assert written(text, "Le droit sur le sucre brut reste vraiment très élevé.", None) == (
        "  Le droit sur le sucre brut\n  reste vraiment très élevé. It fell.\n"
    )


def test_a_full_line_runs_on_before_a_capital():
    sentence = "The report was sent by the members of the working party to the General Council."
    text = textwrap.fill(" ".join([sentence] * 6), 64)
    assert "\nGeneral" in text or "\nCouncil" in text
    assert lines("Annual report\n" + text) == ["Annual report", *[sentence] * 6]


def test_a_short_translation_of_many_lines_leaves_no_blank_line():
    text = "The tariff on\nraw sugar is\nstill very high.\nNext"
    assert written(text, "Cher.", "Suite") == "Cher.\nSuite"


@pytest.mark.parametrize(
    "text",
    [
        "sugar\nflour\nrice",
        "We sell these goods\na) raw sugar\n- wheat flour",
        "Mr Ito\nMain Street",
    ],
)
def test_lists_and_addresses_are_not_joined(text):
    assert lines(text) == text.split("\n")


def test_one_segment_a_line():
    text = "It rose. It fell by\nhalf\n\n...\n"
    assert lines(text, lines=True) == ["It rose. It fell by", "half", "..."]
    assert written(text, "a\nb", "c", None, lines=True) == "a b\nc\n\n...\n"


def test_spaces_between_sentences_follow_the_script():
    assert written("It rose. It fell.", "上升。", "下降。") == "上升。下降。"
    assert written("上升了。下降了。", "Up.", "Down.", source_language="zh") == "Up. Down."


def test_merged_segments_are_written_by_their_place():
    document, (first, second) = read_document("a.txt", b"It rose. It fell.\n")
    merged = replace(
        first,
        source=typed("It rose. It fell."),
        place=Place(0, 0, second.place.end),
        target=typed("Hausse puis baisse."),
    )
    assert write_document(document, [merged]).data == b"Hausse puis baisse.\n"


@pytest.mark.parametrize(
    ("encoding", "mark", "saved"),
    [
        ("utf-8", "", "utf-8"),
        ("utf-8", "\ufeff", "utf-8"),
        ("utf-16-le", "\ufeff", "utf-16-le"),
        ("utf-16-be", "\ufeff", "utf-16-le"),
        ("cp1252", "", "utf-8-sig"),
    ],
)
def test_any_translation_can_be_saved(encoding, mark, saved):
    source, target = "The café’s crème brûlée is “famous” here.", "Cœur\u202f: 5\u00a0€ ≥ ș"
    data = (mark + source).encode(encoding)
    assert sources(data, "a.txt") == [source]
    assert translate(data, target, name="a.txt").data == (mark + target).encode(saved)


def test_a_late_accent_is_seen():
    assert lines("Plain words.\n" * 20_000 + "Déjà vu.", lines=True)[-1] == "Déjà vu."


@given(
    st.lists(st.sampled_from(["The", "tax", "is up", "9", ".", "?", " ", " ", "\n", "\r\n", "\t"]))
)
def test_only_the_words_change(parts):
    text = "".join(parts)
    document, segments = read_document("a.txt", text.encode(), source_language="en")
    assert write_document(document, pseudo(segments)).data.decode() == text.translate(ACCENTS)

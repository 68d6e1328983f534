from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.replacing import apply_replacements, move_span
from assistant.language.typography import default_typography, typography_fixes
from assistant.model.text import Replacement, Span


def fixed(text, language="fr", keep=()):
    return apply_replacements(text, typography_fixes(text, default_typography(language), keep))


@pytest.mark.parametrize(
    ("language", "draft", "expected"),
    [
        ("fr", 'Il dit: "l\'accord tient"; vraiment ?', "Il dit~: «~l’accord tient~»~; vraiment~?"),
        ("fr", "« Oui! » et “non” et „bien“.", "«~Oui~!~» et «~non~» et «~bien~»."),
        ("fr", 'Le mot " taux " et l\'"accord".', "Le mot «~taux~» et l’«~accord~»."),
        ("fr", '"Cela commence ici.', "«~Cela commence ici."),
        ("fr", 'Cela finit là", dit-il.', "Cela finit là~», dit-il."),
        ("fr", "Soit 3,5% ( environ ) , pas 4 % .", "Soit 3,5~% (environ), pas 4~%."),
        ("fr", "Quoi?! Non...", "Quoi~?! Non..."),
        ("fr-CA", "Note : est-ce 5% ? Oui ; non !", "Note~: est-ce 5~%? Oui; non!"),
        ("fr-CH", "Vraiment?", "Vraiment\u202f?"),
        ("de", 'Er sagte : "Halt" und “Los” und « Ja ».', "Er sagte: „Halt“ und „Los“ und „Ja“."),
        ("de", "Er sagte »Halt« dazu.", "Er sagte „Halt“ dazu."),
        ("ro", 'A spus "da".', "A spus „da”."),
        ("es", '¿Dijo "sí" ?', "¿Dijo «sí»?"),
        ("en", "It 's « the panel's » 5 % !", "It 's “the panel’s” 5%!"),
        ("ja", '彼は"はい"と言った', "彼は「はい」と言った"),
        ("tlh", '"Qapla"', "“Qapla”"),
    ],
)
def test_drafts_take_the_locale_s_typography(language, draft, expected):
    assert fixed(draft, language) == expected.replace("~", "\u00a0")


@pytest.mark.parametrize(
    "text",
    [
        "à 10:30, soit 1:2", "voir https://example.org/a?b=1;c=l'x",
        'un écran de 15" et 5\' de long',
        "C:\\Temp et std::map", "le format .docx et .5", "%s et %d", "a != b", "Cochez [ ] ici :)",
        "&amp; ensuite", "Il attend ... puis part", ": suite",
    ],
)  # fmt: skip
def test_marks_that_are_not_punctuation_stay(text):
    assert fixed(text) == text


def test_kept_spans_stay_but_the_gaps_beside_them_are_fixed():
    assert fixed('"Yahoo! l\'a"?', keep=[Span(1, 11)]) == "«\u00a0Yahoo! l'a\u00a0»\u00a0?"


def test_replacements_are_minimal():
    fixes = typography_fixes("l'eau\u00a0: oui?", default_typography("fr"))
    assert fixes == [Replacement(Span(1, 2), "’"), Replacement(Span(11, 11), "\u00a0")]


DRAFTS = st.lists(st.sampled_from([*"  \u00a0\"“”«»„':;!?%,.()5", "mot", "é"])).map("".join)
QUOTES = ['"{}"', "“{}”", "„{}“", "« {} »", "«{}»", "({})", "{}"]
QUOTATIONS = st.lists(
    st.builds(
        lambda quotes, words, mark: quotes.format(words) + mark,
        st.sampled_from(QUOTES),
        st.sampled_from(["mot", "l'eau", "quoi?", "5 %", "oui, non."]),
        st.sampled_from(["", ",", " :", "!", "."]),
    )
).map(" ".join)
LANGUAGES = st.sampled_from(["fr", "fr-CA", "de", "en", "ro", "sv"])


@settings(max_examples=400)
@given(DRAFTS, LANGUAGES)
def test_fixes_are_in_order_and_keep_the_words(text, language):
    fixes = typography_fixes(text, default_typography(language))
    assert all(a.span.end <= b.span.start for a, b in pairwise(fixes))
    once = apply_replacements(text, fixes)
    assert list(filter(str.isalnum, once)) == list(filter(str.isalnum, text))


@settings(max_examples=400)
@given(QUOTATIONS, LANGUAGES)
def test_paired_quotes_stay_paired_and_leave_nothing_to_fix(text, language):
    once = fixed(text, language)
    opening, closing = default_typography(language).quotes
    assert once.count(opening) == once.count(closing)
    assert fixed(once, language) == once


@pytest.mark.parametrize(
    ("replacements", "expected"),
    [
        ([(2, 2, "«"), (5, 5, "»")], "cde"),
        ([(0, 2, ""), (5, 6, "xyz")], "cde"),
        ([(3, 3, "--")], "c--de"),
        ([(2, 5, "X")], "X"),
        ([(1, 3, "XYZ"), (4, 7, "Q")], "XYZdQ"),
        ([(0, 7, "")], ""),
    ],
)
def test_a_span_follows_its_text(replacements, expected):
    replacements = [Replacement(Span(start, end), new) for start, end, new in replacements]
    assert (
        move_span(Span(2, 5), replacements).of(apply_replacements("abcdefg", replacements))
        == expected
    )

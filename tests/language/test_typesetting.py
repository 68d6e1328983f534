from dataclasses import replace
from itertools import pairwise

import pytest

from assistant.language.casing import next_case
from assistant.language.replacing import apply_replacements
from assistant.language.typesetting import typeset_as_typed
from assistant.language.typography import default_typography, typography_fixes
from assistant.model.text import Span


def typed(keys, style):
    text = ""
    for key in keys:
        text += key
        text = apply_replacements(
            text, typeset_as_typed(text, Span(len(text) - 1, len(text)), style)
        )
    return text


# A tilde stands for a no-break space, and a caret for a narrow one.
@pytest.mark.parametrize(
    ("language", "keys", "wanted"),
    [
        ("fr", 'Il dit: "oui"; quoi?!', "Il dit~: «~oui~»~; quoi~?!"),
        ("fr", 'Il dit : " oui " ; quoi ?', "Il dit~: «~oui~»~; quoi~?"),
        ("fr", "« oui » et «non»", "«~oui~» et «~non~»"),
        ("fr", "l'\"accord\" d'hier", "l’«~accord~» d’hier"),
        ("fr", "à 10:30, en 2020: 5% ou 6 %", "à 10:30, en 2020~: 5~% ou 6~%"),
        ("fr", "1 250 000 t et 25 kg.", "1~250~000~t et 25~kg."),
        ("fr", "en 2020 100 pays, 3 l'ont fait", "en 2020 100 pays, 3 l’ont fait"),
        ("fr", "voir https://a.org/b?c=d;e et C:\\x", "voir https://a.org/b?c=d;e et C:\\x"),
        ("fr", '{n:d} &amp; <a href="x"> R&D?', '{n:d} &amp; <a href="x"> R&D~?'),
        ("fr", 'un écran de 24" et la fin."', 'un écran de 24" et la fin.~»'),
        ("fr", "oui^!", "oui^!"),
        ("fr", '`f("a");` a="b c" =SI(A1="a") "d"', '`f("a");` a="b c" =SI(A1="a") «~d~»'),
        ("en", "x['a'] at 46°12'30\"N", "x['a'] at 46°12'30\"N"),
        ("es", '¿"Sí"?', "¿«Sí»?"),
        ("fr-CA", "Quoi? Ceci: rien!", "Quoi? Ceci~: rien!"),
        ("fr-CH", '"Quoi?"', "«^Quoi^?^»"),
        ("en", "\"It's 'fine', I said\": 5%", "“It’s ‘fine’, I said”: 5%"),
        ("en", "the 1990's", "the 1990’s"),
        ("de", "\"Er sagt 'ja'\" und geht's", "„Er sagt ‚ja‘“ und geht’s"),
        ("sv", '"ja" och "nej"', "”ja” och ”nej”"),
        ("zh", '他说"好"了', "他说“好”了"),
        ("ar", 'قال "نعم"', "قال «نعم»"),
    ],
)
def test_marks_are_typeset_key_by_key_and_when_dictated(language, keys, wanted):
    keys, wanted = (text.replace("~", "\u00a0").replace("^", "\u202f") for text in (keys, wanted))
    style = default_typography(language)
    assert typed(keys, style) == wanted
    assert apply_replacements(keys, typeset_as_typed(keys, Span(0, len(keys)), style)) == wanted


def test_typing_agrees_with_the_typography_of_drafts():
    style = default_typography("fr")
    text = typed("Qu'a-t-il dit? \"Rien: 5% (environ)\"; c'est tout!", style)
    assert typography_fixes(text, style) == []


def test_a_project_with_straight_marks_keeps_them():
    style = replace(default_typography("en"), quotes=('"', '"'), apostrophe="'")
    assert typed("\"It's 'so'\"", style) == "\"It's 'so'\""


@pytest.mark.parametrize(
    ("language", "cases"),
    [
        ("fr", ["l’état de droit", "L’État de Droit", "L’ÉTAT DE DROIT", "l’état de droit"]),
        ("de", ["straße", "Straße", "STRASSE", "strasse"]),
        ("tr", ["izmir ılık", "İzmir Ilık", "İZMİR ILIK", "izmir ılık"]),
        ("el", ["ΟΔΟΣ", "οδος"]),
        ("en", ["a", "A", "a"]),
    ],
)
def test_case_goes_round(language, cases):
    for text, wanted in pairwise(cases):
        assert apply_replacements(text, next_case(text, Span(0, len(text)), language)) == wanted

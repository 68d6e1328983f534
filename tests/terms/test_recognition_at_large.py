"""The walk through the keys against naive scans, and what recognition may cost."""

import random
import subprocess
import sys

import pytest

from assistant.language.term_pieces import split_pieces
from assistant.model.document import LanguagePair
from assistant.model.term import Entry, Sense, Term
from assistant.store.termbases import Termbases
from assistant.terms.recognition import Recogniser
from assistant.terms.recognition_edges import is_whole
from assistant.terms.recognition_fit import Candidate

NOUNS = {"duty": "duties", "tax": "taxes", "rate": "rates", "child": "children", "taxi": "taxis"}
AWKWARD = {
    "en": "anti dumping antidumping duty duties data base bases database a part apart good goods "
    "rules rule WHO who C + 19 s men man",
    "fr": "État Etats états membre membres l aide laide définitive définitifs œuvre oeuvres de",
    "ru": "банк банка банков таможенная таможенных пошлина пошлин данные данных стали сталь",
    "ar": "كتاب الكتاب وبالكتاب للصحة الصحة صحة منظمة لمنظمة المنظمات",
    "ja": "会 議 社 を データ ベース データベース WTO",
}
WITHOUT_TERMS = """
import sys
from assistant.terms.recognition import LanguagePair, Recogniser, Termbases
recogniser = Recogniser(Termbases.open(), LanguagePair("en", "fr"))
print(recogniser.find("Two duties"), recogniser.banned(), "simplemma" in sys.modules)
"""


@pytest.fixture
def store():
    with Termbases.open() as opened:
        yield opened


def recogniser(store, terms, language="en"):
    store.add("Main", [Entry((Term(language, term), Term("zh", "词"))) for term in terms])
    return Recogniser(store, LanguagePair(language, "zh"))


def longest_first(spans):
    kept = []
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if all(end <= other[0] or other[1] <= start for other in kept):
            kept.append((start, end))
    return sorted(kept)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_a_scan_that_knows_each_word(store, seed):
    chance = random.Random(seed)
    terms = {tuple(chance.choices([*NOUNS], k=chance.randint(1, 3))) for _ in range(25)}
    find = recogniser(store, map(" ".join, terms)).find
    for _ in range(40):
        text, words = "", []
        for noun in chance.choices([*NOUNS], k=12):
            word = chance.choice([noun, NOUNS[noun], noun.title()])
            words.append((noun, len(text), len(text) + len(word)))
            text += word + chance.choice([" ", " ", "  ", "\u00a0", "-", ", ", ". "])
        spans = [
            (run[0][1], run[-1][2])
            for run in (words[at : at + size] for at in range(12) for size in (1, 2, 3))
            if tuple(noun for noun, _, _ in run) in terms
            and not set(",.") & set(text[run[0][1] : run[-1][2]])
        ]
        assert [hit.span for hit in find(text)] == longest_first(spans), text


@pytest.mark.parametrize("language", AWKWARD)
def test_the_keys_lose_nothing_that_trying_every_term_finds(store, language):
    chance, words = random.Random(0), AWKWARD[language].split()

    def phrase(size):
        gaps = chance.choices([" ", " ", " ", "-", "", "'"], k=size - 1)
        return "".join(map(str.__add__, chance.choices(words, k=size), [*gaps, ""]))

    terms = sorted({phrase(chance.randint(1, 2)) for _ in range(40)})
    find = recogniser(store, terms, language).find
    candidates = [
        Candidate(Sense(stored, 0, stored.entry.terms[0], stored.entry.terms[1:]), language)
        for stored in store.entries()
    ]
    for text in (phrase(6) for _ in range(60)):
        pieces = split_pieces(text)
        spans = [
            (pieces[start].start, pieces[end - 1].end)
            for end in range(len(pieces) + 1)
            for start in range(end)
            if is_whole(pieces, start, end, language)
            and any(
                (fit := candidate.fit(text[pieces[start].start : pieces[end - 1].end]))
                and candidate.holds(fit, pieces, start, end)
                for candidate in candidates
            )
        ]
        assert [hit.span for hit in find(text)] == longest_first(spans), text


def test_no_dictionary_is_loaded_where_there_is_no_term():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_TERMS], text=True)
    assert printed == "[] () False\n"


@pytest.mark.parametrize(
    "unit", ["duty ", "a", "-", " ", "\u00ad", "a\u0301", "会", "1.", "s' ", " \u0301"]
)
def test_a_term_is_found_beyond_a_long_repetitive_text(store, unit):
    find = recogniser(store, ["duty", "duty duty", "会会", "s s", "duty " * 500, "tax"]).find
    text = f"x{unit * 3000}, tax"
    assert find(text)[-1].span.of(text) == "tax"

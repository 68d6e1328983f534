import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.sentences.aligner import align
from assistant.alignment.sentences.band import band_along
from assistant.alignment.training import train
from assistant.model.segment import Place, Segment
from assistant.model.text import Text
from corpora import DATA, needs_corpora

ENGLISH = [
    "The Panel was established on 18 March 2003.",
    "Brazil claimed that the subsidies caused serious prejudice.",
    "The United States disagreed.",
    "Australia, Benin and Chad reserved their rights as third parties.",
    "The report was circulated on 8 September 2004.",
]
FRENCH = [
    "Le Groupe spécial a été établi le 18 mars 2003.",
    "Le Brésil a allégué que les subventions causaient un préjudice grave, "
    "ce que les États-Unis ont contesté.",
    "L’Australie, le Bénin et le Tchad ont réservé leurs droits de tierces parties.",
    "Le rapport a été distribué le 8 septembre 2004.",
]


def segments(texts, blocks=None):
    places = (Place(block, 0, 0) for block in blocks or range(len(texts)))
    return [Segment(1, Text(text), place) for text, place in zip(texts, places, strict=True)]


def shapes(beads):
    return [(len(bead.source), len(bead.target)) for bead in beads]


def invented(count, seed=0):
    """Two languages that share no letter, in sentences of one length: only words can tell."""
    chance = random.Random(seed)
    latin, greek = (
        ["".join(chance.choices(letters, k=5)) for _ in range(150)]
        for letters in ("bcdfghklmn", "βγδζθκλμξπ")
    )
    sentences = [chance.sample(range(150), 8) for _ in range(count)]
    return [[" ".join(words[n] for n in each) for each in sentences] for words in (latin, greek)]


def test_a_merge_is_found_and_all_is_sure():
    beads = align(segments(ENGLISH), segments(FRENCH))
    assert shapes(beads) == [(1, 1), (2, 1), (1, 1), (1, 1)]
    assert not any(bead.is_doubtful for bead in beads)


def test_beads_beside_an_omission_are_doubtful():
    annex = "Annex 7 lists the 45 exhibits which Canada, Japan and New Zealand submitted in 1999."
    french = [FRENCH[0], f"{FRENCH[1].partition(',')[0]}.", *FRENCH[2:]]
    beads = align(segments([*ENGLISH[:2], annex, *ENGLISH[3:]]), segments(french))
    assert shapes(beads) == [(1, 1), (1, 1), (1, 0), (1, 1), (1, 1)]
    assert [bead.is_doubtful for bead in beads] == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("blocks", "expected"), [([0, 0, 1], [(2, 1), (1, 1)]), ([0, 1, 1], [(1, 1), (2, 1)])]
)
def test_paragraphs_decide_where_nothing_else_does(blocks, expected):
    long = "Aaaa bbbb cccc dddd eeee ffff gggg hhhh."
    source = segments([long, "Yes.", long], blocks)
    assert shapes(align(source, segments(["Ωωωω " * 9 + "."] * 2))) == expected


def test_the_texts_teach_their_own_words():
    source, target = invented(150)
    beads = align(segments(source), segments(target[:120] + target[121:]))
    assert [bead.source for bead in beads if not bead.target] == [range(120, 121)]


def test_the_librarys_lexicon_places_an_omission_in_a_short_text():
    source, target = invented(306)
    train(lexicon := Lexicon(), zip(source[6:], target[6:], strict=True))
    for known, (ours, theirs) in (
        (Aligner(lexicon), (source[:6], target[:2] + target[3:6])),
        (Aligner(lexicon, is_reversed=True), (target[:6], source[:2] + source[3:6])),
    ):
        beads = align(segments(ours), segments(theirs), known.affinities)
        assert [bead.source for bead in beads if not bead.target] == [range(2, 3)]


def test_meaning_places_an_omission_in_a_short_text():
    source, target = invented(6)
    vectors = np.random.default_rng(0).normal(size=(6, 10, 32)).astype(np.float32)
    meanings = dict(zip(source + target, [*vectors] * 2, strict=True))
    del target[4]
    beads = align(segments(source), segments(target), encode=lambda ts: map(meanings.get, ts))
    assert [bead.source for bead in beads if not bead.target] == [range(4, 5)]


@given(*[st.lists(st.text("aé 1.中ع", max_size=30), max_size=12)] * 2)
def test_beads_cover_both_sides_in_order(source, target):
    beads = align(segments(source), segments(target))
    for side, texts in enumerate((source, target)):
        assert [index for bead in beads for index in bead[side]] == list(range(len(texts)))
        assert all(a[side].stop == b[side].start for a, b in pairwise(beads))
    assert all(0 <= bead.confidence <= 1 and (bead.source or bead.target) for bead in beads)


def test_the_band_grows_linearly_without_anchors():
    small, large = (band_along(np.zeros((0, 2), int), n, 2 * n).size for n in (1000, 10_000))
    assert large < 12 * small


def rows(language):
    lines = (DATA / f"parallel/tico19-dev.en-{language}.tsv").read_text("utf-8").split("\n")
    return zip(*(line.split("\t")[1:] for line in lines[1:301]), strict=True)


@needs_corpora
@pytest.mark.parametrize("language", ["fr", "zh", "ar"])
def test_a_long_gap_is_crossed(language):
    source, target = rows(language)
    beads = align(segments(source), segments(target[:60] + target[160:]))
    sure = [(bead.source[0], bead.target[0]) for bead in beads if not bead.is_doubtful]
    assert len(sure) > 180
    assert all(row == column + 100 * (column >= 60) for row, column in sure)


@needs_corpora
def test_unrelated_texts_have_no_sure_bead():
    source, target = rows("fr")
    assert all(b.is_doubtful for b in align(segments(source[:150]), segments(target[150:])))


@needs_corpora
def test_a_replaced_passage_is_not_made_sure_by_the_translation_around_it():
    source, target = rows("fr")
    replaced = {row for start in range(10, 140, 20) for row in range(start, start + 5)}
    mixed = [target[row + 150 * (row in replaced)] for row in range(150)]
    beads = align(segments(source[:150]), segments(mixed))
    sure = [bead.target[0] for bead in beads if not bead.is_doubtful]
    assert len(sure) > 85 and len(replaced.intersection(sure)) <= 1

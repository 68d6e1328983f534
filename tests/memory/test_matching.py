import gzip
import random
import shutil
from itertools import islice

import pytest

from assistant.memory import index
from assistant.memory.differences import differences
from assistant.memory.matching import Matcher
from assistant.model.document import LanguagePair
from assistant.model.memory import Memory, Neighbours, Unit, Variant
from assistant.model.text import Tag, TagKind, Text
from assistant.store.library import Library
from corpora import DATA, needs_corpora
from full_scan import FullScan
from units import EN_FR, unit


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


@pytest.fixture
def small_parts(monkeypatch):
    for name, value in (("FULL", 64), ("STEPS", (16, 4)), ("MOST_CHANGED", 6)):
        monkeypatch.setattr(index, name, value)


def find(library, text, neighbours=None, languages=EN_FR, memories=None, **options):
    text = text if isinstance(text, Text) else Text(text)
    return Matcher(library, languages, memories).matches(text, neighbours, **options)


def top(matcher, text, **options):
    return [(match.score, match.unit) for match in matcher.matches(text, **options)]


def bold(plain, start, end):
    return Text(plain, (Tag(1, TagKind.OPEN, start, "bold"), Tag(1, TagKind.CLOSE, end, "bold")))


@pytest.mark.parametrize(
    ("stored", "asked", "expected"),
    [
        ("The notice is due within 30 days.", "The notice is due within 60 days.", {"numbers": 1}),
        ("Exports reached 1,250.5 tonnes.", "Exports reached 2,400.75 tonnes.", {"numbers": 1}),
        ("Il pèse 1 250,5 tonnes.", "Il pèse 7 tonnes.", {"numbers": 1}),
        (
            "See document G/SPS/N/12 for details.",
            "See document G/TBT/W/7 for details.",
            {"numbers": 1},
        ),
        (
            "The measure shall apply to imports.",
            "The measure shall not apply to imports.",
            {"words": 15},
        ),
        (
            "The Member's reply was circulated.",
            "The Member’s reply was circulated.",
            {"punctuation": 1},
        ),
        ("General provisions", "GENERAL PROVISIONS", {"case": 1}),
        ("The café is closed.", "The cafe\u0301 is closed.", {}),
        ("Canada thanked Brazil.", "Brazil thanked Canada.", None),
        ("Take 5mg/kg daily.", "Take 5g/kg daily.", {"words": 20}),
        (
            "a 30-day period",
            "A 10-year period!",
            {"words": 25, "numbers": 1, "case": 1, "punctuation": 1},
        ),
        ("Two  spaces", "Two spaces", {"punctuation": 1}),
        ("* * *", "* * *", {}),
        (bold("Duty free", 0, 4), bold("Duty free", 0, 4), {}),
        (bold("Duty free", 0, 4), bold("Duty free", 5, 9), {"tags": 1}),
        (bold("Duty free", 0, 4), "Duty free", {"tags": 1}),
        ("委员会通过了该项报告。", "委员会通过了该项决定。", {"words": 20}),
        ("コンピューターで会議を開く。", "テレビで会議を開く。", {"words": 15}),
    ],
)
def test_each_difference_has_a_named_penalty(library, stored, asked, expected):
    library.add("Main", [unit(stored)])
    found = [(match.score, dict(match.penalties)) for match in find(library, asked)]
    assert found == ([] if expected is None else [(100 - sum(expected.values()), expected)])


def test_the_same_context_scores_101_and_comes_first(library):
    first = [unit(*pair, document="a") for pair in [("Door",), ("Open", "Ouverte"), ("Shut",)]]
    library.add("Main", [*first, unit("Open", "Ouvrir", document="b")])
    library.keep("Main", "key", unit("Open", "Ouvert", neighbours=Neighbours("Shop", "")))
    for neighbours, target in (
        (Neighbours("Door", "Shut"), "Ouverte"),
        (Neighbours("", ""), "Ouvrir"),
        (Neighbours("Shop", ""), "Ouvert"),
    ):
        found = find(library, "Open", neighbours)
        assert [match.score for match in found] == [101, 100, 100]
        assert found[0].target.plain == target
    assert find(library, "Open", Neighbours("Door", ""), least=101) == []
    assert find(library, "OPEN", Neighbours("Door", "Shut"))[0].score == 99


def test_conflicts_are_flagged_and_repeats_listed_once(library):
    library.add("Main", [unit("Duty", "Droit")] * 3)
    assert [match.conflicts for match in find(library, "Duty")] == [False]
    library.add("Other", [unit("Duty", "Devoir")])
    assert [match.conflicts for match in find(library, "Duty")] == [True, True]
    assert [match.conflicts for match in find(library, "Duty", limit=1)] == [True]
    assert [match.conflicts for match in find(library, "Duty", memories=["Main"])] == [False]


def test_a_memory_has_its_penalty_and_priority(library):
    for memory in (Memory("First", priority=1), Memory("Plain"), Memory("Poor", 9, penalty=3)):
        library.save_memory(memory)
        library.add(memory.name, [unit("Duty", memory.name)])
    assert [
        (m.memory, m.score, m.penalties) for m in find(library, "Duty", Neighbours("", ""))
    ] == [
        ("First", 101, ()),
        ("Plain", 101, ()),
        ("Poor", 97, (("memory", 3),)),
    ]


@pytest.mark.parametrize(
    ("source", "target", "asked", "expected"),
    [
        ("en", "fr", "Colour", [("Couleur", 100)]),
        ("en-GB", "fr-FR", "Colour", [("Couleur", 99)]),
        ("fr", "de", "Couleur", [("Farbe", 100)]),
        ("de", "en-US", "Farbe", [("Color", 100)]),
        ("en-GB", "en-US", "Colour", [("Color", 100)]),
        ("en-GB", "en-US", "Color", []),
        ("en", "es", "Colour", []),
    ],
)
def test_any_two_languages_of_a_unit_serve(library, source, target, asked, expected):
    texts = {"en-GB": "Colour", "en-US": "Color", "fr-CA": "Couleur", "de": "Farbe"}
    library.add("Main", [Unit(tuple(Variant(tag, Text(text)) for tag, text in texts.items()))])
    found = find(library, asked, languages=LanguagePair(source, target))
    assert [(match.target.plain, match.score) for match in found] == expected


@pytest.mark.parametrize("seed", range(4))
def test_the_top_five_are_a_full_scans_through_additions_and_deletions(library, small_parts, seed):
    chance = random.Random(seed)
    words = [
        "the",
        "The",
        "of",
        ",",
        "7",
        "8",
        "250",
        "关",
        "税",
        *(f"w{c}{d}" for c in "abcdefghi" for d in "abcdefghi"),
    ]
    weights = [1 / rank for rank in range(1, len(words) + 1)]

    def sentence():
        return " ".join(chance.choices(words, weights, k=chance.choice([1, 2, 3, 5, 8, 12, 300])))

    def units(count):
        return [unit(sentence(), chance.choice("xy")) for _ in range(count)]

    matcher = Matcher(library, EN_FR)
    library.add("Main", units(100))
    with Library.open() as other:
        for _ in range(10):
            other.add(chance.choice(["Main", "Other"]), units(chance.randrange(20)))
            other.delete(chance.sample(list(other.ids()), chance.randrange(8)))
            other.replace(chance.choice(list(other.ids())), *units(1))
            other.keep("Main", chance.choice("abc"), *units(1))
            scan = FullScan(other)
            for asked in (matcher, Matcher(other, EN_FR)) * 5:
                stored = chance.choice(scan.units)[1].plain
                text = Text(chance.choice([sentence(), stored, f"{stored} of"]))
                least = chance.choice([20, 50, 75, 100])
                assert top(asked, text, least=least) == scan.top(text, least)


@pytest.mark.parametrize("asked", ["Annex 3, page 12.", "ANNEX 4, page 7", "Annex 99, line 31."])
def test_the_top_five_are_a_full_scans_among_units_that_differ_in_numbers(library, asked):
    texts = [f"Annex {annex}, page {page}." for annex in range(1, 12) for page in range(40)]
    library.add("Main", (unit(bold(text, 0, 5) if "1" in text else text) for text in texts))
    matcher, scan = Matcher(library, EN_FR), FullScan(library)
    for text in (Text(asked), bold(asked, 0, 5)):
        assert top(matcher, text) == scan.top(text)


@needs_corpora
def test_the_top_five_are_a_full_scans_on_real_documents(library):
    def rows(year, count):
        with gzip.open(
            DATA / f"parallel/europarl-{year}.en-fr.tsv.gz", "rt", encoding="utf-8"
        ) as file:
            return [line.rstrip("\n").split("\t")[1:] for line in islice(file, 1, count)]

    library.add("Main", (unit(*row) for row in rows(2009, 10_000)))
    matcher, scan = Matcher(library, EN_FR), FullScan(library)
    texts = [Text(source) for source, _ in rows(2010, 500)]
    expected = list(map(scan.top, texts))
    assert [top(matcher, text) for text in texts] == expected
    assert sum(map(bool, expected)) > 20


@pytest.mark.parametrize("harm", ["removed", "cut", "garbled", "foreign"])
def test_the_index_rebuilds_itself(library, small_parts, tmp_path, harm):
    sentences = [f"Sentence {'very ' * (number % 9)}long {number}" for number in range(90)]
    library.add("Main", map(unit, sentences))
    index.update_indexes(library, "Main")
    folder = library.folder / "indexes"
    assert [language.name for language in folder.iterdir()] == ["en"]
    for path in folder.glob("en/*"):
        data = path.read_bytes()
        garbled = data[:512].ljust(len(data) // 2, b"\xff") + data[len(data) // 2 :]
        path.write_bytes({"cut": data[:-8], "garbled": garbled}.get(harm, data))
    if harm in ("removed", "foreign"):
        shutil.rmtree(folder)
    if harm == "foreign":
        with Library.open(tmp_path / "other") as other:
            other.add("Main", [unit("Something else")] * 90)
            index.update_indexes(other, "Main")
        shutil.copytree(other.folder / "indexes", folder)
    assert find(library, sentences[5])[0].score == 100


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It shall apply.", "It shall not apply.", [("", "not")]),
        (
            "Due in 30 days, at most",
            "due in 60 days",
            [("Due", "due"), ("30", "60"), (", at most", "")],
        ),
        ("See G/SPS/N/12.", "See G/TBT/W/7.", [("G/SPS/N/12", "G/TBT/W/7")]),
        ("通过了报告。", "通过了决定。", [("报告", "决定")]),
        ("café", "cafe\u0301", []),
        ("", "New", [("", "New")]),
    ],
)
def test_differences_are_whole_words(old, new, expected):
    assert [(a.of(old), b.of(new)) for a, b in differences(old, new, "en")] == expected

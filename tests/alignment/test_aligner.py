import gzip
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.phrasebook import SENTENCES, rendered
from assistant.alignment.aligner import Aligner
from assistant.alignment.counts import Counts
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.tokens import split_words
from assistant.alignment.training import train
from assistant.model.text import Span
from corpora import DATA, needs_corpora

ENGLISH, FRENCH = "Today the bank lowers the rent.", "La banque abaisse le loyer maintenant."


@pytest.fixture(scope="module")
def lexicon():
    learned = Lexicon()
    train(learned, [row[:2] for row in SENTENCES])
    return learned


def test_words_are_linked_whatever_their_order(lexicon):
    aligner = Aligner(lexicon)
    assert rendered(aligner, ENGLISH, FRENCH, "Today") == "maintenant"
    assert rendered(aligner, ENGLISH, FRENCH, "lowers the rent") == "abaisse le loyer"


def test_one_lexicon_serves_both_directions(lexicon):
    assert rendered(Aligner(lexicon, is_reversed=True), FRENCH, ENGLISH, "loyer") == "rent"


def test_a_stored_lexicon_aligns_as_before(lexicon):
    restored = Aligner(Lexicon.from_arrays(lexicon.arrays()))
    assert rendered(restored, ENGLISH, FRENCH, "Today") == "maintenant"


def test_links_do_not_depend_on_the_other_pairs_in_a_call(lexicon):
    pair, longer = (ENGLISH, FRENCH), (ENGLISH * 2, FRENCH * 3)
    alone, together = Aligner(lexicon).align([pair])[0], Aligner(lexicon).align([longer, pair])[1]
    assert [link[:2] for link in alone.links] == [link[:2] for link in together.links]
    assert [x.confidence for x in alone.links] == pytest.approx(
        [x.confidence for x in together.links], abs=1e-4
    )


@needs_corpora
@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("tico19-dev.en-zh", {"symptoms": "症状", "vaccine": "疫苗", "Wuhan": "武汉"}),
        ("ntrex.en-ja", {"police": "警察", "election": "選挙", "Trump": "トランプ"}),
    ],
)
def test_scripts_without_spaces_are_learned(name, terms):
    lines = (DATA / f"parallel/{name}.tsv").read_text(encoding="utf-8").split("\n")[1:1000]
    pairs = [tuple(line.split("\t")[1:]) for line in lines if line]
    learned = Lexicon()
    train(learned, pairs)
    right = total = 0
    for english, expected in terms.items():
        found = [rendered(Aligner(learned), *p, english) for p in pairs if english in p[0].split()]
        right += found.count(expected)
        total += len(found)
    assert right > 0.6 * total


def test_japanese_is_cut_where_its_script_changes():
    text = "コンピューターはWTOの2年"
    words = [span.of(text) for span in split_words(text)]
    assert words == ["コンピューター", "は", "WTO", "の", "2", "年"]


def test_with_nothing_learned_it_goes_by_looks_and_position():
    aligner = Aligner(Lexicon())
    pair = "The economic policy of Veldoria in 2024", "En 2024, la politique économique de Veldoria"
    for word, expected in [("2024", "2024"), ("economic", "économique"), ("policy", "politique")]:
        assert rendered(aligner, *pair, word) == expected
    assert rendered(aligner, "We buy fish here", "Nous achetons poisson ici", "fish") == "poisson"


@given(st.lists(st.tuples(st.text(), st.text()), max_size=4))
def test_any_text_gives_sound_links(lexicon, pairs):
    for (source, target), draft in zip(pairs, Aligner(lexicon).align(pairs), strict=True):
        assert draft.text == target
        assert [x.target for x in draft.links] == sorted(x.target for x in draft.links)
        assert all(x.source.of(source) and 0 < x.confidence <= 1 for x in draft.links)


def test_a_very_long_pair_is_aligned_to_its_end(lexicon):
    source, target = (" ".join(f"{word} {n}" for n in range(2000)) for word in ("rent", "loyer"))
    assert rendered(Aligner(lexicon), source, target, "1999") == "1999"


@given(st.lists(st.lists(st.integers(1, 2**64 - 1), max_size=200), max_size=4))
def test_counts_agree_with_a_dictionary(additions):
    counts, expected = Counts(), Counter()
    for keys in additions:
        counts.add(np.array(keys, np.uint64), np.ones(len(keys), np.float32))
        expected.update(keys)
    asked = [*expected, *(a + b for a, b in product((1, 2**63), range(3)))]
    assert counts[np.array(asked, np.uint64)].tolist() == [expected[key] for key in asked]


@needs_corpora
def test_a_little_europarl_aligns_hansards():
    with gzip.open(DATA / "parallel/europarl-2009.en-fr.tsv.gz", "rt", encoding="utf-8") as file:
        memory = [tuple(line.split("\t")[1:]) for line in islice(file, 1, 4000)]
    lines = (DATA / "wordalign/hansards.en-fr.tsv").read_text(encoding="utf-8").split("\n")[1:-1]
    gold = [line.split("\t") for line in lines]
    learned = Lexicon()
    train(learned, memory)
    found = Aligner(learned).link_words([(row[0].split(), row[1].split()) for row in gold])
    right = total = 0
    for links, (*_, sure, possible) in zip(found, gold, strict=True):
        named, sure = {f"{i}-{j}" for i, j, _ in links}, set(sure.split())
        right += len(named & sure) + len(named & {*sure, *possible.split()})
        total += len(named) + len(sure)
    assert 1 - right / total < 0.16


@given(st.text(), st.text(), st.integers(0, 9), st.integers(0, 9))
def test_any_phrase_is_rendered_inside_its_target(lexicon, source, target, start, length):
    (pulls,) = Aligner(lexicon).pulls([(source, Span(start, start + length), target)])
    assert all(0 <= word.start < word.end <= len(target) for word, *_ in pulls)


def test_a_phrase_is_rendered_deep_in_a_long_pair(lexicon):
    before, after = SENTENCES[:6], SENTENCES[12:18]
    rows = [*before, ("(The bank keeps the rent.)", "(La banque maintient le loyer.)"), *after]
    source, target = ("  ".join(row[side] for row in rows) for side in (0, 1))
    start = source.index("rent")
    (pulls,) = Aligner(lexicon).pulls([(source, Span(start, start + 4), target)])
    assert [pull.word.of(target) for pull in pulls if pull.inside > 0.5] == ["loyer"]

import random
import shutil
from functools import partial

import pytest

from assistant.model.lifting import Doubt
from assistant.references.lifting import cutting, index
from assistant.references.lifting.part import build
from assistant.store.references import Archive
from lifting import earlier
from lifting.earlier import (
    AGREEMENT,
    BAN,
    CLAUSES,
    DUTY,
    NOTICE,
    OTHER_NOTICE,
    inner,
    lifted,
    stock_phrasebook,
)

stock = partial(earlier.stock, remember=False)
FILLER = "Quokkas nibble marzipan."


@pytest.fixture
def agreement():
    return stock("Agreement", AGREEMENT)


def test_a_quotation_has_its_official_words_wherever_it_stands(agreement):
    cases = {
        DUTY[0]: DUTY,
        f"The Panel did not deny that “{DUTY[0]}”": (DUTY[0][:-1], DUTY[1][:-1]),
        f"It wrote: '{inner(NOTICE[0])}', and left.": map(inner, NOTICE),
        f"Article 12 provides that {inner(BAN[0])}, as all agree.": map(inner, BAN),
        f"(3) {NOTICE[0]}": (NOTICE[0][:-1], NOTICE[1][:-1]),
        DUTY[0].replace(" ", "\u00a0").replace("transit", "tran\u00adsit"): (None, DUTY[1]),
    }
    for source, (words, translation) in cases.items():
        ((found, passage),) = lifted(FILLER, source, FILLER)
        assert (found, passage.translation, passage.doubt) == (words or source, translation, None)
        assert passage.is_forced
        assert passage.document == "Agreement.en.txt"


def test_two_quotations_in_a_sentence_and_one_of_two_sentences(agreement):
    found = lifted(f"Both “{inner(DUTY[0])}” and “{inner(NOTICE[0])}” are cited.")
    assert [p.translation for _, p in found if p.is_forced] == [inner(DUTY[1]), inner(NOTICE[1])]
    ((_, both),) = lifted(f"{DUTY[0]} {NOTICE[0]}")
    assert both.translation == f"{DUTY[1]} {NOTICE[1]}"


def test_a_passage_runs_across_segments(agreement):
    found = lifted("It reads “in transit through their territory.", "Each importing country” etc.")
    assert [w for w, _ in found] == ["in transit through their territory", "Each importing country"]


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        (DUTY[0].replace("shall", "shall not"), Doubt.NEGATED),
        (DUTY[0].replace("shall", "won't"), Doubt.NEGATED),
        (BAN[0].replace(" not", ""), Doubt.NEGATED),
        (f"No {inner(DUTY[0])}.", Doubt.NEGATED),
        (f"It is feared in some quarters that not {inner(NOTICE[0])}, alas.", Doubt.NEGATED),
        ("So they “raise its tariffs on farm products above the rates bound”.", Doubt.NEGATED),
        ("Every state in the union may raise its tariffs on farm products above the rates bound"
         " in its schedule.", Doubt.NEGATED),
        (DUTY[0].replace("15", "25"), Doubt.CHANGED),
        (DUTY[0].replace("15%", "$15"), Doubt.CHANGED),
        (DUTY[0].replace("15", "-15"), Doubt.CHANGED),
        (DUTY[0].replace("shall", "may"), Doubt.CHANGED),
        (DUTY[0].replace("territory", "ports"), Doubt.CHANGED),
        (DUTY[0].replace("territory.", "territory?"), Doubt.CHANGED),
        (f"Few {inner(DUTY[0])}.", Doubt.CHANGED),
        (f"It says “{inner(DUTY[0])} and waters”.", Doubt.CHANGED),
        (f"We all heard today that {inner(DUTY[0])} until 2030, and were glad.", Doubt.CHANGED),
    ],
)  # fmt: skip
def test_a_changed_quotation_is_never_forced(agreement, source, doubt):
    ((words, passage),) = lifted(source)
    assert (passage.doubt, passage.is_forced, passage.is_question) == (doubt, False, True)
    assert passage.original in " ".join(english for english, _ in AGREEMENT)
    assert passage.original != words


def test_the_very_words_outrank_a_later_document_with_another_number(agreement):
    stock("Amendment", [tuple(side.replace("15", "20") for side in DUTY)])
    ((_, passage),) = lifted(DUTY[0], preferred=("Amendment",))
    assert (passage.translation, passage.is_forced) == (DUTY[1], True)


def test_several_translations_are_a_choice_that_a_preference_settles(agreement):
    stock("Again", [NOTICE])
    stock("Later", [(NOTICE[0], OTHER_NOTICE)])
    ((_, passage),) = lifted(NOTICE[0])
    assert (passage.doubt, passage.is_forced) == (Doubt.SEVERAL, False)
    assert [(o.text, o.times) for o in passage.officials] == [(NOTICE[1], 2), (OTHER_NOTICE, 1)]
    for choice in ({"preferred": ("Later",)}, {"excluded": ("Agreement", "Again")}):
        ((_, passage),) = lifted(NOTICE[0], **choice)
        assert (passage.translation, passage.is_forced) == (OTHER_NOTICE, True)


def test_an_old_translation_is_not_missed_among_many_later_ones(agreement):
    for number in range(10):
        stock(f"Report {number}", [(NOTICE[0], OTHER_NOTICE)])
    assert lifted(f"It says “{NOTICE[0]}”")[0][1].doubt is Doubt.SEVERAL


def test_a_doubtful_alignment_is_not_forced_and_a_lone_document_hides_no_translation():
    stock("Rough", [DUTY], is_doubtful=True)
    stock("Agreement", [NOTICE])
    new = f"The Panel, having heard both of the parties at length, recalls that “{NOTICE[0]}”"
    stock("Itself", [(new,), (BAN[0],)], languages=("en",))
    found = lifted(DUTY[0], FILLER, new, FILLER, BAN[0])
    assert [p.doubt for _, p in found] == [Doubt.UNSURE, None, Doubt.UNTRANSLATED]


def test_a_small_library_vouches_for_less(monkeypatch):
    earlier.stock("Minutes", [CLAUSES])
    stock_phrasebook()
    clauses = "It said “the board lowers the wage often, the buyer keeps the threshold too”."
    official = "le conseil abaisse le salaire souvent, l’acheteur maintient le seuil aussi"
    less = clauses.replace("the board ", "")
    assert lifted(less)[0][1].is_forced  # no other stretch comes near
    monkeypatch.setattr(cutting, "_UNTAUGHT_LEAD", 9)
    (_, whole), (_, part) = lifted(clauses, FILLER, less)
    assert (whole.translation, whole.is_forced, part.doubt) == (official, True, Doubt.UNSURE)
    monkeypatch.setattr(cutting, "_LEAST_TAUGHT", 100)
    ((_, part),) = lifted(less)
    assert (part.translation, part.is_forced) == (official.removeprefix("le conseil "), True)


def test_a_stock_phrase_is_listed_only_in_quotation_marks():
    phrase = "I would like to thank the rapporteur for his work"
    for word in ("fish", "steel", "wine", "coal", "rice"):
        stock(word, [(f"{phrase} on {word} this year, which was long.", "Merci.")])
    assert lifted(f"First of all and as ever, {phrase} in committee during those months.") == []
    assert len(lifted(f"As ever he said “{phrase}”.")) == 1


def test_columns_of_figures_are_no_passage():
    stock("Table", [(str(n), str(n)) for n in range(40)])
    assert lifted(*map(str, range(100, 140))) == []


def test_chinese():
    chinese = "各成员应对经其领土过境的货物征收百分之十五的关税。"
    stock("协定", [(chinese, DUTY[0])], languages=("zh", "en"))
    ((_, passage),) = lifted(f"专家组指出：“{chinese}”", languages=("zh", "en"))
    assert (passage.translation, passage.is_forced) == (DUTY[0][:-1], True)
    ((_, passage),) = lifted(chinese.replace("应", "不应"), languages=("zh", "en"))
    assert passage.doubt is Doubt.NEGATED


@pytest.fixture
def documents(monkeypatch):
    """Of random words, in an index of several parts."""
    monkeypatch.setattr(index, "FULL", 128)
    monkeypatch.setattr(index, "STEPS", (32,))
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghij", k=5)) for _ in range(300)]
    texts = [[" ".join(chance.choices(words, k=12)) for _ in range(15)] for _ in range(10)]
    for number, text in enumerate(texts):
        stock(str(number), [(sentence, sentence.upper()) for sentence in text])
    return texts


def test_any_eight_words_are_found_in_any_part(documents):
    cases = [(str(n), text[n].split()[n % 5 :][:8]) for n, text in enumerate(documents)]
    cases += [("3", (documents[3][0] + " " + documents[3][1]).split()[8:16])]
    for name, words in cases:
        sources = [FILLER] * 31 + [f"Well then as we say {' '.join(words)} and so on for ever."]
        ((found, passage),) = lifted(*sources)
        assert (found.split(), passage.holders[0].reference) == (words, name)


@pytest.mark.parametrize("harm", ["deleted", "cut", "scrambled", "another archive"])
def test_the_index_rebuilds_itself(documents, home, harm):
    sentence = documents[1][3]
    assert lifted(sentence)
    files = list((home / index.FOLDER / "en").glob("*.index"))
    assert len(files) == 3
    for path in files:
        data = path.read_bytes()
        if harm == "cut":
            path.write_bytes(data[:-100])
        elif harm == "scrambled":
            path.write_bytes(data[:512] + b"\xff" * 600 + data[1112:][::-1])
    if harm == "deleted":
        shutil.rmtree(home / index.FOLDER)
    elif harm == "another archive":
        for path in home.glob("references.sqlite*"):
            path.unlink()
        for number, text in enumerate(reversed(documents)):
            stock(str(number), [(own, own.upper()) for own in text])
    assert [passage.translation for _, passage in lifted(sentence)] == [sentence.upper()]


def test_a_removed_document_is_gone(documents):
    assert lifted(documents[0][0])
    with Archive.open() as archive:
        archive.remove(archive.by_name("0"))
    assert lifted(documents[0][0]) == []
    assert lifted(documents[1][0])


def test_a_part_knows_a_document_without_text_and_gives_it_no_words():
    part = build([(1, ["One two."]), (5, []), (6, ["Three four.", "Five."]), (9, [])])
    assert part.versions.tolist() == [1, 5, 6, 9]
    assert [part.sentence_at(place) for place in (2, 4, 6)] == [(1, 1), (6, 0), (7, 0)]

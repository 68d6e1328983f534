import subprocess
import sys

import pytest

from assistant.difficulty.linking import Linker
from assistant.difficulty.predictor import Predictor
from assistant.difficulty.sentence import View
from assistant.difficulty.shelf import shipped
from assistant.difficulty.testimony import forget_unwanted, witnesses_of
from assistant.difficulty.witnesses import Grams, Witnesses, unit_counts
from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.question import Reason
from assistant.model.term import Entry, Term
from assistant.model.text import Span
from assistant.store.termbases import Termbases
from difficulty.house_style import rows, word_for_word
from units import EN_FR, unit

SOURCE, TEXT = (
    "This report sees each price in this country.",
    "Ce rapport voit chaque prix dans ce pays.",
)


def risks(library, draft, source=SOURCE, **options):
    found = Predictor(library, EN_FR, [source], **options).risks({1: draft})[1]
    return {risk.span.of(source): risk for risk in found}


@pytest.mark.parametrize(
    "languages", [EN_FR, LanguagePair("en-GB", "de"), LanguagePair("zh", "ar")]
)
def test_every_word_has_a_risk_whatever_there_is_to_go_by(library, languages):
    library.add("Main", [unit(SOURCE, TEXT, languages)])
    drafts = [
        (SOURCE, word_for_word(SOURCE, TEXT)),
        (
            SOURCE,
            Draft(TEXT, tuple(x._replace(confidence=1) for x in word_for_word(SOURCE, TEXT).links)),
        ),
        (SOURCE, Draft(TEXT)),
        (SOURCE, Draft("?")),
        (SOURCE, Draft("")),
        ("关税上升。", Draft("ترتفع الرسوم")),
        ("Word", None),
        ("— * —", Draft("—")),
        ("", None),
    ]
    predictor = Predictor(library, languages, [source for source, _ in drafts])
    for number, (source, draft) in enumerate(drafts, 1):
        found = predictor.risks({number: draft})[number]
        assert [risk.span for risk in found] == find_words(source)
        assert all(0 <= risk.level <= 1 for risk in found)


def test_the_engines_doubt_raises_the_risk(library):
    sure = risks(library, word_for_word(SOURCE, TEXT))["price"]
    unsure = risks(library, word_for_word(SOURCE, TEXT, ["price"]))["price"]
    assert unsure.level > sure.level + 0.2
    assert unsure.reason is Reason.UNSURE


def test_a_memory_that_words_it_otherwise_raises_the_risk_unless_it_is_not_read(library):
    draft = word_for_word(SOURCE, TEXT)
    alone = risks(library, draft)
    library.add("Client", [unit(source, wanted) for source, _, wanted in rows(60)])
    library.add("Usual", [unit(source, drafted) for source, drafted, _ in rows(60)])
    client, usual = (risks(library, draft, memories=[name]) for name in ("Client", "Usual"))
    assert client["report"].level > usual["report"].level + 0.1
    assert client["report"].reason is Reason.MEMORY is not client["price"].reason
    assert risks(library, draft, memories=[]) == alone


def test_a_term_that_the_draft_lacks_is_the_reason(library):
    with Termbases.open() as store:
        store.add("Main", [Entry((Term("en", "report"), Term("fr", "bilan")))])
    assert risks(library, word_for_word(SOURCE, TEXT))["report"].reason is Reason.TERM
    assert (
        risks(library, word_for_word(SOURCE, TEXT), termbases=[])["report"].reason
        is not Reason.TERM
    )


def test_only_difficult_content_words_are_shown(library):
    predictor = Predictor(library, EN_FR, [SOURCE])
    found = predictor.risks({1: word_for_word(SOURCE, TEXT, ["in", "this", "price"])})[1]
    shown = [risk.span.of(SOURCE) for risk in predictor.shown(1, found)]
    assert "price" in shown
    assert not {"in", "this"} & set(shown)


def test_a_sentence_is_hidden_from_the_memory_with_its_document():
    long = "The tariff on steel was raised in May, against the advice of the panel."
    memory = Witnesses.of(
        [(long, "x", "a"), ("A tariff", "x", "a"), ("Tariff", "x", "b"), ("No tariff", "x", "c"),
         ("One tariff", "x", "b")]
    )  # fmt: skip

    def holding(witnesses):
        return unit_counts(witnesses.sources, Grams.of([["tariff"]]).word)[0]

    assert holding(memory) == 5
    assert holding(memory.without([long], ["under another name"])) == 3
    assert holding(memory.without(["Tariff"], [])) == 4  # too short to tell its document
    assert holding(memory.without([], ["b", "c"])) == 2


def test_the_memorys_index_follows_the_library(library):
    def add(count, start):
        library.add("Main", [unit(f"Article {n}") for n in range(start, start + count)])

    add(600, 0)
    assert len(witnesses_of(library, EN_FR, None).texts) == 600
    add(100, 600)
    assert len(witnesses_of(library, EN_FR, None).texts) == 700
    (path,) = (library.folder / "difficulty").iterdir()
    path.write_bytes(path.read_bytes()[:5000])
    assert len(witnesses_of(library, EN_FR, None).texts) == 700
    library.delete_memory("Main")
    forget_unwanted(library)
    assert not path.exists()


def test_predicting_does_not_import_scikit_learn():
    script = (
        "import sys, assistant.workflow.difficulty.difficulty as d\n"
        "d.Predictor(d.Library.open(), d.LanguagePair('en', 'fr'), ['A word']).risks({1: None})\n"
        "sys.exit(bool({'sklearn', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("target", "text", "expected"),
    [
        ("fr", "une nouvelle guerre des enfants", "enfants"),
        ("de", "ein neuer Krieg der Kinder", "Kinder"),
    ],
)
def test_the_shipped_lexicons_still_fit_the_aligner(target, text, expected):
    linker = Linker(shipped(LanguagePair("en", target), View.TEXT).lexicon)
    (draft,) = linker.link([("children in a new war", text)])
    assert draft.rendering(Span(0, 8)).of(text).endswith(expected)

import pytest
from click.testing import CliRunner

from assistant.cli.term_extraction import rejected
from assistant.model.term import Entry, Term
from assistant.store.library import Library
from assistant.workflow import termbases
from assistant.workflow.exchange import export_memory
from assistant.workflow.extraction import sources
from assistant.workflow.extraction.extraction import extract
from assistant.workflow.extraction.review import Review
from extraction.texts import PAIRS, candidates, write_table
from units import unit


def targets(done):
    return {record["source"]: record["target"] for record in done.records}


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "report.tsv")


def test_a_sheet_is_imported_and_its_terms_are_then_left_out(foreword, table):
    sheet = "terms.xlsx"
    first = targets(foreword("terms", "extract", table, "--limit", 3, "-o", sheet, "--json"))
    assert foreword("terms", "import", sheet, "--json").records[0]["imported"] == len(first) == 3
    found = foreword("terms", "find", table, "--to", "fr", "--json")
    assert targets(found) == first
    rest = candidates(PAIRS)
    assert rest and not {*first} & {*rest}


def test_a_memory_and_its_file_give_the_same(foreword, tmp_path):
    with Library.open() as library:
        library.add("Trade", [unit(*pair) for pair in PAIRS])
    export_memory("Trade", tmp_path / "trade.tmx")
    stored = targets(foreword("terms", "extract", "--memory", "trade", "--json"))
    filed = targets(foreword("terms", "extract", "trade.tmx", "--json", FOREWORD_HOME="empty"))
    assert stored == filed and stored["tariff quota"] == "contingent tarifaire"


def test_a_document_needs_no_target_language(foreword, tmp_path):
    (tmp_path / "note.txt").write_text(" ".join(source for source, _ in PAIRS))
    assert targets(foreword("terms", "extract", "note.txt", "--json"))["tariff quota"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "--memory"),
        (("--memory", "Lost"), "Lost"),
        (("report.tsv", "-o", "report.tsv"), "input"),
        (("report.tsv", "-o", "terms.pdf"), ".xlsx"),
    ],
)
def test_bad_usage_is_explained(foreword, table, arguments, cause):
    assert cause in foreword("terms", "extract", *arguments, status=2).stderr


def test_a_draft_is_not_taken_for_a_translation(foreword, tmp_path):
    (tmp_path / "note.txt").write_text(" ".join(source for source, _ in PAIRS))
    foreword("translate", "note.txt", "--to", "fr", "--engine", "copy", "-o", "note.foreword")
    corpus = sources.of_file(tmp_path / "note.foreword", None, None)
    assert {candidate.target for candidate in extract(corpus).candidates} == {None}


def test_a_rejection_holds_in_any_inflection_until_it_is_brought_back(table):
    review = Review(extract(sources.of_file(table, None, None)))
    review.reject([candidate.source for candidate in review.candidates].index("tariff quota"))
    assert "tariff quota" not in candidates(["Tariff Quotas", "The tariff-quota is open."])
    assert "tariff quota" in CliRunner().invoke(rejected, ["--from", "en"]).stdout
    CliRunner().invoke(rejected, ["--from", "EN-gb", "--restore", "tariff quota"])
    assert "tariff quota" in candidates(PAIRS)


def test_taking_back_spares_an_entry_that_was_edited_since(table):
    review = Review(extract(sources.of_file(table, None, None)))
    review.accept(0, "levy", "taxe", "Main")
    [id] = termbases.entry_ids("Main")
    termbases.replace_entry(id, Entry((Term("en", "levy"), Term("fr", "prélèvement"))))
    review.take_back(0)
    assert list(termbases.entry_ids("Main")) == [id]


def test_of_a_huge_text_an_even_sample_is_read(table, monkeypatch):
    monkeypatch.setattr(sources, "MOST_SEGMENTS", 10)
    corpus = sources.of_file(table, None, None)
    numbers = [row.segment for row in corpus.rows]
    assert (len(numbers), corpus.total) == (10, 45) and numbers[0] == 1 and numbers[-1] > 36

"""Memories at work in `translate` and `memory match`."""

from contextlib import closing

import pytest

from assistant.model.memory import DEFAULT_MEMORY, Unit, Variant
from assistant.model.text import Text
from assistant.store.library import Library

PAIR = ("--from", "en", "--to", "fr")
UNITS = {
    "The panel met in private.": "Le groupe spécial a siégé à huis clos.",
    "The notice is due within 30 days.": "L’avis est dû dans les 30 jours.",
    "The next item is the debate on the report on fisheries.": (
        "L’ordre du jour appelle le débat sur le rapport relatif à la pêche."
    ),
    "The delivery of the goods takes 14 days.": "La livraison des biens prend deux semaines.",
    "No, smoking is allowed.": "Non, il est permis de fumer.",
    "The measure shall apply to all imports.": "La mesure vise toutes les importations.",
}


@pytest.fixture
def job(tmp_path):
    with closing(Library.open()) as library:
        pairs = (map(Variant, ("en", "fr"), map(Text, pair)) for pair in UNITS.items())
        library.add(DEFAULT_MEMORY, [Unit(tuple(pair)) for pair in pairs])

    def write(*lines):
        (tmp_path / "job.txt").write_text("\n".join(lines), encoding="utf-8")
        return ("job.txt", "--lines", "--json", *PAIR)

    return write


def test_an_exact_match_else_a_repaired_one_else_the_draft(foreword, model, job):
    lines = job(
        "The panel met in private.",
        "The notice is due within 60 days.",
        "The next item is the debate on the report on energy.",
        "The measure shall not apply to all imports.",
    )
    found = foreword("translate", *lines).records
    assert [r["origin"] for r in found] == ["memory", "repaired", "repaired", "engine"]
    assert [r["target"] for r in found[:3]] == [
        "Le groupe spécial a siégé à huis clos.",
        "L’avis est dû dans les 60 jours.",
        "L’ordre du jour appelle le débat sur le rapport relatif à l’énergie.",
    ]
    assert " pas " in found[3]["target"]


def test_an_exact_match_that_breaks_an_answer_is_kept_and_a_repair_is_not(
    foreword, model, job, tmp_path
):
    (tmp_path / "a.tsv").write_text("source\ttarget\npanel\tjury\nnotice\tpréavis\n")
    lines = job("The panel met in private.", "The notice is due within 60 days.")
    done = foreword("translate", *lines, "--answers", "a.tsv")
    assert "groupe spécial" in done.records[0]["target"] and "préavis" in done.records[1]["target"]
    assert "does not follow an answer: segment 1." in done.stderr


def test_a_difference_that_changes_other_words_is_left_to_the_engine(foreword, model, job):
    lines = job("The delivery of the goods takes 2 days.", "No smoking is allowed.")
    assert [r["origin"] for r in foreword("translate", *lines).records] == ["engine", "engine"]


def test_of_two_translations_the_later_dated_is_taken_and_reported(foreword, job):
    with Library.open() as library:
        for date, french in (("2024", "Ouvert"), ("2005", "Libre")):
            pair = (Variant("en", Text("Open")), Variant("fr", Text(french)))
            library.add(DEFAULT_MEMORY, [Unit(pair, date=f"{date}-01-01T00:00:00Z")])
    done = foreword("translate", *job("Open"), "--engine", "none")
    assert done.records[0]["target"] == "Ouvert" and "another translation" in done.stderr


def test_a_name_in_another_case_makes_no_second_memory(foreword, job):
    assert "already a memory called “Main”" in foreword("memory", "new", "main", status=2).stderr


def test_match_lists_scores_and_repairs(foreword, job):
    first, second = foreword(
        "memory", "match", *job("The notice is due within 60 days.", "Hello")
    ).records
    (match,) = first["matches"]
    assert (match["score"], match["repaired"]) == (99, "L’avis est dû dans les 60 jours.")
    assert second["matches"] == []


def test_match_needs_no_target_where_the_library_has_one(foreword, job):
    (found,) = foreword("memory", "match", *job("The panel met in private.")[:-2]).records
    assert found["matches"][0]["score"] == 100


def test_a_mistyped_memory_or_profile_is_an_error(foreword, job):
    for option in ("--memory", "--profile"):
        done = foreword("translate", *job("Hello"), "--engine", "none", option, "Mian", status=2)
        assert "called “Mian”" in done.stderr

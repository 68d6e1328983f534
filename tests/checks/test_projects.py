"""Findings in a project: what needs more than one segment, and what the user does with them."""

import random
from dataclasses import replace

import pytest

from assistant.model.finding import Severity
from assistant.model.question import Answer
from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow import batch, preferences, profiles, term_exchange
from assistant.workflow.checking import choices
from assistant.workflow.checking.checking import checker

CASES = (
    ("Imports were 1,250.5 tonnes.", "Les importations ont été de 1 250,5 tonnes.", ""),
    ("Imports were 1,250.5 tonnes.", "Les importations ont été de 1 520,5 tonnes.", "number"),
    ("It met on March 3, 2020.", "Il s’est réuni le 3 mars 2020.", ""),
    ("It met on March 3, 2020.", "Il s’est réuni le 3 mai 2020.", "date"),
    ("It has 3 members.", "Il compte trois membres.", ""),
    ("It cost $2.5 billion.", "Il a coûté 2,5 milliards de dollars.", ""),
    ("It cost $2.5 billion.", "Il a coûté 2,5 millions de dollars.", "number"),
    ("See WT/DS58/AB/R.", "Voir WT/DS85/AB/R.", "symbol"),
    ("Austria objected.", "L’Australie s’y est opposée.", "country"),
    ("We met.", "Nous nous sommes réunis.", ""),
    ("The report is final.", "Le le rapport est définitif.", "repeated word"),
    ("The meeting starts at 3 p.m.", "La réunion commence à 15 heures.", ""),
    ("Exports reached 1,250 tonnes.", "Les exportations ont atteint 1,250 tonnes.", "number"),
)


@pytest.fixture
def translated(project, open_job, tmp_path):
    def make(*pairs, name="table.tsv"):
        rows = [("source", "target"), *pairs]
        (tmp_path / name).write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
        return open_job(project(document=tmp_path / name))

    return make


def found(job):
    checks = checker(job)
    standing, _ = checks.ignored.parted(checks.sweep(checks.levels | {"spelling": Severity.OFF}))
    return [(finding.segment, finding.check) for finding in standing]


def test_each_error_is_reported_once_and_by_its_own_check(translated):
    job = translated(*(case[:2] for case in CASES))
    checks = [" ".join(f.check for f in checker(job).findings(s.number)) for s in job.segments]
    assert checks == [wrong for *_, wrong in CASES]


def test_the_rarer_of_two_translations_is_the_one_reported_until_it_is_changed(translated):
    job = translated(("Adopted.", "Approuvé."), ("Adopted.", "Adopté."), ("Adopted.", "adopté !"))
    assert found(job) == [(1, "inconsistency")]
    job.type(1, Text("Adopté."))
    assert found(job) == []
    job.undo()
    assert "“Adopté.”" in checker(job).findings(1)[0].message


def test_one_translation_for_two_sources(translated):
    same = "Le droit a augmenté."
    job = translated(("The duty has risen.", same), ("The duty has fallen.", same))
    assert found(job) == [(2, "same translation")]


def test_terms_and_answers_are_judged_in_stored_and_in_typed_text(translated, tmp_path):
    (tmp_path / "terms.tsv").write_text("en\tfr\npanel\tgroupe spécial\n", encoding="utf-8")
    term_exchange.import_file(tmp_path / "terms.tsv", "Main")
    job = translated(
        ("The panels met.", "Les jurys ont siégé."), ("A duty rose.", "Une taxe monte.")
    )
    job.answer(Answer("duty", "droit"))
    assert found(job) == [(1, "term"), (2, "answer")]
    assert checker(job).findings(1, Text("Les groupes spéciaux ont siégé.")) == []


def test_an_unfinished_sentence_is_not_blamed_for_what_may_yet_come(translated):
    checks = checker(translated(("The 14 members met in 2020.", "")))
    assert checks.findings(1, Text("Les 1")) == []
    assert [f.check for f in checks.findings(1, Text("Les 15 membres se"))] == ["number"]
    assert len(checks.findings(1, Text("Les membres se sont réunis."))) == 2


def test_a_long_project_teaches_the_aligner_where_a_clause_is_missing(translated):
    chance = random.Random(0)
    words = [
        ("".join(chance.choices("bcdfg", k=6)), "".join(chance.choices("lmnpr", k=7)))
        for _ in range(60)
    ]
    sentences = [chance.sample(words, 14) for _ in range(420)]
    pairs = [tuple(" ".join(side) + "." for side in zip(*s, strict=True)) for s in sentences]
    kept = [*sentences[7][:4], *sentences[7][9:]]
    pairs[7] = pairs[7][0], " ".join(word for _, word in kept) + "."
    (finding,) = checker(translated(*pairs)).sweep({"omission": Severity.MINOR})
    assert finding.segment == 8
    assert finding.source.of(pairs[7][0]).split() == [word for word, _ in sentences[7][4:9]]


def test_a_house_style_that_holds_throughout_is_no_finding(translated):
    closed_up = [(f"Why {n}0 cars?", f"Pourquoi {n}0 voitures?") for n in range(1, 7)]
    assert found(translated(*closed_up)) == []
    assert found(translated(closed_up[0], name="one.tsv")) == [(1, "punctuation")]


def test_a_match_that_is_confirmed_as_it_was_taken(translated):
    job, taken = translated(("Duties rose.", "")), Text("Les droits ont baissé.")
    checker(job).note_match(1, taken, 80)
    job.confirm(1, taken)
    assert found(job) == [(1, "fuzzy match")]
    job.confirm(1, Text("Les droits ont monté."))
    assert found(job) == []


def test_fixes_keep_a_segment_confirmed_and_are_one_step_to_undo(translated):
    job = translated(("The report is final.", ""), ("Yes, now.", "Oui,maintenant"))
    job.confirm(1, Text("Le le rapport  est définitif."))
    before, checks = list(job.segments), checker(job)
    checks.rewrite(checks.mended([*checks.findings(1), *checks.findings(2)]))
    assert [s.target.plain for s in job.segments] == [
        "Le rapport est définitif.",
        "Oui, maintenant.",
    ]
    assert job.segment(1).status is Status.CONFIRMED
    job.undo()
    assert job.segments == before


def test_a_fix_never_lands_on_text_that_has_changed_since(translated):
    job = translated(("The report.", "Le le rapport."))
    (finding,) = checker(job).findings(1)
    job.type(1, Text("Le le compte rendu."))
    checker(job).fix(finding)
    assert job.segment(1).target.plain == "Le le compte rendu."


def test_ignoring_once_holds_for_that_segment_after_reopening(translated, open_job):
    job = translated(
        ("It has 14 seats.", "Il a des sièges."), ("It has 14 cars.", "Il a des autos.")
    )
    checker(job).ignored.add(finding := checker(job).findings(1)[0])
    job.close()
    job = open_job(job.path)
    assert found(job) == [(2, "number")]
    job.type(1, Text("Il a 41 sièges."))
    assert found(job) == [(1, "number"), (2, "number")]
    job.undo()
    checker(job).ignored.remove(finding)
    assert len(found(job)) == 2


def test_always_covers_words_anywhere_but_a_number_only_in_its_sentence(translated):
    first = translated(("A plan of 14 days.", "Un plan plan de jours."))
    for finding in checker(first).findings(1):
        checker(first).ignored.add(finding, always=True)
    second = translated(
        ("A plan of 14 days.", "Un plan de jours."),
        ("The plan has 14 parts.", "Le plan plan a des parties."),
        name="other.tsv",
    )
    assert found(second) == [(2, "number")]


def test_levels_come_from_the_library_then_the_project_and_travel_in_a_profile(translated):
    pair = ("The report.", "Le le rapport.")
    job, other = translated(pair), translated(pair, name="other.tsv")
    choices.save_levels({"repeated word": Severity.OFF})
    assert found(job) == []
    checker(job).choose({"repeated word": Severity.SERIOUS})
    assert (checker(job).serious(), checker(other).serious()) == ([1], [])
    preferences.save_profile("Client", profiles.of_job(job, job.sharing))
    batch.choose_resources(other, "Client", ())
    assert checker(other).serious() == [1]
    other.share(replace(other.sharing, checks=("from the future=loud", "number=loud")))
    assert found(other) == []


def test_the_search_for_the_next_finding_goes_round_and_passes_empty_and_locked(translated):
    bad = ("In 14 days.", "En 41 jours.")
    job = translated(bad, ("Yes.", "Oui."), ("No.", ""), bad)
    job.lock([4], locked=True)
    assert checker(job).next_flagged(2) == 1
    assert checker(job).flagged() == [1]
    assert found(job) == [(1, "number"), (3, "empty")]


def test_findings_that_are_kept_follow_edits_twins_answers_and_terms(translated, tmp_path):
    same = ("The plan is adopted.", "Le plan est adopté.")
    job = translated(same, same, ("The duty rose.", "Le droit a monté."), ("In 4 days.", "En 5."))
    due = []

    def flagged():
        due.clear()
        return checker(job).flagged(lambda _, total: due.append(total))

    assert (flagged(), due) == ([4], [4])
    assert (flagged(), due) == ([4], [])
    job.type(4, Text("En 4 jours."))
    assert (flagged(), due) == ([], [1])
    job.type(1, Text("Le plan est approuvé."))
    assert flagged() == [2]  # which has not changed itself
    job.undo()
    job.answer(Answer("duty", "taxe"))
    assert flagged() == [3]
    job.undo()
    assert flagged() == []
    (terms := tmp_path / "terms.tsv").write_text("en\tfr\nplan\tprogramme\n", encoding="utf-8")
    term_exchange.import_file(terms, "Main")
    job.reconsider_terms()
    assert flagged() == [1, 2]
    job.lock([1])
    assert flagged() == [2]

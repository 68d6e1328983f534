from dataclasses import replace

import openpyxl
import pytest

from assistant.model.errors import InputError
from assistant.model.scoring import Category, Decision, Fault, Grade, Subject
from assistant.model.text import Text
from assistant.scoring.changes import proposed_grade
from assistant.workflow import batch, opening
from assistant.workflow.reviewing import reviewing
from assistant.workflow.scoring import scoring
from assistant.workflow.scoring.export import write_sheets
from assistant.workflow.scoring.scoring import Scorer

# Tables 1 and 3 of Pasteur (2010): ten sentences, with 180 source words.
GRADES = [Grade.RIGHT] + [Grade.QUICK] * 4 + [Grade.SLOW] * 3 + [Grade.USELESS] * 2
MINOR_AND_SERIOUS = (0, 7), (4, 7), (0, 1), (3, 4), (0, 0), (1, 1), (0, 0)


@pytest.fixture
def job(project, open_job):
    job = open_job(project(*(f"={n}" + " word" * 17 for n in range(10)), engine="copy"))
    batch.draft(job, lambda done, total: None)
    return job


def fill_as_in_the_paper(job):
    scorer = Scorer(job)
    faults = [
        Fault(category, is_serious)
        for category, counts in zip(Category, MINOR_AND_SERIOUS, strict=True)
        for is_serious in (False, True)
        for _ in range(counts[is_serious])
    ]
    for at, (card, grade) in enumerate(zip(scorer.cards(), GRADES, strict=True)):
        marks = zip(scoring.words(card, is_source=False), faults[at::10], strict=False)
        scorer.mark(replace(card, given=grade, faults=dict(marks)))


def test_the_papers_two_examples(job, tmp_path):
    fill_as_in_the_paper(job)
    scorer = Scorer(opening.borrow(job.path, None, None))
    sheets = scorer.sheets()
    assert (*sheets.simple, sheets.simple.percent) == (29, 50, None, 58)
    assert (*sheets.detailed, round(sheets.detailed.percent, 1)) == (107, 180, None, 59.4)

    write_sheets(job, scorer.cards(), sheets, tmp_path / "sheets.xlsx")
    book = openpyxl.load_workbook(tmp_path / "sheets.xlsx")
    simple, detailed = ({r[0]: r[1:] for r in book[n].values} for n in ("Simple", "Detailed"))
    assert simple["Quickly corrected (1 or 2 errors)"] == (4, 40, 4, 16)
    assert detailed["Wrong syntax (WS)"] == (4, 2, 8, 7, 5, 35, 43)
    assert detailed["Total"] == (8, None, 15, 20, None, 92, 107)
    assert (simple["Overall score, %"][0], detailed["Overall score, %"][0]) == (58, 59.4)
    assert (book["Segments"]["B2"].data_type, book["Errors"].max_row) == ("s", 29)


def test_weights_and_pass_marks(job, project, open_job, tmp_path):
    fill_as_in_the_paper(job)
    marks = {"simple-pass": 58, "detailed-pass": 59.4}
    scoring.set_scale(job, marks)
    assert [score.passes for score in Scorer(job).sheets()[-2:]] == [True, True]
    scoring.set_scale(job, marks | {"quick": 3, "term-serious": 6}, for_all=True)
    assert Scorer(job).sheets()[-2:] == ((25, 50, False), (114, 180, False))
    assert scoring.scale(open_job(project("Another."))) == scoring.scale(job)
    for wrong in ({"quik": 3}, {"quick": -1}, {"quick": float("nan")}, dict.fromkeys(Grade, 0)):
        with pytest.raises(InputError):
            scoring.set_scale(job, wrong)


def test_a_word_has_one_error_which_stays_when_the_text_is_corrected(job):
    scorer = Scorer(job, Subject.TRANSLATIONS)
    card = scorer.card(1)
    word, seen = scoring.words(card, is_source=False)[2], []
    for category in (Category.TERM, *[Category.SYNTAX] * 4):
        card = scoring.with_fault(card, word, category)
        seen += [list(card.faults.values())]
    syntax = [(Category.SYNTAX, True)]
    assert seen == [[(Category.TERM, True)], syntax, [(Category.SYNTAX, False)], [], syntax]
    scorer.mark(card)
    job.type(1, Text("Autre chose."))
    assert (Scorer(job).card(1), scorer.sheets().detailed[:2]) == (card, (5, 18))
    job.undo()
    job.undo()
    assert scorer.sheets().read == 0


@pytest.mark.parametrize(
    ("corrected", "grade"),
    [
        ("Le droit a monté en mai, dit l’expert.", Grade.RIGHT),
        ("Le droit a monté en juin, dit d’Alembert.", Grade.QUICK),
        ("La droit a grimpé en mai, dit l’expert !", Grade.SLOW),
        ("Selon un spécialiste, la taxe fut relevée en mai.", Grade.USELESS),
    ],
)
def test_a_grade_is_proposed_from_the_edits(corrected, grade):
    assert proposed_grade("Le droit a monté en mai, dit l’expert.", corrected) is grade


def test_drafts_are_graded_by_the_translator_and_translations_by_the_reviser(job):
    drafts = [segment.target.plain for segment in job.segments]
    job.confirm(1, Text(drafts[0]))
    job.confirm(2, Text(drafts[1] + " mot"))
    assert [card.grade for card in Scorer(job).cards()[:3]] == [Grade.RIGHT, Grade.QUICK, None]
    reviewing.set_revising(job, True)
    job.confirm(1, Text(drafts[0] + " mot"))
    assert [card.grade for card in Scorer(job).cards()[:2]] == [Grade.QUICK, Grade.RIGHT]
    reviewing.decide(job, reviewing.survey(job).items, Decision.VARIANT)
    assert Scorer(job).card(1).grade is Grade.RIGHT

import csv

import pytest

from assistant.model.errors import InputError
from assistant.model.question import Answer, Comment, Question
from assistant.questions.sharing import shared_first
from assistant.workflow import asking, sheets

LINES = ("The duty rose, and it is our duty to say so.", "No duty was paid.", "The quota fell.")


@pytest.fixture
def job(project, open_job):
    return open_job(project(*LINES))


def question(job, phrase, *chosen, sense=""):
    found = job.rulebook.occurrences(phrase)
    return Question(
        phrase, tuple([found[at] for at in chosen] or found), (), "", (), 1, sense=sense
    )


def fill_in(path, *rows):
    blank = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, blank[0])
        writer.writeheader()
        writer.writerows(old | new for old, new in zip(blank, rows, strict=True))


@pytest.fixture
def senses(job, tmp_path):
    asked = [question(job, "duty", 0, 2, sense="droit"), question(job, "duty", 1, sense="devoir")]
    sheets.write_sheet(tmp_path / "q.csv", {"fr": asked}, job.segments)
    fill_in(tmp_path / "q.csv", {"target": "taxe"}, {"target": "devoir", "comment": "Moral."})
    return asked


def test_senses_and_comments_survive_the_trip_as_one_step(job, senses, tmp_path, open_job):
    tax, moral = senses
    sheets.answer_from(job, tmp_path / "q.csv")
    job = open_job(job.path)
    assert [a.occurrences for a in job.answers] == [tax.occurrences, moral.occurrences]
    assert [len(asking.comments_on(job, "Duty", q.occurrences)) for q in senses] == [0, 1]
    assert not job.answer(comments=job.comments)
    job.undo()
    assert (job.answers, job.comments, job.can_undo) == ([], [], False)
    job.redo()
    assert job.comments[0].text == "Moral."


def test_places_in_a_document_that_has_changed_are_refused(senses, project, open_job, tmp_path):
    changed = open_job(project("Well. " + LINES[0], *LINES[1:]))
    with pytest.raises(InputError, match="row 2: segment 1 does not hold “duty” where"):
        sheets.read_sheet(changed, tmp_path / "q.csv")


@pytest.mark.parametrize(
    ("row", "displaces"),
    [
        ("duty,droit,", False),
        ("Duty,taxe,", True),
        ("duty,taxe,2", True),
        ("our duty,notre devoir,", True),
        ("our duty,notre droit,", False),
        ("quota,contingent,", False),
    ],
)
def test_what_would_take_the_place_of_an_own_answer_is_named(job, tmp_path, row, displaces):
    job.answer(Answer("duty", "droit"))
    (tmp_path / "a.csv").write_text(f"source,target,segment\n{row}")
    assert any("replaces" in r for r in sheets.answer_from(job, tmp_path / "a.csv")) is displaces


def test_a_sheet_with_only_a_comment_is_not_written_over(tmp_path):
    (tmp_path / "q.csv").write_text("source,fr,de,comment\nduty,,,A tax.")
    with pytest.raises(InputError, match="would be lost"):
        sheets.check_sheet(tmp_path / "q.csv", "en")


def test_a_phrase_with_a_comment_is_asked_first_though_unranked(job):
    job.answer(comments=[Comment(phrase, "See.") for phrase in ("quota", "paid", "absent")])
    listed = asking.commented_first(job, [question(job, "duty"), question(job, "paid")])
    assert [asked.name for asked in listed] == ["quota", "paid", "duty"]


def test_shared_difficulties_come_first(job):
    french = [question(job, "quota"), question(job, "duty", 1, sense="devoir")]
    shared = shared_first({"fr": french, "de": [question(job, "duty"), question(job, "paid")]})
    assert [(one.question.name, [*one.by_language]) for one in shared] == [
        ("duty (devoir)", ["fr", "de"]),
        ("duty", ["fr", "de"]),
        ("quota", ["fr"]),
        ("paid", ["de"]),
    ]


@pytest.mark.parametrize(
    ("answer", "term"),
    [
        (("quotas", "les contingents"), ("quota", "contingent")),
        (("duty", "frais"), ("duty", "frais")),
    ],
)
def test_an_answer_becomes_a_term_in_dictionary_form(job, answer, term):
    asking.save_term(job, Answer(*answer))
    (sense,) = job.rulebook.terms.senses(term[0])
    assert tuple(found.text for found in sense.stored.entry.terms) == term

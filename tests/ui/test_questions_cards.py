"""With questions planned by the test, so that each kind of card is sure to come."""

import openpyxl
import pytest

from assistant.model.question import Answer, Candidate, Plan, Provenance, Question, Reason
from assistant.store.library import Library
from assistant_ui.questions.ranking import SETTLED
from units import unit

LINES = ("The duty rose.", "It is our duty.", "No duty was paid.", "The quotas fell.", "A port.")


@pytest.fixture
def page(user, project):
    user.open(project(*LINES))
    job, live = user.job, user.workspace.live

    def question(phrase, candidate, *chosen, worth=2, sense=""):
        found = job.rulebook.occurrences(phrase)
        places = tuple([found[at] for at in chosen] or found)
        offered = (Candidate(candidate, Provenance.MEMORY, 12),)
        return Question(phrase, places, (Reason.UNSURE,), "", offered, worth, sense=sense)

    asked = [
        question("duty", "droit", 0, 2, sense="droit"),
        question("quotas", "contingents"),
        question("duty", "devoir", 1, worth=0.1, sense="devoir"),
    ]
    plan = Plan(asked, [Answer("port", "havre")], 2, 4)
    live.do(lambda: live.background._planned_anew((plan, [question("port", "havre")])))
    user.press("Alt+2")
    return user.workspace.questions


def test_a_sense_is_answered_and_skipped_by_itself(page, user):
    first = page.subject
    assert "for the occurrences below only" in user.reads()
    user.press("Ctrl+Shift+G")
    assert "A term holds everywhere" in user.reads() and not user.job.answers
    user.press("Return")
    assert user.job.answers == [Answer("duty", "droit", first.occurrences)]
    user.press("Ctrl+Z")
    assert page.subject == first
    user.press("Tab", "Tab")
    assert page.subject.name == "duty (devoir)"
    assert user.job.skipped == {"duty (droit)", "quotas"}


def test_it_says_when_to_stop(page, user):
    assert "2 more questions pay" in user.reads()
    user.press("Return")
    assert "1 more question pays" in user.reads() and "stop" not in user.reads()
    user.press("Return")
    assert "You can stop here" in user.reads()


def test_one_key_answers_and_saves_the_term(page, user):
    user.press("Tab", "Ctrl+Shift+G")
    assert user.job.answers == [Answer("quotas", "contingents")]
    assert user.job.rulebook.terms.senses("quota")[0].targets[0].text == "contingent"
    assert "saved as a term" in user.reads()


def test_what_the_memory_settled_is_taken_back_or_changed(page, user):
    page.ranking.tabs.setCurrentIndex(SETTLED)
    assert page.ranking.entries.entries[0].detail == "havre · memory, 12×"
    page.ranking.entries.setFocus()
    user.press("Home", "Return")
    assert "the memory translates it so 12 times" in user.reads()
    user.click("Take back")
    assert (user.job.settled, page.subject.name, page.subject.answer) == ([], "port", None)
    assert page.ranking.entries.entries[-1].detail == "Taken back from the memory"
    user.press("Ctrl+Z")
    assert "Undone: taking “port” back from the memory" in user.reads()
    assert page.subject.is_settled
    user.type("rade")
    user.press("Return")
    assert (user.job.settled, user.job.answers) == ([], [Answer("port", "rade")])


def test_the_memorys_lines_are_beneath_the_candidates(page, user):
    with Library.open() as library:
        library.add("Main", [unit("The quota is full.", "Le contingent est atteint.")])
    user.press("Tab")
    user.wait_for_text("1 time in the memory")
    assert page.card.memory.hits[0].lines[0].marked == "quota"
    user.press("F3")
    user.wait(lambda: user.workspace.translate.concordance.table.hits)


def test_a_sheet_goes_out_and_comes_back(page, user, tmp_path):
    user.click("Send a sheet")
    user.wait_for_dialog().accept()
    user.wait_for_text("ready to send")
    user.front.reject()
    book = openpyxl.load_workbook(path := tmp_path / "notes.questions.xlsx")
    book.active["B2"], book.active["B3"], book.active["C4"] = "taxe", "quotas", "<b>Moral</b>"
    book.save(path)
    user.press("Tab", "Return")

    user.click("Read a sheet")
    user.choose_path(path)
    user.wait_for_text("1 answer differs from yours")
    user.press("Return")
    assert [answer.target for answer in user.job.answers] == ["contingents", "taxe"]
    assert "Comment: <b>Moral</b>" in user.reads()
    user.press("Ctrl+Z")
    assert ([answer.target for answer in user.job.answers], user.job.comments) == (
        ["contingents"],
        [],
    )

import openpyxl

from assistant.model.evaluation import Metric
from assistant.model.text import Text
from assistant.workflow import batch


def review(user, name):
    user.press("Alt+4")
    page = user.workspace.review
    page.tabs.setCurrentIndex([page.tabs.tabText(n) for n in range(page.tabs.count())].index(name))
    user.wait(lambda: not page.tab.work.is_busy)
    return page.tab


def test_revising_in_the_project_and_deciding_by_keys(user, project, open_job):
    job = open_job(project("The duty rose in May.", "Yes."))
    job.confirm(1, Text("Le droit a monté en mai"))
    user.open(job.path)
    tab = review(user, "Changes")
    assert "No reviser’s changes yet" in user.reads()
    user.click("I am revising")
    user.workspace.jump_to(1)
    assert "You are revising" in user.reads()
    user.press("Ctrl+A")
    user.type("Ce droit a grimpé en juin")
    review(user, "Changes")
    assert "Correction rate: 50.00%" in user.reads()

    user.press("V", "A", "R", "C")
    user.type("Voir la source")
    user.press("Return")
    user.wait_for_text("Correction rate: 16.67%")
    assert user.targets()[0] == "Ce droit a grimpé en mai"
    assert "Voir la source" in user.reads()
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait_for_text("To decide: 1")
    assert (user.targets()[0], tab.list.at) == ("Ce droit a grimpé en juin", 2)
    user.click("Accept the rest")
    user.wait_for_text("To decide: 0")
    tab._report("html")
    user.wait_for_text("Wrote “notes.changes.html”")
    user.click("Stop revising")
    assert not tab.revising.isChecked()


def test_filling_the_sheets_by_keys(user, project, open_job, tmp_path):
    job = open_job(project("The duty rose.", "It fell again.", "Yes.", engine="copy"))
    batch.draft(job, lambda done, total: None)
    job.confirm(1, Text("The duty grew."))
    user.open(job.path)
    tab = review(user, "Scores")
    assert "4 ÷ 5 = 80.0%" in user.reads()
    user.press("Return", "3", "1", "Del")
    user.wait_for_text("6 ÷ 10 = 60.0%")

    tab.kind.setFocus()
    user.press("Down")
    tab.list.setFocus()
    user.press("Up", "Up", "Right", "1", "Right", "2", "2", "F6", "3", "Return", "Return")
    user.wait_for_text("11 ÷ 6 = 183.3%")
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait_for_text("7 ÷ 3")
    assert "“duty”: Wrong term or meaning, serious; “rose”: Wrong syntax, minor" in user.reads()

    user.click("Weights and pass marks")
    fields = user.wait_for_dialog().fields
    fields["term-serious"].setText("x")
    user.click("Apply")
    assert "must be a number" in user.reads()
    fields["term-serious"].setText("0,5")
    fields["detailed-pass"].setText("90")
    user.click("Apply")
    user.wait_for_text("2.50 ÷ 3 = 83.3%, which passes")
    user.click("Export")
    user.wait_for_text("Wrote")
    assert openpyxl.load_workbook(tmp_path / "notes.scores.xlsx")["Errors"]["B2"].value == "duty"


def test_measuring_two_outputs_in_the_library(user, tmp_path):
    (tmp_path / "set.csv").write_text(
        "en,fr,ours\nIt rose in May.,Il a monté.,Il a monté.\n", "utf-8"
    )
    (tmp_path / "theirs.txt").write_text("Il a grimpé.\n", "utf-8")
    user.press("Alt+0")
    view = user.window.library
    names = [view.tabs.tabText(at) for at in range(view.tabs.count())]
    view.tabs.setCurrentIndex(names.index("Evaluation"))
    page = view.evaluation
    user.click("Choose a test set")
    user.choose_path(tmp_path / "set.csv")
    user.wait_for_text("Into")
    user.click("Start")
    user.wait_for_text("1 segment, English to French")
    page._add_output()
    user.choose_path(tmp_path / "theirs.txt")
    user.click("Measure")
    user.wait_for_text("these figures say little")
    figures = page.results.evaluation.figures
    assert [round(own[Metric.TER].score) for own in figures.values()] == [0, 33]
    page.export("svg")
    user.wait_for_text("Wrote “set.evaluation.svg”")

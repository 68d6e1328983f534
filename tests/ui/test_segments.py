from assistant.model.segment import Status
from assistant.model.text import Text
from assistant.workflow import searching
from assistant_ui.options import options
from workflow.jobs import DUTIES, kill_worker, stored


def shown(user):
    user.wait(lambda: not user.workspace.translate.tools.bar.is_busy)
    return list(user.grid.rows.numbers)


def translated(project, open_job, *targets):
    job = open_job(project(*DUTIES))
    for number, target in enumerate(targets, 1):
        job.type(number, Text(target))
    return job


def test_split_and_merge_by_keys_while_the_engine_drafts(user, project):
    user.open(project("It rose and it fell.", "Yes.", engine="copy"))
    user.press("F6", *["Right"] * len("It rose"), "Ctrl+Shift+T")
    user.wait(lambda: user.targets() == ["It rose", "and it fell.", "Yes."])
    assert (user.grid.number, user.grid.source.text().plain) == (1, "It rose")

    user.press("Ctrl+A")
    user.type("Il monte")
    user.press("Ctrl+Shift+J")
    assert user.grid.editor.text().plain == "Il monte and it fell."
    user.press("Ctrl+Shift+J")
    assert "different paragraphs" in user.window.statusBar().currentMessage() + user.reads()
    user.press("Ctrl+Z")
    assert (shown(user), user.targets()[:2]) == ([1, 2, 3], ["Il monte", "and it fell."])
    kill_worker()
    user.press("Ctrl+Z", "Ctrl+Z")
    user.wait(lambda: user.targets() == ["It rose and it fell.", "Yes."])
    assert user.workspace.refusal.text() == ""


def test_confirming_stays_within_the_filter_and_propagates(user, project):
    user.open(project("No.", "The duty.", "Yes.", "A duty.", "The duty.", "The duty."))
    user.press("Ctrl+G")
    user.type("6")
    user.press("Return")
    user.window.commands.exempt.trigger()
    user.press("Ctrl+PgUp", "Ctrl+F")
    user.type("duty")
    user.press("Return")
    assert (shown(user), user.grid.number) == ([2, 4, 5, 6], 2)
    assert user.grid.rows.row(4).source.highlights[0].span == (2, 6)
    user.type("Le droit.")
    user.press("Ctrl+Return")
    user.type("Un droit.")
    user.press("Ctrl+Return")
    assert user.targets() == [None, "Le droit.", None, "Un droit.", "Le droit.", None]
    assert user.grid.number == 6
    user.grid.go_to(3)
    assert "5 of 6" in user.reads()
    user.press("Escape")
    assert (len(shown(user)), user.grid.number) == (6, 3)


def test_all_that_a_filter_shows_is_locked_at_once(user, project, open_job):
    user.open(translated(project, open_job, "Un.", "Deux.").path)
    user.press("Ctrl+Shift+I")
    user.type("E")
    assert shown(user) == [1, 2]
    user.click("Lock all")
    assert [segment.locked for segment in user.job.segments] == [True, True, False, False]
    user.press("Ctrl+F")
    user.type("zz")
    user.wait_for_text("No segment passes")
    user.click("Unlock all")
    user.press("Escape", "Ctrl+Shift+L")
    assert [segment.locked for segment in user.job.segments] == [False, True, False, False]


def test_replacing_shows_every_change_first(user, project, open_job, monkeypatch):
    job = translated(project, open_job, "12 kg", "3 kg", "a" * 80 + "!", "7 kg")
    job.lock([4])
    user.open(job.path)
    user.press("Ctrl+H")
    dialog = user.wait_for_dialog()
    monkeypatch.setattr(searching, "PATIENCE", 0.05)
    user.click("Regular expression")
    dialog.field.setText("(a|aa)+$")
    user.wait_for_text("takes too long")
    dialog.field.setText(r"(\d+) kg")
    dialog.new.setText(r"\1 kilos")
    user.press("Return")
    user.wait_for_text("2 segments will change")
    assert user.targets()[0] == "12 kg"
    dialog.changes.setFocus()
    user.press("Down", "Space", "Return")
    assert [user.targets()[n] for n in (0, 1, 3)] == ["12 kilos", "3 kg", "7 kg"]
    assert user.grid.editor.text().plain == "12 kilos"


def test_a_comment_and_an_earlier_version(user, project, open_job):
    job = translated(project, open_job, "Le devoir.")
    job.confirm(1, Text("Le droit."))
    user.open(job.path)
    user.press("Up", "Ctrl+Shift+N")
    user.type("<b>Sure?")
    user.press("Return")
    user.wait_for_text("<b>Sure?")
    user.click("Delete")
    assert user.job.segment(1).notes == ()
    user.press("Ctrl+Shift+H", "Down", "Return")
    assert stored(job.path)[0] == ("Le devoir.", Status.EDITED)


def test_the_rows_follow_the_size_of_the_text(user, project):
    user.open(project(*DUTIES))
    before = [user.grid.rowHeight(row) for row in (0, 2)]
    options().choose(font_size=200)
    assert all(user.grid.rowHeight(row) > was for row, was in zip((0, 2), before, strict=True))

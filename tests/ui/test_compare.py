import pytest

from assistant.model.segment import Status
from assistant.workflow import delivery, opening
from assistant_ui.compare.dialog import ComparisonDialog
from comparison.versions import NEW, PAIRS, SOURCES, A, B, C, D, E, archived, confirm_all, word
from workflow.jobs import state

LATER = E.replace("30", "60")


@pytest.fixture
def translated(user, project, tmp_path):
    job = confirm_all(opening.open_project(project(document=word(tmp_path / "v1.docx", *SOURCES))))
    job.close()
    user.open(job.path)


def comparison_view(user):
    user.wait(lambda: isinstance(user.front, ComparisonDialog))
    return user.front.view


def test_any_two_files_are_compared_by_keys_and_exported(user, tmp_path):
    old = word(tmp_path / "old.docx", A, B, C, D, E)
    new = word(tmp_path / "new.docx", B, C, LATER, A, "<b>Bold</b> news")
    (broken := tmp_path / "broken.docx").write_text("no")
    user.window.commands.compare.trigger()
    pair = user.wait_for_dialog()
    for side, path in ((0, old), (1, broken)):
        pair._choose(side, path)
    user.click("Compare")
    user.wait(lambda: "broken.docx" in pair.failure.text())
    pair._choose(1, new)
    user.click("Compare")

    view = comparison_view(user)
    table, model = view.table, view.table.model()
    assert [model.index(row, 0).data() for row in range(model.rowCount())] == [
        *("Moved to 4", "Deleted", "3 Edited", "4 Moved here", "5 Added")
    ]
    user.press("Return")
    assert table.currentIndex().row() == 3
    user.click("Changes only")
    view.layouts.setCurrentIndex(1)
    table.setFocus()
    user.press("Left")
    assert table.currentIndex().siblingAtColumn(1).data() == E.replace("30", "3060")
    user.click("Export to Word")
    user.wait_for_text("Wrote “new.changes.docx”.")
    assert (tmp_path / "new.changes.docx").exists()


def test_a_new_version_opens_as_a_project_with_the_work_done(translated, user, tmp_path):
    first = user.job.path
    user.window.commands.update_version.trigger()
    user.choose_path(word(tmp_path / "v2.docx", NEW, A, B, LATER))
    assert comparison_view(user).table.model().columnCount() == 4
    user.click("Update the project")
    user.wait(lambda: user.workspace and user.job.path != first)
    done = [(PAIRS[A], Status.CONFIRMED), (PAIRS[B], Status.CONFIRMED), (PAIRS[E], Status.EDITED)]
    assert state(user.job)[1:] == done


def test_prepare_offers_the_earlier_version_and_its_translation(user, project):
    archived()
    user.open(project(A, B, C, LATER, NEW))
    user.workspace.go_to("prepare")
    tabs = user.workspace.prepare.tabs
    tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index("Versions"))
    user.wait_for_text("first.en.txt")
    user.click("Show the changes")
    comparison_view(user)
    user.click("Take 4 translations")
    user.wait(lambda: user.job.can_undo)
    assert user.targets() == [*map(PAIRS.get, (A, B, C, E)), None]


def test_the_corrected_delivery_is_dropped_on_its_project(translated, user, tmp_path):
    texts = [text.replace("formé", "déposé") for text in PAIRS.values()]
    name = delivery.output_name(user.job).replace(".docx", " JO.docx")
    user.drop(word(tmp_path / name, *texts[:-1], f"{texts[-1]} Voir notre annexe technique."))
    table = user.wait_for_dialog().table
    assert "A sentence was added" in table.model().index(1, 3).data()
    user.click("Apply 2 changes")
    assert state(user.job)[4] == (texts[4], Status.CONFIRMED)

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from assistant_ui.options import options


def pane(user, name):
    return user.window.findChild(QDockWidget, name)


def test_panes_stay_where_they_were_left_until_they_are_put_back(user, project):
    user.open(path := project("One."))
    left = Qt.DockWidgetArea.LeftDockWidgetArea
    user.workspace.translate.docks.addDockWidget(left, pane(user, "terms"))
    pane(user, "concordance").close()
    user.window.close()
    user.start()
    user.open(path)
    docks = user.workspace.translate.docks
    assert docks.dockWidgetArea(pane(user, "terms")) is left
    assert not pane(user, "concordance").isVisible()
    user.window.commands.reset_panes.trigger()
    assert docks.dockWidgetArea(pane(user, "terms")) is not left
    assert pane(user, "concordance").isVisible()


def test_a_floating_pane_leaves_with_its_step(user, project):
    user.open(project("One."))
    pane(user, "terms").setFloating(True)
    user.window.commands.deliver.trigger()
    assert not pane(user, "terms").isVisible()
    user.window.commands.translate.trigger()
    assert pane(user, "terms").isVisible()


def test_the_size_of_the_text_is_set_by_keys_or_in_the_settings(user, project):
    user.open(project("One."))
    usual = user.grid.editor.font().pointSizeF()
    user.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    assert round(user.grid.editor.font().pointSizeF() / usual, 2) == 1.1
    user.press("Ctrl+,", *["Ctrl+PgDown"] * 3)
    general = user.wait_for_dialog().section
    assert general.choices["font_size"].currentData() == 110
    general.switches["propagates"].click()
    user.press("Return")
    assert not (options().propagates or user.window.commands.propagate.isChecked())


def test_the_tour_starts_once_on_the_sample_and_visits_every_step(user, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    user.click("Try the sample")
    user.wait_for_text("1 of 5")
    visited = [user.workspace.step]
    for _ in range(4):
        user.press("F1")
        visited.append(user.workspace.step)
    assert sorted(visited) == ["deliver", "prepare", "questions", "review", "translate"]
    user.press("F1", "Ctrl+W")
    user.click("Try the sample")
    user.wait(lambda: user.workspace)
    assert not user.workspace.tour.isVisible()

from assistant.model.text import Text
from assistant.workflow.learning import learned
from assistant_ui.text.passage import PassageLabel
from workflow.jobs import DUTIES


def test_a_rule_is_asked_about_edited_made_a_term_dropped_and_switched_off(user, project):
    user.open(project(*DUTIES, engine="copy"))
    user.wait_for_engine()
    for _ in range(2):
        user.grid.editor.selectAll()
        user.grid.editor.insert(Text(DUTIES[user.grid.number - 1].replace("duty", "droit")))
        user.press("Ctrl+Return")
    user.wait_for_engine()
    user.wait_for_text("You have corrected “duty” twice")
    assert user.targets()[2] == DUTIES[2]  # under the cursor
    user.press("Ctrl+Down")
    user.wait_for_engine()
    assert user.targets()[2] == "No droit was paid."

    user.window.commands.learned.trigger()
    view = user.wait_for_dialog().view
    user.wait(lambda: len(view.evidence.findChildren(PassageLabel)) == 6)
    user.press("Down", "F2")
    user.type("taxe")
    user.press("Return")
    user.wait(lambda: user.targets()[2] == "No taxe was paid.")
    user.click("Close")

    user.press("Alt+0")
    library = user.window.library
    tabs = [library.tabs.tabText(at) for at in range(library.tabs.count())]
    library.tabs.setCurrentIndex(tabs.index("Learned"))
    view = library.learned.view
    user.wait(lambda: view.list.chosen)
    view.list.setFocus()
    user.press("Ins", "Return")
    user.wait_for_text("“duty” is now a term")
    user.press("Del")
    user.wait_for_text("Nothing has been learned yet")
    assert learned.rules(view.source) == []
    user.click("Dropped rules")
    user.wait(lambda: view.list.chosen)
    user.click("Restore")
    assert [rule.target for rule in learned.rules(view.source)] == ["droit"]

    user.press("Alt+3", "Ctrl+,")
    user.click("Drafts learn")
    user.click("Apply")
    assert not user.job.sharing.adapts
    user.wait_for_engine()
    assert user.targets()[2] == "No taxe was paid."  # the term

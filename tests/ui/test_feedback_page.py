from assistant.workflow import termbases
from assistant_ui.extraction.board import Board
from assistant_ui.feedback.piles import PileView
from feedback.remarks import PLANT, RANT, THANKS, write_table


def terms():
    entries = termbases.read_entries([*termbases.entry_ids("Main")])
    return [tuple(term.text for term in stored.entry.terms) for stored in entries]


def test_a_dropped_table_is_filtered_and_its_queue_worked_by_keys(user, tmp_path):
    def turn_to(key, kind):
        user.press(key)
        user.wait(lambda: isinstance(page.view, kind))

    user.window.commands.library.trigger()
    library = user.window.library
    tabs = [library.tabs.tabText(at) for at in range(library.tabs.count())]
    library.tabs.setCurrentIndex(tabs.index("Feedback"))
    page = library.feedback
    user.wait_for_text("There is no feedback yet")
    user.drop(write_table(tmp_path / "a.tsv", [PLANT, RANT, THANKS]), on=page)
    assert user.wait_for_dialog().languages() == ("en", "fr")
    user.press("Return")
    user.wait_for_text("Passed: 1. Filtered out: 1. Remarks: 1.")
    user.wait(lambda: page.view)
    user.press("Ctrl+L", "Return")
    assert terms() == [("plant", "usine")]
    user.press("Ctrl+Z")
    assert terms() == []
    user.press("Ctrl+R", "F6")
    assert user.focus() is page.view.card.contexts

    turn_to("Ctrl+3", PileView)
    user.press("Ctrl+R")
    user.wait(lambda: page.tabs.tabText(1) == "Passed (2)")
    turn_to("Ctrl+1", Board)
    user.type("groupe d’étude")
    user.press("Return")
    assert terms() == [("working party", "groupe d’étude")]
    assert [entry.detail for entry in page.view.list.entries][1:] == ["Rejected"]

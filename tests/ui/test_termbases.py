import pytest

from assistant.model.term import Entry, Term, Termbase, TermStatus
from assistant.workflow import termbases
from assistant_ui.library.browser import PAGE

DUTY = Entry(
    (
        Term("en", "duty", part_of_speech="idiom", note="a\rb\x01", fields=(("id", "t\n1"),)),
        Term("fr", "droit <b>&"),
    ),
    definition="A\u00a0tax",
)


@pytest.fixture
def page(user):
    user.window.commands.library.trigger()
    user.window.library.tabs.setCurrentIndex(1)
    return user.window.library.termbases


def fill(page, user, *entries):
    termbases.add_entries("Main", entries)
    page.refresh()
    user.wait(lambda: page.browser.table.current)
    page.browser.table.setFocus()


def shown(page):
    rows = page.browser.table.rows
    return [[rows.index(r, c).data() for c in range(2)] for r in range(rows.rowCount())]


def stored():
    return [each.entry for each in termbases.read_entries([*termbases.entry_ids("Main")])]


def test_a_dropped_table_is_previewed_corrected_imported_and_exported(page, user, tmp_path):
    assert "no termbase yet" in user.reads()
    changes = []
    user.window.library.page.changed.connect(lambda: changes.append(True))
    (path := tmp_path / "client.csv").write_text("Ours,Theirs,Never\nduty,droit,devoir\nalone,,\n")
    user.drop(path, on=page)
    user.press("Return")
    user.wait_for_text("does not name its languages")
    dialog = user.front
    dialog.header.setCurrentIndex(1)
    dialog.cards[0].role.setCurrentText("Terms")
    dialog.cards[0].language.setCurrentText("English")
    for card, role in zip(dialog.cards[1:], ("Terms", "Forbidden terms"), strict=True):
        card.role.setCurrentText(role)
        card.language.setCurrentText("Target language")
    dialog.languages["target"].setCurrentText("French")
    assert "“devoir” (French, forbidden)" in user.reads()
    user.click("Import")
    user.wait_for_text("1 entry imported into “Main”. 1 was skipped.")
    user.wait(lambda: shown(page) == [["duty", "droit\ndevoir  forbidden"]])
    assert changes
    user.click("Show problems")
    assert [entry.text for entry in user.front.problems.entries] == ["client.csv, row 3"]
    user.click("Close")

    user.click("Export")
    user.choose_path(tmp_path / "out.tbx")
    user.wait_for_text("1 entry exported")
    page.transfers.import_files([tmp_path / "out.tbx"], "Main")
    user.wait_for_text("1 was there already")


def test_an_entry_is_edited_by_keyboard_and_the_rest_stays_as_it_was(page, user):
    fill(page, user, DUTY)
    user.press("Return", "Tab", "Tab", "Tab", "Tab")
    assert user.front.tabs.tabText(1) == "Term “droit <b>&&”"
    user.type("droit")
    user.press("Ins")
    user.type("devoir")
    user.press("Tab", "Down", "Ctrl+Tab")
    user.front.term.controls["gender"].setCurrentText("masculine")
    user.press("Ctrl+Tab")
    table = user.front.concept_fields.table
    table.setFocus()
    table.setCurrentCell(0, 0)
    for text in ("client", "WTO"):
        user.type(text)
        if text == "client":
            user.press("Tab")
    user.click("Apply")
    banned = Term("fr", "devoir", TermStatus.FORBIDDEN, gender="masculine")
    terms = (DUTY.terms[0], Term("fr", "droit"), banned)
    assert stored() == [DUTY._replace(terms=terms, fields=(("client", "WTO"),))]


def test_a_termbase_is_made_filled_locked_and_deleted(page, user):
    user.click("New")
    user.type("Main")
    user.press("Return")
    user.wait_for_text("This termbase is empty")
    user.click("Add an entry")
    user.press("Return")
    assert "at least one term" in user.reads()
    user.type("duty")
    user.press("Return")
    user.wait(lambda: page.browser.table.current)
    assert stored() == [Entry((Term("en", "duty"),))]

    user.click("Properties")
    user.press("Tab")
    user.type("3")
    user.click("Read-only")
    user.click("Apply")
    assert termbases.all_termbases() == [Termbase("Main", 3, read_only=True)]
    user.wait(lambda: page.browser.table.current)
    assert not page.browser.delete.isEnabled()
    user.click("Edit")
    assert "Apply" not in user.reads()
    user.click("Close")

    page.more.actions()[-1].trigger()
    user.click("Delete the termbase")
    user.wait_for_text("no termbase yet")


def test_arrows_go_through_all_the_tabs(page, user):
    tabs = user.window.library.tabs
    tabs.setFocus()
    user.press("Left", "Right", "Right")
    assert tabs.currentIndex() == 2


def test_entries_are_paged_searched_and_deleted(page, user):
    terms = ((Term("en", f"row {n}"), Term("fr", f"échelon {n}")) for n in range(PAGE + 5))
    fill(page, user, *map(Entry, terms))
    user.wait_for_text("1–200 of 205")
    user.press("Ctrl+F")
    user.type("Echelon 204")
    user.wait(lambda: shown(page) == [["row 204", "échelon 204"]])
    user.press("Return", "Del")
    user.click("Delete the entry")
    user.wait_for_text("No entry has such a term")
    assert len(stored()) == PAGE + 4

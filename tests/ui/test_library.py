import pytest
from PySide6.QtWidgets import QMenu

from assistant.model.memory import Memory
from assistant.workflow import exchange, library
from assistant_ui.library.browser import PAGE
from assistant_ui.library.page import LibraryPage
from formats.tmx_reader import contents
from workflow.jobs import kill_worker

TMX = """<tmx version="1.4"><header/><body>
<tu><tuv xml:lang="en"><seg>The <ph>&lt;br></ph>duty &lt;b></seg></tuv>
<tuv xml:lang="fr"><seg>Le <ph>&lt;br></ph>droit</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>A & B</seg></tuv></tu>
</body></tmx>"""


@pytest.fixture
def page(user):
    """The Library as a window of its own."""
    window, user.window = user.window, LibraryPage()
    window.hide()
    page = user.window
    page.resize(1280, 660)
    page.show()
    yield page
    page.close_down()
    page.close()
    user.window = window


@pytest.fixture
def fill(page, user, tmp_path):
    def fill(table, memory="Main"):
        (path := tmp_path / "units.csv").write_text(table, encoding="utf-8")
        exchange.import_file(path, memory)
        page.refresh(memory)
        user.wait(lambda: page.browser.table.current)

    return fill


def shown(page):
    rows = page.browser.table.rows
    columns = range(rows.columnCount())
    return [tuple(rows.index(r, c).data() for c in columns) for r in range(rows.rowCount())]


def from_menu(page, name):
    next(a for a in page.findChild(QMenu).actions() if a.text().startswith(name)).trigger()


def test_a_dropped_file_is_imported_reported_edited_and_exported(page, user, tmp_path):
    assert "no memory yet" in user.reads()
    changes = []
    page.changed.connect(lambda: changes.append(True))
    (path := tmp_path / "client.tmx").write_text(TMX)
    user.drop(path)
    user.press("Return")
    user.wait_for_text("1 unit imported into “Main”. 1 was skipped.")
    user.wait(lambda: shown(page) == [("The duty <b>", "Le droit")])
    assert changes
    user.click("Show problems")
    assert [entry.text for entry in user.front.problems.entries] == ["client.tmx, unit 2, line 4"]
    user.click("Close")

    page.browser.table.setFocus()
    user.press("Return")
    user.type(" de douane")
    user.press("Return")
    user.wait(lambda: shown(page) == [("The duty <b>", "Le droit de douane")])

    user.click("Export")
    user.choose_path(tmp_path / "out.tmx")
    user.wait_for_text("1 unit exported")
    written = repr(contents(tmp_path / "out.tmx"))
    assert "droit de douane" in written
    assert written.count("<br>") == 2
    assert not list(tmp_path.glob(".*"))


def test_a_table_without_languages_asks_for_them(page, user, tmp_path):
    (path := tmp_path / "pairs.csv").write_text("source,target\nYes,Oui\n")
    user.focus()
    page.list.setFocus()
    user.press("Ctrl+I")
    user.choose_path(path)
    user.press("Return")
    user.wait_for_text("Which languages")
    user.front.source.setCurrentText("English")
    user.front.target.setCurrentText("French")
    user.click("Import")
    user.wait(lambda: shown(page) == [("Yes", "Oui")])


def test_a_refused_file_does_not_stop_the_next(page, user, tmp_path):
    (bad := tmp_path / "bad.tmx").write_text("no")
    (good := tmp_path / "good.csv").write_text("en,fr\nYes,Oui\n")
    page.transfers.import_files([bad, good], "Main")
    user.wait_for_text("1 unit imported into “Main”. 1 file was refused.")


def test_stopped_work_leaves_no_file(page, user, fill, tmp_path):
    fill("en,fr\nYes,Oui\n")
    (folder := tmp_path / "out").mkdir()
    page.transfers.export("Main", folder / "a.tmx")
    page.activity.cancel()
    assert "was stopped" in page.activity.text()
    page.transfers.export("Main", folder / "a.tmx")
    kill_worker()
    user.wait_for_text("ended unexpectedly")
    assert not list(folder.iterdir())


def test_units_are_paged_and_filtered_in_three_languages(page, user, fill):
    rows = "".join(f"Row {n},Ligne {n},Zeile {n},d{n % 2}\n" for n in range(PAGE + 5))
    fill("en,fr,de,doc\n" + rows)
    assert shown(page)[0] == ("Row 0", "Ligne 0", "Zeile 0")
    user.wait_for_text("1–200 of 205")
    page.browser.table.setFocus()
    user.press("Alt+End")
    assert len(shown(page)) == 5
    page.browser.filters.pickers[2].setCurrentText("No third language")
    user.press("Ctrl+F")
    user.type('"zeile 204')
    user.wait(lambda: shown(page) == [("Row 204", "Ligne 204")])
    user.type(" OR row")
    user.wait_for_text("No unit passes")
    page.browser.filters.keep_only("document", "d1")
    user.wait_for_text("1–102 of 102")


def test_a_memory_is_made_renamed_and_set(page, user, fill):
    fill("en,fr\nYes,Oui\n")
    user.click("New")
    user.type("Main")
    user.press("Return")
    assert "another memory's name" in user.reads()
    user.type(" <b>&")
    user.press("Return")
    assert page.held.memory == Memory("Main <b>&")
    user.wait_for_text("This memory is empty")

    page.list.setFocus()
    user.press("Up")
    user.click("Properties")
    user.type("Old")
    user.press("Tab")
    user.type("-2")
    user.press("Tab")
    user.type("5")
    user.click("Read-only")
    user.click("Apply")
    assert library.holding("Old").memory == Memory("Old", -2, 5, read_only=True)
    user.wait(lambda: page.browser.table.current)
    assert "Read-only" in page.summary.text()
    assert not page.browser.edit.isEnabled()


def test_duplicates_units_and_memories_go_only_when_confirmed(page, user, fill):
    fill("en,fr\nYes,Oui\nNo,Non\nYes,Oui\n")
    from_menu(page, "Remove duplicates")
    user.wait_for_text("Remove 1 duplicate?")
    user.click("Remove")
    user.wait(lambda: shown(page) == [("No", "Non"), ("Yes", "Oui")])

    page.browser.table.setFocus()
    user.press("Del", "Return")  # Enter cancels
    assert library.holding("Main").units == 2
    user.press("Del")
    user.click("Delete the unit")
    user.wait(lambda: shown(page) == [("Yes", "Oui")])

    from_menu(page, "Delete")
    user.click("Delete the memory")
    user.wait_for_text("no memory yet")
    assert library.holdings() == []

from assistant.workflow import preferences
from assistant.workflow.archive.adding import add_references
from assistant_ui.references.reader import open_reference
from references.archives import STEEL, documents, groups, units, write


def open_page(user):
    user.window.commands.library.trigger()
    library = user.window.library
    tabs = [library.tabs.tabText(at) for at in range(library.tabs.count())]
    library.tabs.setCurrentIndex(tabs.index("References"))
    return library.references


def test_a_dropped_folder_is_added_and_reviewed_by_keys(user, tmp_path):
    write(tmp_path / "old/a_en.txt", STEEL["en"])
    write(tmp_path / "old/a_fr.txt", [*STEEL["fr"][:2], *STEEL["fr"][3:]])
    write(tmp_path / "old/bad.docx", ["Not a Word file"])
    page = open_page(user)
    user.wait_for_text("no reference documents yet")
    user.drop(tmp_path / "old", on=page)
    user.wait_for_text("1 file was left out.")
    user.wait(lambda: page.reader.spread)
    assert groups() == [["a_en.txt", "a_fr.txt"]] and len(units()) < 5

    user.click("Review…")
    editor = user.wait_for_dialog()
    doubts = editor.review.doubts
    user.wait_for_text(f"{doubts} rows are doubtful")
    user.press("M")
    assert len(editor.review.beads) == 5
    user.press("Ctrl+Z", "Return", "Ctrl+Z", "Ctrl+Y", "N", *["Return"] * (doubts - 1))
    user.wait_for_text("No row is doubtful")
    user.press("Esc")
    assert documents()[0].doubts == 0
    user.wait(lambda: len(units()) == 5)


def test_namesakes_are_told_apart_and_the_users_language_comes_second(user, tmp_path):
    add_references([], [{tag: write(tmp_path / tag / "a.txt", STEEL[tag]) for tag in STEEL}])
    last = documents()[0].languages[-1]
    preferences.remember_target_language(last)
    page = open_page(user)
    user.wait(lambda: page.reader.spread)
    assert page.reader.rows.languages[:2] == ["en", last]
    user.click("Review…")
    user.wait_for_text("Review the alignment of a.txt (English) and a.txt (")


def test_a_passage_opens_in_all_languages_with_its_words_marked(user, tmp_path):
    add_references([], [{tag: write(tmp_path / f"{tag}.txt", STEEL[tag]) for tag in STEEL}])
    sentence = documents()[0].versions[0].sentences[1]
    open_reference(user.window, sentence, words=["twice. Canada claims"], languages=["es"])
    reader = user.wait_for_dialog().reader
    assert reader.rows.languages == ["es", "en", "fr"] and reader.currentIndex().row() == 1
    cells = [reader.rows.passage(row, 1) for row in (1, 2)]
    marked = [mark.span.of(cell.text.plain) for cell in cells for mark in cell.highlights]
    assert marked == ["twice.", "Canada claims"]

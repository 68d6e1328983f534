from workflow.revisers import Reviser


def test_a_dropped_folder_is_translated_file_by_file_and_delivered(user, tmp_path):
    (folder := tmp_path / "job").mkdir()
    english = "The committee met in the spring. It agreed on the new duties."
    for name, text in (("a.txt", english), ("b.txt", "The end."), ("c.docx", "broken")):
        (folder / name).write_text(text)
    user.drop(folder)
    dialog = user.wait_for_dialog()
    assert "2 files, 3 segments" in user.reads()
    assert "c.docx is damaged" in user.reads()
    dialog.target.setCurrentIndex(dialog.target.findData("ar"))
    user.click("Start")
    user.wait(lambda: user.workspace)
    assert [bool(user.grid.bands.height(number)) for number in (1, 2, 3)] == [True, False, True]

    files = user.workspace.translate.files
    user.press("Ctrl+J")
    assert files.view().isVisible()
    files.hidePopup()
    files.activated.emit(1)
    assert (user.grid.number, files.currentText()) == (3, "b.txt")
    user.type("Fin.")
    user.press("Alt+5", "Return")
    assert "2 segments are untranslated" in user.wait_for_dialog().text
    user.press("Return")
    user.wait_for_text("Delivered 2 files in “job.ar”")
    assert (tmp_path / "job.ar" / "b.txt").read_text() == "Fin."


def test_a_revised_table_is_shown_before_it_is_applied_and_undone_at_once(user, project, tmp_path):
    user.open(project("One.", "Two.", "Three."))
    user.type("Un.")
    user.window.commands.send_table.trigger()
    user.wait_for_text("Wrote “notes.fr.review.docx”, with 3 segments")
    with Reviser(path := tmp_path / "notes.fr.review.docx") as reviser:
        reviser.comment(1, "Gender?")
        for number, target in enumerate(("Deux.", "Trois."), 2):
            reviser.retype(number, target)
    user.press("Alt+3", "Down")
    user.type("Mine.")

    user.drop(path)
    user.wait_for_dialog()
    assert "1 change · 1 conflict · 1 comment" in user.reads()
    assert user.targets() == ["Un.", "Mine.", None]
    user.press("Down", "Space", "Return")
    user.wait_for_text("Took 2 changes")
    assert user.targets() == ["Un.", "Deux.", "Trois."]
    user.drop(path)
    user.wait_for_text("has no change that the project lacks")
    user.press("Ctrl+Z")
    assert user.targets() == ["Un.", "Mine.", None]
    assert not any(segment.notes for segment in user.job.segments)


def test_a_delivery_is_told_of_in_view_below_many_notices(user, project, tmp_path):
    (folder := tmp_path / "job").mkdir()
    for name in ("a.txt", "b.docx", "c.docx", "d.docx"):
        (folder / name).write_text("The end.")
    user.window.resize(1366, 560)
    user.open(project(document=folder))
    user.press("Alt+5", "Return")
    user.wait_for_dialog()
    user.press("Return")
    user.wait_for_text("Delivered 1 file")
    told = user.workspace.deliver.success
    user.wait(lambda: told.visibleRegion().boundingRect().height() == told.height())

import threading

import docx
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from assistant.workflow import delivery
from assistant_ui.widgets.waiting import Waiting


def confirm(user, *targets):
    for target in targets:
        user.type(target)
        user.press("Ctrl+Return")


def test_a_confirmed_document_leaves_without_a_question_and_can_be_opened(user, project, tmp_path):
    class Desktop(QObject):
        @Slot(QUrl)
        def open(self, url):
            opened.append(url)

    opened, desktop = [], Desktop()
    user.open(project("One.", "Two."))
    confirm(user, "Un.", "Deux.")
    user.press("Alt+5", "Return")
    user.wait_for_text("Delivered as “notes.fr.txt”")
    assert (tmp_path / "notes.fr.txt").read_text().split() == ["Un.", "Deux."]

    QDesktopServices.setUrlHandler("file", desktop, "open")
    user.click("Open the file")
    user.click("Open its folder")
    QDesktopServices.unsetUrlHandler("file")
    assert opened == [QUrl.fromLocalFile(path) for path in (tmp_path / "notes.fr.txt", tmp_path)]


def test_it_asks_first_about_unconfirmed_segments_and_hidden_text(user, project, letter):
    user.open(project(document=letter))
    user.type("Le droit a monté.")
    user.press("Alt+5")
    assert "1 segment lacks a tag" in user.reads()
    user.press("Return")
    asked = user.wait_for_dialog().text
    assert "1 segment is not confirmed" in asked
    assert "1 segment is untranslated" in asked
    assert "hidden" in asked.lower()
    user.press("Escape")
    assert not letter.with_name("letter.fr.docx").exists()

    user.deliver_anyway()
    user.wait_for_text("Delivered as")
    assert (
        docx.Document(letter.with_name("letter.fr.docx")).paragraphs[0].text == "Le droit a monté."
    )


def test_tags_that_were_put_back_are_reported_with_a_jump(user, project, letter):
    user.open(project(document=letter))
    user.press("Ctrl+T")
    confirm(user, "Le droit a monté.")
    user.deliver_anyway()
    user.wait_for_text("Tags were put back in 1 segment")
    user.click("1")
    assert (user.workspace.step, user.grid.number) == ("translate", 1)


def test_a_file_is_replaced_only_when_the_user_says_so(user, project, tmp_path):
    earlier = tmp_path / "notes.fr.txt"
    earlier.write_text("Earlier work")
    user.open(project("One."))
    confirm(user, "Un.")
    user.deliver_anyway()
    user.wait_for_text("Delivered as “notes.fr (2).txt”")
    assert earlier.read_text() == "Earlier work"
    user.press("Ctrl+Shift+E")
    user.click("Replace")
    user.wait_for_text("Delivered as “notes.fr.txt”")
    assert earlier.read_text() == "Un."


def test_a_name_that_cannot_be_used_is_explained(user, project, tmp_path):
    user.open(project("One."))
    confirm(user, "Un.")
    user.press("Alt+5", "Shift+Tab")
    for name, reason in (
        ("notes.txt", "is the original"),
        ("a.pdf", "own format"),
        ("n" * 300 + ".txt", "cannot be written"),
    ):
        user.press("Ctrl+A")
        user.type(name)
        user.press("Return")
        assert reason in user.reads()
    assert (tmp_path / "notes.txt").read_text() == "One."


def test_a_cancelled_delivery_writes_nothing(user, project, tmp_path, monkeypatch):
    let_go, real, threads = threading.Event(), delivery.write_document, []

    def slowly(*arguments):
        threads.append(threading.current_thread())
        let_go.wait()
        return real(*arguments)

    monkeypatch.setattr(delivery, "write_document", slowly)
    user.open(project("One."))
    confirm(user, "Un.")
    user.press("Alt+5", "Return")
    user.wait(lambda: isinstance(user.front, Waiting))
    user.click("Cancel")
    let_go.set()
    threads[0].join()
    assert not (tmp_path / "notes.fr.txt").exists()


def test_it_says_when_drafts_are_older_than_the_settings(user, project):
    user.open(project("One.", "Two.", engine="pseudo"))
    user.wait_for_engine()
    user.press("Ctrl+,")
    user.type("No")
    user.press("Return", "Alt+5")
    assert "2 drafts are older than your answers or settings" in user.reads()

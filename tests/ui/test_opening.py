import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from assistant.workflow import opening, preferences
from assistant_ui.widgets.waiting import Waiting

PROSE = "The committee has approved the report. It will be published in the spring of next year."


@pytest.fixture
def report(tmp_path):
    (tmp_path / "report.txt").write_text(PROSE)
    return tmp_path / "report.txt"


def test_a_document_has_its_source_detected_and_its_target_remembered(user, report):
    user.drop(report)
    dialog = user.wait_for_dialog()
    assert dialog.source.currentText() == "English"
    user.press("Return")
    assert user.front is dialog  # no target yet
    user.type("Ara")
    assert "no model for English to Arabic" in user.reads()
    user.press("Return")
    user.wait(lambda: user.workspace)

    assert user.workspace.step == "translate"
    assert user.window.windowTitle() == "report.txt – Foreword"
    assert report.with_name("report.ar.foreword").is_file()
    user.wait_for_text("The editor works without drafts")
    assert "No engine" in user.reads()

    user.drop(report, on=user.grid.editor)
    assert user.wait_for_dialog().target.currentText() == "Arabic"
    assert user.grid.editor.text().is_empty


def test_the_languages_step_names_the_engine_and_the_notices(user, letter):
    preferences.remember_target_language("fr")
    user.drop(letter)
    user.wait_for_dialog().source.setCurrentText("English")
    assert "t5-small will draft" in user.reads()
    assert "hidden text" in user.reads().lower()


def test_a_table_of_several_languages_opens_once_two_are_chosen(user, tmp_path):
    table = tmp_path / "strings.tsv"
    table.write_text("en\tes\tit\nGood morning\tBuenos días\tBuongiorno\n", encoding="utf-8")
    user.drop(table)
    dialog = user.wait_for_dialog()
    assert [dialog.target.itemText(n) for n in range(3)] == ["English", "Italian", "Spanish"]
    user.type("Ita")
    user.press("Return")
    user.wait(lambda: user.workspace)
    assert user.targets() == ["Buongiorno"]


def test_languages_that_a_table_lacks_can_be_chosen_again(user, tmp_path):
    table = tmp_path / "strings.tsv"
    table.write_text("en\tes\nGood morning\tBuenos días\n", encoding="utf-8")
    user.drop(table)
    user.wait_for_dialog()
    user.type("Pol")
    user.press("Return")
    user.wait_for_text("no column for Polish")
    user.type("Spa")
    user.press("Return")
    user.wait(lambda: user.workspace)
    assert user.targets() == ["Buenos días"]


@pytest.mark.parametrize("name", ["old <b>&amp.doc", "broken.docx", "broken.foreword", "bad.csv"])
def test_a_file_that_cannot_be_opened_gets_one_message(user, tmp_path, name):
    (tmp_path / name).write_bytes(b"not what its name says")
    user.drop(tmp_path / name)
    assert name in user.wait_for_dialog().text
    user.press("Return")
    assert user.front is user.window
    assert user.workspace is None


def test_slow_reading_shows_progress_and_can_be_cancelled(user, report, monkeypatch):
    let_go, real = threading.Event(), opening.preview
    monkeypatch.setattr(opening, "preview", lambda *given: let_go.wait() and real(*given))
    earlier = {*threading.enumerate()}
    user.drop(report)
    user.wait(lambda: isinstance(user.front, Waiting))
    threads = {*threading.enumerate()} - earlier
    user.press("Escape")
    let_go.set()
    user.wait(lambda: not threads & {*threading.enumerate()})
    assert QApplication.activeModalWidget() is None
    assert user.workspace is None


def test_a_project_opens_at_its_first_unconfirmed_segment_then_where_it_was_left(user, project):
    path = project("One.", "Two.", "Three.")
    job = opening.open_project(path)
    job.confirm(1, job.segment(1).source)
    job.close()

    user.open(path)
    assert (user.workspace.step, user.grid.number) == ("translate", 2)
    assert user.focus() is user.grid.editor
    user.press("Down", "Alt+5", "Ctrl+W")

    recent = user.window.welcome.recent
    place = recent.visualItemRect(recent.item(0)).center()
    QTest.mouseClick(recent.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.wait(lambda: user.workspace)
    assert user.workspace.step == "deliver"
    user.press("Ctrl+W")
    user.open(path)
    user.press("Alt+3")
    assert user.grid.number == 3


def test_a_project_written_by_the_command_opens_at_translate(user, report):
    path = report.with_name("drafted.foreword")
    command = "from assistant_ui.launcher import main; main()"
    arguments = ["translate", report, "--to", "fr", "--engine", "pseudo", "-o", path]
    subprocess.run([sys.executable, "-c", command, *arguments], check=True)
    user.open(path)
    assert (user.workspace.step, user.grid.number) == ("translate", 1)
    assert user.focus() is user.grid.editor
    assert user.grid.editor.text().plain.startswith("Thé cómmíttéé")


def test_opening_the_open_project_again_loses_no_typing(user, project, qtbot):
    user.open(path := project("One.", "Two."))
    user.type("Un.")
    with qtbot.waitSignal(user.window.opener.opened, timeout=60_000):
        user.drop(path)
    user.press("Ctrl+Return")
    assert user.targets() == ["Un.", None]


def test_a_document_without_text_says_so(user, project, tmp_path):
    (tmp_path / "blank.txt").write_text("\n")
    user.open(project(document=tmp_path / "blank.txt"))
    assert "no text to translate" in user.reads()
    user.press("Ctrl+Return", "Alt+2", "Alt+5")
    assert user.workspace.step == "deliver"

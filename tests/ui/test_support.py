"""Faults, locks, the doctor and backups, in the window."""

import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from assistant.model.diagnosis import Result, Verdict
from assistant.store.library import Library
from assistant.workflow.errands import Errand
from assistant.workflow.support import log
from assistant.workflow.support.doctor import doctor
from assistant_ui.support import backups, before
from assistant_ui.widgets.dialogs import Message
from presets import *  # noqa: F403
from units import unit
from workflow.jobs import DUTIES, stored

LOCKED = """
[remote.Ours]
kind = "libretranslate"
url = "https://mt.example"
[engines]
locked = true
[languages]
source = "en"
target = ["es"]
locked = true
"""


def messages(user):
    return [message for message in user.window.findChildren(Message) if message.isVisible()]


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", ["slot", "thread", "worker"])
def test_a_fault_shows_one_dialog_with_the_typing_stored(user, project, monkeypatch, place):
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: log.report(error))
    monkeypatch.setattr(threading, "excepthook", log._report_thread)
    user.open(path := project(*DUTIES))
    user.type("Le droit")
    user.grid.editor._timer.stop()  # which would store it anyway
    if place == "slot":
        QTimer(user.window, interval=20, timeout=lambda: 1 / 0).start()
    elif place == "thread":
        threading.Thread(target=int, args=["x"]).start()
    else:
        errand = Errand.calling(int, "x")
        user.wait(errand.poll)
        errand.stop()
    user.wait_for_text("Your work is stored")
    assert stored(path)[0][0] == "Le droit" and len(messages(user)) == 1
    user.press("Return")
    user.type(" monte.")
    user.wait(lambda: stored(path)[0][0] == "Le droit monte.")
    assert not messages(user)
    for timer in user.window.findChildren(QTimer):
        if timer.parent() is user.window:
            timer.stop()


def test_typing_that_a_fault_keeps_from_being_stored_stays_on_screen(user, project, monkeypatch):
    user.open(project(*DUTIES))
    user.type("Le droit")
    user.grid.editor._timer.stop()
    with monkeypatch.context() as patch:
        patch.setattr(type(user.job), "type", lambda *_: 1 / 0)
        assert not user.window.close()
        user.wait_for_text("It is still on screen")
    assert user.grid.editor.text().plain == "Le droit"


def test_locks_are_shown_as_the_organizations(user, preset, tmp_path):
    preset(LOCKED)
    (document := tmp_path / "note.txt").write_text("The panel met in May, and all agreed.")
    user.drop(document)
    dialog = user.wait_for_dialog()
    assert "Set by your organization" in user.reads() and dialog.languages() == ("en", "es")
    assert {dialog.target.itemData(at) for at in range(dialog.target.count())} == {"es", "es-419"}
    dialog.reject()
    user.window.commands.library.trigger()
    library = user.window.library
    library.tabs.setCurrentIndex(list(library._pages).index("Engines"))
    user.wait_for_text("engines cannot be added or changed")
    user.click("Settings…")
    dialog = user.wait_for_dialog()
    assert dialog.key.isEnabled() and not (dialog.url.isEnabled() or dialog.inside.isEnabled())
    dialog.accept()
    assert user.front is user.window


def test_a_faulty_file_is_named_until_it_is_corrected_and_work_goes_on(user, preset, project):
    path = preset("[engines]\nlokced = true")
    user.window.keeper.changed.emit()
    user.open(project(*DUTIES))
    user.type("Un.")
    assert f"{path}, line 2" in user.reads() and user.workspace.flush()
    preset("[engines]\nlocked = true")
    user.window.keeper.changed.emit()
    assert "line 2" not in user.reads()


def test_the_doctors_results_are_shown_and_saved(user, monkeypatch, tmp_path):
    found = [Result("Qt", Verdict.OK, "It draws."), Result("Stores", Verdict.FAULT, "<b>Broken.")]
    monkeypatch.setattr(doctor, "examine", lambda *_: found)  # tests/support runs the real one
    user.window.commands.doctor.trigger()
    user.wait_for_text("1 fault was found")
    user.click("Save the report")
    user.choose_path(tmp_path / "report.txt")
    assert "FAULT Stores: <b>Broken." in (tmp_path / "report.txt").read_text()


def test_backing_up_and_restoring(user, home, tmp_path, monkeypatch):
    def held():
        with Library.open() as library:
            return len(list(library.units("Main")))

    def add(text):
        with Library.open() as library:
            library.add("Main", [unit(text, text)])

    add("One")
    user.window.commands.back_up.trigger()
    user.choose_path(path := tmp_path / "monday.fwbackup")
    user.wait_for_text("The library is backed up")
    user.press("Return")
    add("Two")

    monkeypatch.setattr(backups, "start_anew", (handed := []).append)
    user.window.commands.restore.trigger()
    user.choose_path(path)
    user.wait_for_text("Restore the library?")
    user.click("Restore")
    assert handed == [path] and not user.window.isVisible() and held() == 2

    def close_message():
        if isinstance(front := QApplication.activeModalWidget(), Message):
            handed.append(front.text)
            front.accept()

    (closer := QTimer(interval=20, timeout=close_message)).start()
    before.restore(Path(path))
    closer.stop()
    assert held() == 1 and "before-restore" in handed[1]

"""What is typed is stored, or stays on screen with the reason."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.model.errors import InputError
from assistant.model.segment import Status
from assistant.model.text import Text
from workflow.jobs import DUTIES, read_only, stored

# A window that types without a pause, and confirms nothing. It prints once something is stored.
TYPIST = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from assistant_ui.options import options
from assistant_ui.window import Window

application = QApplication([])
options().choose(checks_spelling=False, predicts=False)
window = Window()
window.show()
window.opener.open([Path(sys.argv[1])])

def press():
    if window.workspace:
        QTest.keyClicks(window.workspace.translate.grid.editor, "a")
        if window.workspace.job.segment(1).target:
            print("stored", flush=True)

timer = QTimer(interval=50, timeout=press)
timer.start()
application.exec()
"""


def test_a_second_window_says_so_and_typing_survives_the_first_being_killed(user, project):
    path = project(*DUTIES)
    with subprocess.Popen([sys.executable, "-c", TYPIST, path], stdout=subprocess.PIPE) as other:
        try:
            assert other.stdout.readline().strip() == b"stored"
            user.open(path)
            assert "is open in another window" in user.reads()
            user.press("Ctrl+Down")
            user.type("Deux.")
            user.press("Ctrl+Return")
            assert (user.grid.number, user.grid.editor.text().plain) == (2, "Deux.")
        finally:
            other.kill()
    (typed, status), second, *_ = stored(path)
    assert (set(typed), status, second) == ({"a"}, Status.EDITED, (None, Status.NEW))
    user.grid.editor.mark_stored()


def test_a_project_is_free_again_once_its_window_has_closed(project, open_job):
    path = project(*DUTIES)
    first, second, command = (open_job(path) for _ in range(3))
    first.claim()
    for attempt in (second.claim, lambda: command.type(1, Text("Non."))):
        with pytest.raises(InputError, match="open in another window"):
            attempt()
    first.close()
    second.type(1, Text("Un."))
    with pytest.raises(InputError, match="open in another window"):
        open_job(path).claim()
    second.close()
    assert not list(path.parent.glob(".*"))


def test_a_disk_that_takes_no_more_is_said_and_the_text_is_stored_later(user, project):
    resource = pytest.importorskip("resource")
    user.open(path := project(*DUTIES))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    user.type("Un.")
    resource.setrlimit(resource.RLIMIT_FSIZE, (512, limits[1]))
    try:
        user.wait_for_text("has room")
        user.press("Ctrl+Return", "Down")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (user.grid.number, user.grid.editor.text().plain) == (1, "Un.")
    user.press("Ctrl+Return")
    assert (stored(path)[0], "has room" in user.reads()) == (("Un.", Status.CONFIRMED), False)


def test_a_read_only_project_is_said_on_opening(user, project, open_job, public_folder):
    user.open(project(*DUTIES))  # or the window's own modules could not be read below
    path = Path(shutil.copy(user.job.path, public_folder))
    with read_only(public_folder):
        user.open(path)
        assert "is read-only" in user.reads()
        user.type("Un.")
        user.press("Down")
    assert (user.grid.number, user.grid.editor.text().plain) == (1, "Un.")
    user.grid.editor.mark_stored()

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from assistant.model.effort import Spent
from assistant.workflow import batch
from assistant.workflow.effort import effort
from assistant_ui.effort import recorder


@pytest.fixture
def clock(monkeypatch):
    now = [1.7e9]
    monkeypatch.setattr(recorder, "time", lambda: now[0])
    return now


def open_report(user):
    user.press("Alt+4")
    page = user.workspace.review
    page.tabs.setCurrentIndex(3)
    user.wait(lambda: not page.tab.work.is_busy)
    return page.tab


def test_keys_clicks_and_time_go_to_the_segment_in_hand(user, project, clock):
    user.open(project("The duty rose.", "Yes."))
    user.press("Alt+3", "Down", "Up")
    clock[0] += 5
    user.type("Oui")
    middle = user.grid.editor.mapTo(user.window, user.grid.editor.rect().center())
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    QGuiApplication.instance().applicationStateChanged.emit(Qt.ApplicationState.ApplicationInactive)
    clock[0] += 50
    user.press("Alt+1")
    clock[0] += 50
    user.press("Alt+3")
    clock[0] += 2
    user.press("Ctrl+Return")
    assert effort.report(user.job).total.spent == Spent(7, 5, 1)


def test_the_report_is_shown_exported_switched_off_and_erased(user, project, open_job, clock):
    job = open_job(project("The duty rose.", "Yes.", engine="copy"))
    batch.draft(job, lambda done, total: None)
    user.open(job.path)
    assert open_report(user) and "No effort recorded yet" in user.reads()
    user.press("Alt+2")
    clock[0] += 12
    user.press("Alt+3", "Home")
    clock[0] += 30
    user.type("So ")
    user.press("Ctrl+Return")
    tab = open_report(user)
    user.wait(lambda: tab.report.learning.segments)
    assert {"30 s", "12 s", "360", "20.0"} <= set(user.reads().splitlines())
    assert "360 words an hour" in tab.charts.accessibleDescription()

    user.click("Export a CSV")
    user.wait_for_text("Wrote")
    (path,) = job.path.parent.glob("*.effort.csv")
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert row["final"] == "So The duty rose."
    user.click("Record my effort")
    user.wait(lambda: not effort.is_recorded())
    user.click("Erase")
    user.wait_for_dialog()
    user.click("Erase")
    user.wait_for_text("Recording is off")

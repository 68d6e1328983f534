import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent

from assistant.cli.main import main
from assistant_ui import frozen
from assistant_ui.finder import Finder


def test_with_no_console_an_error_is_kept_to_be_shown(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    complaints = frozen.stand_in_for_console()
    with sys.stdout, pytest.raises(SystemExit):
        main(lambda paths: 0, ["gone.foreword"])
    said = frozen.last_error(complaints.getvalue())
    assert said == "gone.foreword cannot be opened: there is no such file."


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's search path")
@pytest.mark.parametrize("users_own", [None, "/opt/office/lib"])
def test_other_programs_get_the_users_libraries(monkeypatch, users_own):
    environment = {"LD_LIBRARY_PATH": "/opt/foreword/_internal", "QT_PLUGIN_PATH": "/opt/foreword"}
    environment |= {"LD_LIBRARY_PATH_ORIG": users_own} if users_own else {}
    monkeypatch.setattr(os, "environ", environment)
    frozen.hide_own_libraries()
    assert environment.get("LD_LIBRARY_PATH") == users_own
    assert "QT_PLUGIN_PATH" not in environment


def test_a_file_from_the_finder_is_opened(qapp, tmp_path):
    opened: list[Path] = []
    finder = Finder(qapp, opened.append)
    qapp.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(tmp_path / "job é.fwpackage")))
    qapp.removeEventFilter(finder)
    assert opened == [tmp_path / "job é.fwpackage"]

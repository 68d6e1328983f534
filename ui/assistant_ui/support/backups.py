"""Backing up the library, and restoring it.

A restore needs every file of the library closed, so the window starts Foreword anew for it.
"""

import sys
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QObject, QProcess, QProcessEnvironment
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.workflow import backup
from assistant.workflow.backup import Backup, Restored
from assistant_ui.launcher import RESTORING
from assistant_ui.support.working import Working
from assistant_ui.widgets.dialogs import Message, choose_new_path, choose_path, documents_folder
from assistant_ui.widgets.waiting import Waiting

_PATIENCE_S = 15  # for the old window to end
_ENTRY = "from assistant_ui.launcher import main; main()"


class Backups(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._kinds = self.tr("Backups of the library (*{})").format(backup.EXTENSION)

    def back_up(self) -> None:
        start = documents_folder() / f"Foreword {date.today()}{backup.EXTENSION}"
        heading = self.tr("Back up the library")
        choose_new_path(self._window, heading, self._back_up, start, self._kinds)

    def restore(self) -> None:
        heading = self.tr("Restore the library")
        choose_path(
            self._window, heading, self._look_at, start=documents_folder(), kinds=self._kinds
        )

    def restore_now(self, path: Path) -> None:
        """Before the window opens."""

        def tell(restored: Restored) -> None:
            text = self.tr("It is as it was on {}.").format(_moment(restored.backup))
            if aside := restored.set_aside:
                kept = self.tr("What it held until now is in {}. Delete that once all is well.")
                text += "\n\n" + kept.format(aside)
            Message(self._window, self.tr("The library is restored"), text).open()

        work = partial(backup.restore, path, patience=_PATIENCE_S)
        Working(self._window, self.tr("Restoring the library"), path.name, work, tell)

    def _back_up(self, path: Path) -> None:
        def tell(made: Backup) -> None:
            text = self.tr(
                "It is in {}. Keep a copy away from this computer.\n\n"
                "Projects are files of their own, beside their documents, and are not in it."
            )
            Message(self._window, self.tr("The library is backed up"), text.format(path)).open()

        heading = self.tr("Backing up the library")
        Working(self._window, heading, path.name, partial(backup.back_up, path), tell)

    def _look_at(self, path: Path) -> None:
        def ask(found: Backup) -> None:
            text = self.tr(
                "The library goes back to how it was on {}. What it holds now is set aside, not "
                "deleted, and projects stay as they are.\n\nForeword closes, and opens again."
            ).format(_moment(found))
            choice = self.tr("Restore"), partial(self._restart, path)
            Message(
                self._window, self.tr("Restore the library?"), text, choice, is_risky=True
            ).open()

        def fail(error: ForewordError) -> None:
            Message(self._window, self.tr("Restore the library"), str(error)).open()

        heading = self.tr("Reading the backup")
        Waiting(self._window, heading, path.name, lambda _: backup.describe(path), ask, fail)

    def _restart(self, path: Path) -> None:
        if self._window.close():  # or it says that typing is not stored
            start_anew(path)


def start_anew(path: Path) -> None:
    environment = QProcessEnvironment.systemEnvironment()
    environment.insert(RESTORING, str(path))
    environment.insert("PYINSTALLER_RESET_ENVIRONMENT", "1")  # it is no worker of this one
    process = QProcess()
    process.setProgram(sys.executable)
    process.setArguments([] if getattr(sys, "frozen", False) else ["-P", "-c", _ENTRY])
    process.setProcessEnvironment(environment)
    process.startDetached()


def _moment(made: Backup) -> str:
    created = QDateTime.fromSecsSinceEpoch(int(made.created.timestamp()))
    return QLocale().toString(created, "d MMMM yyyy, HH:mm")

"""The window's commands for support, and its word on a faulty settings file."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from assistant.workflow.support import log
from assistant.workflow.support.organization import organization
from assistant_ui.commands import Commands
from assistant_ui.support.guard import Guard
from assistant_ui.translation import said
from assistant_ui.widgets.notes import Note


class Services(QObject):
    """Each is imported when it is asked for, so that the window opens no later for it."""

    def __init__(self, window: QWidget, commands: Commands, store: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.guard = Guard(window, store, self._check)
        self.warning = Note("bad", self._warning())
        self.warning.make_flush()
        commands.handle(
            {
                commands.doctor: self._check,
                commands.logs: self._show_logs,
                commands.back_up: self._back_up,
                commands.restore: self._restore,
            }
        )

    def look_at_settings(self) -> None:
        self.warning.say(self._warning())

    def _warning(self) -> str:
        effect = self.tr(
            "Your organization’s settings have a fault, so no server or remote engine is used. "
            "You can work on this computer. Tell support:"
        )
        return f"{effect}\n{said(fault)}" if (fault := organization().fault) else ""

    def _check(self) -> None:
        from assistant_ui.support.doctor import DoctorDialog

        DoctorDialog.examine(self._window)

    def _show_logs(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(log.log_folder()))

    def _back_up(self) -> None:
        from assistant_ui.support.backups import Backups

        Backups(self._window).back_up()

    def _restore(self) -> None:
        from assistant_ui.support.backups import Backups

        if self._store():
            Backups(self._window).restore()

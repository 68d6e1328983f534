"""Says in the status bar what learning has come to."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.translation import said
from assistant_ui.widgets.parts import key_of


class Remarks(QObject):
    def __init__(self, live: LiveJob, commands: Commands, page: QWidget) -> None:
        super().__init__(live)
        self._live, self._commands, self._page = live, commands, page
        self._told: set[str] = set()
        live.changed.connect(self._follow)

    def _follow(self, change: Change) -> None:
        if not change.questions:
            return
        background = self._live.background
        if (problem := background.learning_problem) and problem not in self._told:
            self._told.add(problem)
            self._live.refused.emit(
                self.tr("Your corrections are not learned. {}").format(said(problem))
            )
        if new := [q.source for q in background.corrected if q.source not in self._told]:
            self._told.update(new)
            remark = self.tr("You have corrected “{}” twice. {} asks once for all the others.")
            self._live.told.emit(remark.format(new[0], key_of(self._commands.questions)))

    def show_rules(self) -> None:
        from assistant_ui.learned.page import LearnedDialog

        LearnedDialog(self._page, self._live).open()

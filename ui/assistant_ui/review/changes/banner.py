"""Says, in every step, that the user's edits are the reviser's."""

from PySide6.QtCore import QTimer

from assistant.workflow.reviewing import reviewing
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button


class RevisingBanner(Note):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__("info", glyph="review")
        self._job, self._switch = live.job, commands.revise
        self.handlers: Handlers = {commands.revise: self._turn}
        self.add(button(self.tr("Stop revising"), commands.revise.trigger, "link"))
        self.make_flush()
        QTimer.singleShot(0, self, self._show)  # once it has its place

    def _turn(self) -> None:
        try:
            reviewing.set_revising(self._job, not reviewing.is_revising(self._job))
        finally:
            self._show()

    def _show(self) -> None:
        is_on = reviewing.is_revising(self._job)
        self._switch.setChecked(is_on)
        self.say(self.tr("You are revising. Your edits are tracked in the Review step.") * is_on)

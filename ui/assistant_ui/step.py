"""What the workspace expects of each step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob


class Step(QWidget):
    jumped = Signal(int)  # the user wants this segment in the editor

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self.live, self.job, self.commands = live, live.job, commands
        self.handlers: Handlers = {}  # in force while the step is shown
        self.is_active = False

    def enter(self) -> None:
        self.is_active = True
        self.commands.handle(self.handlers)

    def flush(self) -> bool:
        """Stores what has been typed. If it cannot, the step must stay in view."""
        return True

    def leave(self) -> None:
        self.is_active = False
        self.commands.release(self.handlers)

    def close_down(self) -> None:
        """Ends its threads and processes: the project is closing."""

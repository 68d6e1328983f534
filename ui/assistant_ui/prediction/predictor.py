"""Predictive typing, attached to the grid's live cells from outside."""

from PySide6.QtCore import QObject

from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.prediction.advice import Advice
from assistant_ui.prediction.alternatives import Alternatives
from assistant_ui.prediction.grey_text import GreyText
from assistant_ui.prediction.links import Links
from assistant_ui.translate.grid import Grid


class Prediction(QObject):
    def __init__(self, live: LiveJob, commands: Commands, grid: Grid) -> None:
        super().__init__(grid)
        self.advice = Advice(self, live, grid)
        self.grey = GreyText(live, commands, grid, self.advice)
        self.alternatives = Alternatives(live, grid, self.advice, self.grey)
        self.links = Links(grid, self.advice)
        # The two keys that take grey text are handled only while it shows, so that Tab is free.
        self.handlers: Handlers = {commands.alternatives: self.alternatives.offer}

    def close(self) -> None:
        self.grey.dismiss()
        self.alternatives.dismiss()
        self.links.close()
        self.advice.close()

"""A short walk through the steps, on the sample. It blocks nothing: each stop can be tried."""

from PySide6.QtGui import QAction

from assistant_ui.commands import Commands
from assistant_ui.options import options
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, key_of, label


class Tour(Note):
    def __init__(self, commands: Commands) -> None:
        super().__init__("info")
        self._commands, self._reached = commands, 0
        self._place = label(tone="muted")
        self._next = KeyButton(commands.tour, "", self.tr("Next"))
        self.add(self._place, self._next, button(self.tr("End the tour"), self._end, "link"))
        self.make_flush()

    def go_on(self) -> None:
        stops = self._stops()
        if self._reached == len(stops):
            self._end()
            return
        step, text = stops[self._reached]
        self._reached += 1
        options().choose(has_toured=True)
        step.trigger()
        self._place.setText(self.tr("{} of {}").format(self._reached, len(stops)))
        self._next.setVisible(self._reached < len(stops))
        self.say(text)

    def _end(self) -> None:
        self._reached = 0
        self.say("")

    def _stops(self) -> list[tuple[QAction, str]]:
        c, tr = self._commands, self.tr
        asking = tr(
            "Foreword asks first about the phrases that the engine would get wrong. Type a "
            "translation or pick one by its digit, then press Enter: every draft obeys it."
        )
        translating = tr(
            "Correct a draft and confirm it with {}. Matches and terms are at the right. "
            "There is no Save button: everything is stored as you go."
        )
        preparing = tr(
            "Prepare says how much the memories and earlier documents already hold, "
            "and how long the rest should take."
        )
        reviewing = tr("Review lists what the checks have found, and a reviser’s changes.")
        delivering = tr(
            "Deliver writes the document in its own format. That is all: {} finds any other "
            "command by its name."
        )
        return [
            (c.questions, asking),
            (c.translate, translating.format(key_of(c.confirm))),
            (c.prepare, preparing),
            (c.review, reviewing),
            (c.deliver, delivering.format(key_of(c.palette))),
        ]

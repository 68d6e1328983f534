"""Stands in for the card, and says why there is no question."""

from assistant.workflow.background import State
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import restyle


class NoQuestion(Empty):
    """It takes the focus itself, so that one Enter too many does not leave the step."""

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._live = live
        self._onward = KeyButton(commands.translate, text=self.tr("Go on to Translate"))
        self.offer(self._onward)
        live.engine_changed.connect(self.explain)

    def explain(self) -> None:
        job, background, tr = self._live.job, self._live.background, self.tr
        glyph, is_over = "question", True
        if background.state is State.NO_ENGINE:
            heading = tr("Questions need an engine")
            detail = tr("They are about what an engine would get wrong, and this project has none.")
        elif background.state is State.NOT_INSTALLED:
            heading, is_over = tr("Questions need the model"), False
            detail = tr("Get it with a button above, or translate without questions and drafts.")
        elif background.state in (State.INSTALLING, State.FAILED, State.WITHHELD, State.AWAY):
            heading, is_over = tr("Questions are waiting for the engine"), False
            detail = tr("They will show here once it runs. You can translate in the meantime.")
        elif not background.is_planned:
            heading, is_over = tr("Looking for what the engine would get wrong…"), False
            detail = tr("A question shows here as soon as it is found.")
        elif job.answers or job.skipped:
            heading, glyph = tr("No questions left"), "confirmed"
            detail = tr("You can give more answers as you translate.")
        else:
            heading = tr("Nothing worth asking")
            detail = tr("In Translate, you can select any source words and give their translation.")
        self.say(glyph, heading, detail)
        restyle(self._onward, "primary" if is_over else "")

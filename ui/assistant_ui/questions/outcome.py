"""The foot of the card: what the last answer did, in view while the next question is asked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame

from assistant.model.question import Answer, Occurrence
from assistant.workflow import marks
from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.contexts import context_passages
from assistant_ui.questions.soon import Soon
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.breaking import BreakingNote
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import Glyph, Line, column, frame, label, refill, row
from assistant_ui.wording import counted, figure

_DRAFTS_SHOWN = 2
_EXCERPT = 110  # characters: about one line


class Outcome(QFrame):
    def __init__(self, live: LiveJob, commands: Commands, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._live, self._job = live, live.job
        self._answer: Answer | None = None
        self._occurrences: dict[int, Occurrence] = {}  # the first in each segment
        self._shows_drafts, self._update = True, Soon(self, self._refresh)
        self.setProperty("kind", "foot")
        self.setAccessibleName(self.tr("The last answer"))
        self._heading = Line(face=font(strong=True))
        self.progress = label(tone="muted")
        self._undo = KeyButton(commands.undo, "link")
        self.drafts: list[Passage] = []
        self._lines = column(gap=2)
        self.breaking = BreakingNote(live, jump)
        top = row(Glyph("confirmed", "good"), self._heading, self.progress, self._undo)
        top.setStretchFactor(self._heading, 1)
        self.setLayout(column(top, self._lines, self.breaking, gap=4, margins=(20, 8, 14, 12)))
        self.hide()
        live.changed.connect(self._refresh_if_touched)

    def follow(self, answer: Answer, *, drafts: bool) -> None:
        """The drafts are left out when the card above already shows them."""
        self._answer, self._shows_drafts = answer, drafts
        self._occurrences = {o.segment: o for o in reversed(self._job.rulebook.places(answer))}
        self.breaking.follow(answer)
        self._heading.setText(f"{answer.source}  →  {answer.target}")
        self.progress.clear()
        self._update.ask()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._refresh()

    def _refresh_if_touched(self, change: Change) -> None:
        if change.reshaped:
            self._answer = None
        if change.questions or not change.segments.isdisjoint(self._occurrences):
            self._update.ask()

    def _refresh(self) -> None:
        job = self._job
        if self._answer not in job.answers:
            self._answer, self._occurrences = None, {}
            self.hide()
            return
        self.show()
        self._undo.setVisible(bool(job.next_undo and self._answer in job.next_undo.withdrawn))
        numbers = sorted(self._occurrences)
        drafted = [n for n in numbers if not job.segment(n).is_protected]
        done = self._live.background.count_drafted(drafted)
        if done == len(drafted):
            one, many = self.tr("{} draft obeys"), self.tr("{} drafts obey")
            self.progress.setText(counted(done, one, many) if done else "")
        else:
            self.progress.setText(
                self.tr("{} of {} drafts redone").format(figure(done), figure(len(drafted)))
            )

        shown = drafted[:_DRAFTS_SHOWN] if self._shows_drafts else []
        self.drafts = [self._draft(number) for number in shown]
        refill(self._lines, *map(self._line, shown, self.drafts))

    def _draft(self, number: int) -> Passage:
        _, whole = context_passages(self._live, self._occurrences[number])
        around = marks.rendered_at(self._job, *self._occurrences[number])
        return whole.excerpt(around.start if around else 0, _EXCERPT)

    def _line(self, number: int, draft: Passage) -> QFrame:
        name = label(str(number), "muted", small_font())
        name.setMinimumWidth(18)
        text = PassageLabel(draft)
        line = row(name, text)
        line.setStretchFactor(text, 1)
        return frame("", line)

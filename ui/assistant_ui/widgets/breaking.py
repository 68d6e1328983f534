"""Lists the segments that a person typed or confirmed and that do not follow one answer."""

from collections.abc import Callable, Sequence

from assistant.model.question import Answer, Occurrence
from assistant.workflow import marks
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.notes import Note, SegmentLinks
from assistant_ui.wording import counted


class BreakingNote(Note):
    """It keeps itself up to date, and goes once they are all corrected."""

    def __init__(self, live: LiveJob, jump: Callable[[int], object]) -> None:
        super().__init__("caution", glyph="flag")
        self._job = live.job
        self.links = SegmentLinks(jump)
        self.add(self.links)
        self.follow(None)
        live.changed.connect(self._refresh_if_touched)

    def follow(self, answer: Answer | None) -> None:
        self._answer = answer
        self._places: Sequence[Occurrence] = self._job.rulebook.places(answer) if answer else ()
        self._refresh()

    def _refresh_if_touched(self, change: Change) -> None:
        if change.questions or any(place.segment in change.segments for place in self._places):
            self._refresh()

    def _refresh(self) -> None:
        answer = self._answer if self._answer in self._job.answers else None
        numbers = marks.breaking_answers(self._job, self._places) if answer else []
        self.links.list(numbers)
        one = self.tr("{} typed or confirmed segment lacks “{}”. It is kept as it is.")
        many = self.tr("{} typed or confirmed segments lack “{}”. They are kept as they are.")
        self.say(counted(len(numbers), one, many, answer.target) if answer and numbers else "")

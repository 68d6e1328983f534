"""Lists the segments that a person typed or confirmed and that do not follow one answer."""

from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, QTimer

from assistant.model.question import Answer
from assistant.workflow.breaches import Breaches
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.notes import Note, SegmentLinks
from assistant_ui.wording import counted

_GAP_MS = 10  # between two slices of checking
_NEWS_MS = 1000  # between two counts, until it has checked them all


class BreakingNote(Note):
    """It keeps itself up to date, and goes once they are all corrected."""

    def __init__(self, live: LiveJob, jump: Callable[[int], object]) -> None:
        super().__init__("caution", glyph="flag")
        self._job = live.job
        self.links = SegmentLinks(jump)
        self.add(self.links)
        self._timer = QTimer(self, singleShot=True, interval=_GAP_MS)
        self._timer.timeout.connect(self._advance)
        self.follow(None)
        live.changed.connect(self._notice)
        live.closing.connect(self._timer.stop)

    def follow(self, answer: Answer | None) -> None:
        self._breaches = Breaches(self._job, answer) if answer else None
        self._shown: list[int] | None = None
        self._next_news = QDeadlineTimer()
        self._advance()

    def _notice(self, change: Change) -> None:
        if self._breaches:
            self._breaches.notice(change)
            if not self._timer.isActive():
                self._advance()

    def _advance(self) -> None:
        breaches = self._breaches
        if breaches and not breaches.advance():
            self._timer.start()
            if not self._next_news.hasExpired():
                return
        self._next_news = QDeadlineTimer(_NEWS_MS)
        numbers = breaches.numbers if breaches else []
        if numbers == self._shown:
            return
        self._shown = numbers
        self.links.list(numbers)
        one = self.tr("{} typed or confirmed segment lacks “{}”. It is kept as it is.")
        many = self.tr("{} typed or confirmed segments lack “{}”. They are kept as they are.")
        said = breaches and numbers and counted(len(numbers), one, many, breaches.answer.target)
        self.say(said or "")

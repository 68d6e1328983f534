"""How much is confirmed, in words, and how long the rest will take."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from assistant.model.effort import Paces
from assistant.workflow.job import Change
from assistant.workflow.progress import WordCount
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.duration import duration
from assistant_ui.widgets.parts import label, progress_bar, row
from assistant_ui.wording import figure

_GAP_MS = 4  # between two slices of counting


class Tally(QWidget):
    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._job, self._count = live.job, WordCount(live.job)
        self.words = label(tone="muted")
        self._bar = progress_bar(self.tr("Confirmed words"), 90)
        self._bar.setProperty("kind", "good")
        self.setLayout(row(self.words, self._bar, gap=10))
        self._timer = QTimer(self, singleShot=True, interval=_GAP_MS)
        self._timer.timeout.connect(self._advance)
        live.changed.connect(self._notice)
        self._advance()

    def go_by(self, paces: Paces | None) -> None:
        self._count.paces = paces
        self._advance()

    def _notice(self, change: Change) -> None:
        self._count.notice(change, time.monotonic())
        if change.confirmations:
            self._advance()
        elif change.segments and not self._timer.isActive():
            self._timer.start()

    def _advance(self) -> None:
        if not (count := self._count).advance():
            self._timer.start()
            return
        said = self.tr("{} of {} words").format(figure(count.confirmed), figure(count.total))
        if count.confirmed < count.total:
            said = self.tr("{} · {} left").format(said, duration(count.hours_left))
        self.words.setText(said)
        segments = figure(self._job.confirmed_count), figure(len(self._job.segments))
        basis = self.tr("The time left is a guess, until more of your work has been recorded.")
        if count.paces:
            basis = self.tr(
                "The time left goes by your last {} segments without a match: {} words an hour."
            )
            basis = basis.format(*map(figure, count.paces.unmatched))
        confirmed = self.tr("{} of {} segments are confirmed.").format(*segments)
        self.setToolTip(f"{confirmed}\n{basis}")
        self._bar.setRange(0, max(count.total, 1))
        self._bar.setValue(count.confirmed)

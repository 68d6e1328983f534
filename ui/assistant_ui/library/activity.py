"""One errand at a time on the library: its progress while it runs, and then how it went."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer, Signal

from assistant.model.errors import ForewordError
from assistant.workflow.errands import Errand
from assistant.workflow.worker import Died, Done, Failed, Progress
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, progress_bar

_POLL_MS = 50
_STEPS = 1000  # of the bar, whose own numbers could not hold a large file's bytes


class Activity(Note):
    started = Signal()
    ended = Signal()  # however it went, the library may have changed

    def __init__(self) -> None:
        super().__init__("info")
        self._errand: Errand | None = None
        self._done: Callable[[Any], object] = lambda result: None
        self._failed: Callable[[str], object] = self.fail
        self._explain: Callable[[], object] = lambda: None
        self._if_stopped = ""
        self._bar = progress_bar(self.tr("Progress"), 180)
        self._cancel = button(self.tr("Cancel"), self.cancel)
        self._details = button(self.tr("Show problems"), lambda: self._explain())
        self._dismiss = button(self.tr("Dismiss"), lambda: self.say(""), "link")
        self.add(self._bar, self._cancel, self._details, self._dismiss)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._errand is not None

    def run(
        self,
        doing: str,
        start: Callable[[], Errand],
        done: Callable[[Any], object],
        if_stopped: str,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        try:
            self._errand = start()
        except ForewordError as error:
            self.fail(str(error))
            return
        self._done, self._failed, self._if_stopped = done, failed or self.fail, if_stopped
        self._bar.setRange(0, 0)
        self.tell(doing, "info")
        self._timer.start()
        self.started.emit()

    def tell(self, text: str, kind: str, explain: Callable[[], object] | None = None) -> None:
        self._explain = explain or self._explain
        self._bar.setVisible(self.is_busy)
        self._cancel.setVisible(self.is_busy)
        self._details.setVisible(explain is not None)
        self._dismiss.setVisible(not self.is_busy)
        self.say(text, kind)

    def fail(self, message: str) -> None:
        self.tell(message, "bad")

    def cancel(self) -> None:
        if self.is_busy:
            self._end()
            self.tell(self._if_stopped, "caution")

    def _poll(self) -> None:
        match self._errand and self._errand.poll():
            case Progress(done, total):
                self._bar.setRange(0, _STEPS)
                self._bar.setValue(_STEPS * done // max(total, 1))
            case Done(result):
                self._end()
                self._done(result)
            case Failed(message):
                self._end()
                self._failed(message)
            case Died():
                self._end()
                self.fail(self.tr("The work ended unexpectedly. {}").format(self._if_stopped))

    def _end(self) -> None:
        self._timer.stop()
        if self._errand:
            self._errand.stop()
        self._errand = None
        self.ended.emit()

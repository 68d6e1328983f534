"""What grey text, alternatives and links share: the current segment, the engine and a thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from assistant.model.concordance import Filters
from assistant.model.draft import Draft
from assistant.workflow.concordance import Concordancer
from assistant.workflow.job import Change
from assistant.workflow.predicting.completer import Completer
from assistant.workflow.predicting.phrases import Phrase, from_memory, own_phrases
from assistant.workflow.predicting.process import PredictingProcess, Request
from assistant.workflow.predicting.setting import Setting
from assistant_ui.concordance.work import Lane
from assistant_ui.live_job import LiveJob
from assistant_ui.options import options
from assistant_ui.translate.grid import Grid

_POLL_MS = 2
_SETTLED_MS = 150  # in a segment for so long, the user is not just passing through


class Advice(QObject):
    """Nothing is looked up, and no process started, until something is asked."""

    renewed = Signal()  # there are other phrases or rules, or the engine has given up

    def __init__(self, parent: QObject, live: LiveJob, grid: Grid) -> None:
        super().__init__(parent)
        self._live, self._grid = live, grid
        self._completer: Completer | None = None
        self._process, self._lane = PredictingProcess(), Lane(self)
        self._awaited: tuple[Request, Callable[[list[Draft]], object]] | None = None
        self._timer = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._settling.timeout.connect(self._read_ahead)
        grid.moved.connect(self._forget)
        live.changed.connect(self._follow)
        options().changed.connect(self._follow_options)

    @property
    def completer(self) -> Completer:
        self._completer = self._completer or self._fresh(self._setting())
        return self._completer

    @property
    def is_asking(self) -> bool:
        return self._process.is_busy

    @property
    def is_busy(self) -> bool:
        return self.is_asking or self._lane.is_busy

    def ask(self, request: Request, done: Callable[[list[Draft]], object]) -> None:
        """Only the latest request is answered."""
        self._awaited = request, done
        self._process.ask(self.completer.setting, request)
        self._timer.start()

    def when_ready(self, done: Callable[[], object]) -> None:
        """Once the segment's phrases have been found."""
        if self.completer and self._lane.is_busy:
            QTimer.singleShot(_SETTLED_MS, self, partial(self.when_ready, done))
        else:
            done()

    def close(self) -> None:
        self._timer.stop()
        self._settling.stop()
        self._process.close()
        self._lane.close()

    def _setting(self) -> Setting:
        assert self._grid.number
        setting = Setting.of(self._live.job, self._grid.number)
        return setting._replace(engine="") if self._process.problem else setting

    def _fresh(self, setting: Setting) -> Completer:
        def search(concordancer: Concordancer) -> list[Phrase]:
            found = concordancer.fragments(setting.source.plain, setting.languages, filters)
            return list(from_memory(found, setting))

        def add(phrases: list[Phrase], is_last: bool = True) -> None:
            completer.phrases += phrases
            if not is_last:
                self._lane.ask(search, add)
            if phrases:
                self.renewed.emit()

        completer, filters = Completer(setting), Filters(self._live.job.memories)
        self._lane.ask(lambda _: own_phrases(setting), partial(add, is_last=False))
        return completer

    def _forget(self) -> None:
        self._completer = self._awaited = None
        self._process.problem = ""  # it may have been that segment's alone
        self._lane.drop()
        if self._process.is_running:
            self._settling.start()

    def _read_ahead(self) -> None:
        """The first key then finds the source encoded, and the draft in the decoder's cache."""
        is_idle = self._process.is_running and not self.is_asking
        if is_idle and self._grid.number and (setting := self.completer.setting).engine:
            self.ask(setting.request(self._grid.editor.text().plain, words=0), lambda _: None)

    def _follow(self, change: Change) -> None:
        if change.reshaped:
            self._forget()
        elif self._grid.number in change.segments:
            self._renew()

    def _follow_options(self) -> None:
        if not options().predicts:
            self._process.close()

    def _renew(self) -> None:
        if self._completer and self._grid.number:
            old, new = self._completer.setting, self._setting()
            new = new._replace(proposed=new.proposed or old.proposed)
            if new != old:
                self._completer = self._fresh(new)
                self.renewed.emit()

    def _poll(self) -> None:
        while reply := self._process.poll():
            if self._awaited and reply.request == self._awaited[0]:
                (_, done), self._awaited = self._awaited, None
                done(reply.drafts)
        if not self._process.is_busy:
            self._timer.stop()
        if problem := self._process.problem:
            self._live.told.emit(self.tr("The engine cannot predict here. {}").format(problem))
            self._renew()

"""Counts the time, keys and clicks that go into each segment and into the questions."""

from time import time

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from assistant.workflow.effort.recording import Recording
from assistant.workflow.job import Change
from assistant_ui.live_job import LiveJob
from assistant_ui.translate.grid import Grid
from assistant_ui.translation import said

_MODIFIERS = {
    Qt.Key.Key_Shift,
    Qt.Key.Key_Control,
    Qt.Key.Key_Alt,
    Qt.Key.Key_AltGr,
    Qt.Key.Key_Meta,
}
_KEY = QEvent.Type.ShortcutOverride  # which comes before every key, whether a shortcut or not
_CLICK, _WHEEL = QEvent.Type.MouseButtonPress, QEvent.Type.Wheel
_TURNS = (QEvent.Type.Show, QEvent.Type.Hide)
_HEEDED = {_KEY, _CLICK, _WHEEL, QEvent.Type.InputMethod, *_TURNS}


class Recorder(QObject):
    """It watches only the window and the widget in focus: a filter on all events would be slow."""

    paced = Signal(object)  # the user's measured Paces, or None while there are too few segments
    _measured = Signal(object)  # these two cross from the recording's thread
    _failed = Signal(str)

    def __init__(self, live: LiveJob) -> None:
        super().__init__(live)
        self._live = live
        self._grid: Grid | None = None
        self._questions: QWidget | None = None
        self._focus: QWidget | None = None
        self._place: tuple[int | None, bool] = (None, False)
        self._is_closed = self._has_told = False
        self._failed.connect(self._tell)
        self._measured.connect(self.paced)
        self._recording = Recording(live.job, self._measured.emit, self._failed.emit)
        live.changed.connect(self._notice)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._refocus)
        application.applicationStateChanged.connect(self._follow_state)

    def watch_grid(self, grid: Grid) -> None:
        self._grid = grid
        grid.installEventFilter(self)
        grid.moved.connect(self._move)
        self._move()

    def watch_questions(self, page: QWidget) -> None:
        self._questions = page
        page.installEventFilter(self)
        self._move()

    def close(self) -> None:
        self._is_closed = True
        self._recording.close(time())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) not in _HEEDED:
            return False
        watch = self._recording.watch
        if kind in _TURNS:
            self._move()
        elif isinstance(watched, QWindow):
            if kind is _CLICK or (kind is _WHEEL and watched.isActive()):
                watch.tick(time())
                watch.clicks += kind is _CLICK
        elif watched is self._focus and kind is not _CLICK and kind is not _WHEEL:
            watch.tick(time())
            watch.keys += _is_key(event)
        return False

    def _refocus(self, _: QWidget | None, focus: QWidget | None) -> None:
        old, self._focus = self._focus, focus
        if old and isValid(old) and old not in (self._grid, self._questions):
            old.removeEventFilter(self)
        if focus:
            focus.installEventFilter(self)

    def _follow_state(self, state: Qt.ApplicationState) -> None:
        if state is Qt.ApplicationState.ApplicationActive:
            self._recording.watch.tick(time())
        elif not self._is_closed:
            self._recording.watch.stop(time())
            self._recording.save(time())

    def _move(self) -> None:
        if self._is_closed:
            return
        grid, questions = self._grid, self._questions
        shown = [page for page in (grid, questions) if page and isValid(page) and page.isVisible()]
        number = grid.number if grid and grid in shown else None
        place = (number and self._live.job.key(number), questions in shown)
        if place == self._place:
            return
        self._place = place
        self._recording.move(number, time(), is_asking=place[1])
        if QApplication.applicationState() is not Qt.ApplicationState.ApplicationActive:
            self._recording.watch.stop(time())
        if shown and (window := shown[0].window().windowHandle()):
            window.installEventFilter(self)
            self._refocus(None, QApplication.focusWidget())

    def _notice(self, change: Change) -> None:
        if not self._is_closed:
            is_typing = bool(self._grid and self._grid.editor.has_unstored_typing)
            self._recording.notice(change, time(), is_typing=is_typing)

    def _tell(self, problem: str) -> None:
        if not (self._has_told or self._is_closed):
            self._has_told = True
            self._live.told.emit(self.tr("Effort is not being recorded. {}").format(said(problem)))


def _is_key(event: QEvent) -> bool:
    """A key that is held down counts once, and so does a dictated phrase."""
    if isinstance(event, QKeyEvent):
        return not event.isAutoRepeat() and event.key() not in _MODIFIERS
    return isinstance(event, QInputMethodEvent) and bool(
        event.commitString() or event.preeditString()
    )

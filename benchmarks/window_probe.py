"""Plays a script inside the window's own event loop, and keeps the time."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Generator
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget


class Moment(NamedTuple):
    wall: float
    cpu: float  # of the window's thread, which other programs hardly change


Script = Generator[Callable[[], object], None, Moment | None]  # each step yields what it waits for


def now() -> Moment:
    return Moment(time.time(), time.thread_time())


class Probe(QObject):
    """A stall is the gap between two ticks of a 1 ms timer on the window's thread."""

    def __init__(self, window: QWidget, script: Callable[["Probe"], Script]) -> None:
        super().__init__(window)
        self.window = window
        self.times: dict[str, list[Moment]] = defaultdict(list)  # in milliseconds
        self.amounts: dict[str, float] = defaultdict(float)
        self.doing = ""  # what the stalls are counted under; with nothing, they are not
        self.started = Moment(float(os.environ["BENCHMARK_STARTED"]), 0)
        self._tick_before = self._last_tick = now()
        self._is_painted = False
        self._script = script(self)
        self._awaited: Callable[[], object] | None = lambda: True
        self._timer = QTimer(self, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def note(self, name: str, since: Moment) -> None:
        wall, cpu = now()
        self.times[name].append(Moment(1000 * (wall - since.wall), 1000 * (cpu - since.cpu)))

    def note_memory(self, name: str) -> None:
        """Pages of mapped files, such as the match index, are shared and can be dropped."""
        status = dict(
            line.split(":") for line in Path("/proc/self/status").read_text().splitlines()
        )
        for kind, field in (("resident", "VmRSS"), ("private", "RssAnon")):
            self.amounts[f"{kind} MB {name}"] = int(status[field].split()[0]) * 1024 / 1e6

    def until(self, moment: float) -> Script:
        """Returns it, with the CPU time from before whatever the window was then busy with."""
        yield lambda: time.time() >= moment
        return Moment(moment, self._tick_before.cpu)

    def rest(self, seconds: float) -> Script:
        return (yield from self.until(time.time() + seconds))

    def painting(self, widget: QWidget, act: Callable[[], object]) -> Script:
        """Until what it did has been painted and handed to the display."""
        self._is_painted = False
        widget.installEventFilter(self)
        act()
        QApplication.sendPostedEvents()
        if not self._is_painted:
            yield lambda: self._is_painted
        widget.removeEventFilter(self)

    def press(self, widget: QWidget, character: str) -> None:
        key = Qt.Key(ord(character.upper())) if character.isascii() else Qt.Key.Key_unknown
        QTest.sendKeyEvent(QTest.KeyAction.Click, widget, key, character, Qt.KeyboardModifier(0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._is_painted |= event.type() is QEvent.Type.Paint
        return False

    def _tick(self) -> None:
        if self.doing and time.time() - self._last_tick.wall > 0.01:
            self.note(f"stall {self.doing}", self._last_tick)
        self._tick_before, self._last_tick = self._last_tick, now()
        if self._awaited and self._awaited():
            self._awaited = None  # a fault in the script ends it too
            self._awaited = next(self._script, None)
        elif not self._awaited:
            self._timer.stop()
            print(json.dumps([self.times, self.amounts]), flush=True)
            self.window.close()

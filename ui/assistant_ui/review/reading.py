"""What the tabs of changes and scores share: a list worked by single keys, beside a card."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLayout, QPushButton, QStackedWidget, QWidget

from assistant.workflow.delivery import beside_project
from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.deliver.outputs import Output
from assistant_ui.library.actions import action, action_button
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.changes import ChangeList, Line
from assistant_ui.step import Step
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import column, frame, key_of, row
from assistant_ui.widgets.waiting import Waiting

_T = TypeVar("_T")


class KeyedList(ChangeList):
    @property
    def at(self) -> int:
        return self.currentIndex().row()

    def go_to(self, row: int) -> None:
        if 0 <= row < self.lines.count:
            self.setCurrentIndex(self.lines.index(row))
            self.reveal(row)

    def relist(self, count: int, make: Callable[[int], Line]) -> None:
        """With as many rows as before, it keeps its place."""
        if count != self.lines.count:
            self.list(count, make)
        self.forget()
        self.fit()

    def keyboardSearch(self, search: str) -> None:
        """It would lay out every row."""


class ReadingTab(Step):
    """It reads the project on a thread, and only while it is in view."""

    def __init__(self, live: LiveJob, commands: Commands, name: str) -> None:
        super().__init__(live, commands)
        self.list, self.empty, self.failure = KeyedList(name, 150), Empty(), Note("bad")
        self.written, self.work = Output(self.failure), Latest(self)
        self._faces = QStackedWidget()
        self._edits_seen = 0
        self.work.failed.connect(self.failure.say)
        live.changed.connect(self._follow)

    def read(self) -> None:
        raise NotImplementedError

    def show_segment(self, number: int) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        super().enter()
        self._edits_seen = len(self.job.edits)
        self.written.say("")
        self.read()
        self.list.setFocus()

    def leave(self) -> None:
        super().leave()
        self.work.drop()
        self.fill(False)  # the project may be split or merged meanwhile

    def close_down(self) -> None:
        self.work.close()

    def lay_out(self, bar: QLayout, side: QLayout, *under_list: QWidget) -> None:
        left = column(frame("card", column(self.list, margins=4)), *under_list)
        left.setStretch(0, 1)
        both = row(left, frame("card", column(side, margins=14)), gap=16)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self._faces.addWidget(self.empty)
        self._faces.addWidget(frame("", both))
        page = column(bar, self.failure, self.written, self._faces, gap=10, margins=14)
        page.setStretchFactor(self._faces, 1)
        self.setLayout(page)
        self.fill(False)

    def fill(self, has_rows: bool) -> None:
        """The caller says what would fill an empty one."""
        if has_rows and not self._faces.currentIndex():
            self._faces.setCurrentIndex(1)
            self.list.setFocus()
        elif not has_rows:
            self._faces.setCurrentIndex(0)
            self.list.relist(0, self.list.lines.at)
            self.empty.say("review", self.tr("Reading the project…"), "")

    def key(self, text: str, perform: Callable[[], object], *keys: str) -> QAction:
        def act() -> None:
            if self.list.at >= 0:
                self.list.setFocus()
                perform()

        made = action(self.list, text, act, keys[0])
        made.setShortcuts(list(map(QKeySequence, keys)))
        return made

    def key_button(self, command: QAction, kind: str = "") -> QPushButton:
        made = action_button(command, kind)
        made.setText(self.tr("{} ({})").format(command.text(), key_of(command)))
        return made

    def export(self, ending: str, write: Callable[[Path], object]) -> None:
        path = beside_project(self.job, ending)
        told = self.tr("Wrote “{}”.").format(path.name)
        heading = self.tr("Writing the file")
        self.wait_for(heading, lambda: write(path), lambda _: self.written.tell_of(path, told))

    def wait_for(self, heading: str, work: Callable[[], _T], done: Callable[[_T], object]) -> None:
        say = self.failure.say
        say("")
        Waiting(self, heading, self.job.name, lambda _: work(), done, lambda e: say(str(e)))

    def _follow(self, change: Change) -> None:
        is_draft = len(self.job.edits) == self._edits_seen
        if not self.is_active or (is_draft and (self.list.at >= 0 or self.work.is_busy)):
            return  # it would only move the text under the reader's eyes
        self._edits_seen = len(self.job.edits)
        if change.reshaped:
            self.fill(False)
        elif change.segments and self.list.at >= 0:
            self.list.forget()
            self.show_segment(min(change.segments))
        self.read()

"""The Deliver step, which writes the document in its own format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from assistant.model.errors import ForewordError
from assistant.workflow import delivery
from assistant.workflow.checking.checking import checker
from assistant_ui.commands import Commands
from assistant_ui.deliver.last_look import LastLook
from assistant_ui.deliver.outputs import Output
from assistant_ui.deliver.revising import Revising
from assistant_ui.deliver.summary import Summary
from assistant_ui.live_job import LiveJob
from assistant_ui.packages.card import PackageCard
from assistant_ui.review.findings.work import until_cancelled
from assistant_ui.step import Step
from assistant_ui.widgets.dialogs import Message, choose_path
from assistant_ui.widgets.notes import Note, SegmentLinks
from assistant_ui.widgets.parts import (
    STRETCH,
    Glyph,
    Line,
    button,
    caption,
    centred,
    column,
    frame,
    row,
    title,
    tooltip,
)
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted

_T = TypeVar("_T")
_LAYOUT_MS = 50


class DeliverPage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self.handlers = {commands.export: self._check}
        self._waiting: Waiting[Any] | None = None
        self.summary = Summary(self.job.notices, self.jumped.emit)
        self._look = LastLook(live, self.summary)
        self.name = QLineEdit(delivery.output_name(self.job))
        self.name.setAcceptDrops(False)
        what, called = self.tr("The translated document, in its own format"), self.tr("File name")
        if self.job.heading.is_folder:
            one = self.tr("A folder with the {} translated file, in its own format")
            many = self.tr("A folder with the {} translated files, each in its own format")
            what, called = counted(len(self.job.files), one, many), self.tr("Folder name")
        self.name.setAccessibleName(called)
        self.name.returnPressed.connect(commands.export.trigger)
        self.export = button(self.tr("Deliver"), commands.export.trigger, "primary")
        self.export.setToolTip(commands.export.toolTip())
        self._place = Line(tone="muted")
        self._move_to(self.job.path.resolve().parent if self.job.path else Path.cwd())
        elsewhere = button(self.tr("Change folder…"), self._choose_folder, "link")
        self.failure = Note("bad")
        self.success = Output(self.failure)
        self.repaired = SegmentLinks(self.jumped.emit)
        self._repairs = Note("caution", "", self.repaired, glyph="tag")

        place = row(Glyph("folder"), self._place, elsewhere, gap=6)
        place.setStretchFactor(self._place, 1)
        form = column(
            caption(what),
            row(self.name, self.export),
            place,
            self.failure,
            self.success,
            self._repairs,
            margins=16,
        )
        heading = column(title(self.tr("Deliver")), Line(self.job.name, "muted"), gap=0)
        self.revising = Revising(live, commands, lambda: self._folder, self.jumped.emit)
        self._form = frame("card", form)
        self.packages = PackageCard(live, commands, lambda: self._folder, self.jumped.emit)
        cards = [self._form, self.revising]
        cards.insert(0 if self.job.assignment else 2, self.packages)
        page = column(heading, self.summary, *cards, STRETCH, gap=16)
        self._page = centred(page, 780)
        self.setLayout(column(self._page))
        self.revising.spoke.connect(self._show_revising, Qt.ConnectionType.QueuedConnection)
        self.packages.spoke.connect(self._show_packages, Qt.ConnectionType.QueuedConnection)

    def enter(self) -> None:
        super().enter()
        self.success.say("")  # the file may no longer be what the project holds
        self.failure.say("")
        self.revising.clear()
        self.packages.clear()
        self._look.start()
        (self.packages.buttons[0] if self.job.assignment else self.export).setFocus()

    def leave(self) -> None:
        super().leave()
        self._look.stop()

    def close_down(self) -> None:
        self._look.close_down()

    def flush(self) -> bool:
        """Leaving in the instant before the progress dialog shows is cancelling."""
        if self._waiting:
            self._waiting.reject()
        self.revising.cancel()
        return True

    def _show_revising(self) -> None:
        self._page.ensureWidgetVisible(self.revising)

    def _show_packages(self) -> None:
        self._page.ensureWidgetVisible(self.packages)

    def _show_outcome(self) -> None:
        """Flags and notices may have pushed it out of view. Its height has yet to be laid out."""
        QTimer.singleShot(_LAYOUT_MS, self, lambda: self._page.ensureWidgetVisible(self._form))

    def _choose_folder(self) -> None:
        choose_path(self, self.tr("Deliver to"), self._move_to, start=self._folder)

    def _move_to(self, folder: Path) -> None:
        self._folder = folder
        self._place.setText(self.tr("In the folder “{}”").format(folder.name or folder))
        self._place.setToolTip(tooltip(str(folder)))

    def _check(self) -> None:
        if self._waiting:
            return
        for note in (self.failure, self.success, self._repairs):
            note.say("")
        path = self._folder / (self.name.text().strip() or delivery.output_name(self.job))
        try:
            delivery.check_output(self.job, path)
        except ForewordError as error:
            self._fail(error)
            return
        if (serious := self._look.take_serious()) is not None:
            self._warn(path, serious)
            return
        work = partial(until_cancelled, checker(self.job).serious)
        self._wait(self.tr("Checking the translation"), path, work, partial(self._warn, path))

    def _warn(self, path: Path, serious: list[int]) -> None:
        if warnings := self._look.warnings(serious):
            proceed = (self.tr("Deliver anyway"), partial(self._check_name, path))
            Message(self, self.tr("Before the file leaves"), "\n\n".join(warnings), proceed).open()
        else:
            self._check_name(path)

    def _check_name(self, path: Path) -> None:
        self.success.make_way(self, path, self._write)

    def _write(self, path: Path) -> None:
        work, done = partial(delivery.deliver, self.job, path), partial(self._report, path)
        self._wait(self.tr("Writing the document"), path, work, done)

    def _wait(
        self, heading: str, path: Path, work: Callable[..., _T], done: Callable[[_T], object]
    ) -> None:
        self._waiting = Waiting(self, heading, path.name, work, done, self._fail)
        self._waiting.finished.connect(self._forget_waiting)

    def _forget_waiting(self) -> None:
        self._waiting = None

    def _report(self, path: Path, repaired: tuple[int, ...]) -> None:
        text = self.tr("Delivered as “{}”.").format(path.name)
        if self.job.heading.is_folder:
            one, many = (
                self.tr("Delivered {} file in “{}”."),
                self.tr("Delivered {} files in “{}”."),
            )
            text = counted(len(self.job.files), one, many, path.name)
        self.success.tell_of(path, text)
        self.repaired.list(repaired)
        one = self.tr("Tags were put back in {} segment. Check where they stand.")
        many = self.tr("Tags were put back in {} segments. Check where they stand.")
        self._repairs.say(counted(len(repaired), one, many) if repaired else "")
        self._show_outcome()

    def _fail(self, error: ForewordError) -> None:
        self.failure.say(str(error))
        self.name.setFocus()
        self._show_outcome()

"""The Deliver step: a last look, then the document in its own format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from assistant.model.errors import ForewordError
from assistant.workflow import delivery
from assistant.workflow.background import State
from assistant.workflow.checking.checking import checker
from assistant.workflow.delivery import Readiness
from assistant_ui.commands import Commands
from assistant_ui.deliver.outputs import Output
from assistant_ui.deliver.revising import Revising
from assistant_ui.deliver.summary import Summary
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings.work import Checking, until_cancelled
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
_MOST_TOLD = 5
_LAYOUT_MS = 50
_REFRESH_MS = 500  # counting a long project for every batch of drafts would be felt


class DeliverPage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self.handlers = {commands.export: self._check}
        self._waiting: Waiting[Any] | None = None
        self._checks = Checking(self, live)
        self._serious: list[int] | None = None  # None until the checks have run
        self._is_checked = False  # whether nothing has changed since
        self.summary = Summary(self.job.notices, self.jumped.emit)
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
        page = column(heading, self.summary, self._form, self.revising, STRETCH, gap=16)
        self._page = centred(page, 780)
        self.setLayout(column(self._page))
        self.revising.spoke.connect(self._show_revising, Qt.ConnectionType.QueuedConnection)

        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        live.changed.connect(self._outdate)
        live.engine_changed.connect(self._refresh_soon)

    def enter(self) -> None:
        super().enter()
        self.success.say("")  # the file may no longer be what the project holds
        self.failure.say("")
        self.revising.clear()
        self._checks.drop()
        self._serious, self._is_checked = None, False
        self._refresh()
        self.export.setFocus()

    def leave(self) -> None:
        super().leave()
        self._timer.stop()
        self._checks.drop()

    def close_down(self) -> None:
        self._checks.close()

    def flush(self) -> bool:
        """Leaving in the instant before the progress dialog shows is cancelling."""
        if self._waiting:
            self._waiting.reject()
        self.revising.cancel()
        return True

    def _show_revising(self) -> None:
        self._page.ensureWidgetVisible(self.revising)

    def _show_outcome(self) -> None:
        """Flags and notices may have pushed it out of view. Its height has yet to be laid out."""
        QTimer.singleShot(_LAYOUT_MS, self, lambda: self._page.ensureWidgetVisible(self._form))

    def _outdate(self) -> None:
        self._is_checked = False
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self.is_active and not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> Readiness:
        ready = delivery.readiness(self.job)
        self.summary.describe(ready, self._engine_work(ready), self._serious)
        if not (self._is_checked or self._checks.is_busy):
            self._is_checked = True
            self._checks.check(checker(self.job).serious, self._count_serious)
        return ready

    def _count_serious(self, numbers: list[int]) -> None:
        self._serious = numbers
        self._refresh()

    def _engine_work(self, ready: Readiness) -> str:
        is_working = self.live.background.state in (State.LOADING, State.DRAFTING)
        if not ready.outdated:
            return (
                self.tr("The engine is still drafting.")
                if is_working and ready.untranslated
                else ""
            )
        if is_working:
            one, many = (
                self.tr("{} draft is still being redone."),
                self.tr("{} drafts are still being redone."),
            )
        else:
            one = self.tr(
                "{} draft is older than your answers or settings, and no engine is running."
            )
            many = self.tr(
                "{} drafts are older than your answers or settings, and no engine is running."
            )
        return counted(len(ready.outdated), one, many)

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
        if self._serious is not None and self._is_checked and not self._checks.is_busy:
            self._warn(path, self._serious)
            return
        self._checks.drop()
        self._is_checked = False
        work = partial(until_cancelled, checker(self.job).serious)
        self._wait(self.tr("Checking the translation"), path, work, partial(self._warn, path))

    def _warn(self, path: Path, serious: list[int]) -> None:
        self._serious, self._is_checked = serious, True
        if warnings := self._warnings(self._refresh()):
            proceed = (self.tr("Deliver anyway"), partial(self._check_name, path))
            Message(self, self.tr("Before the file leaves"), "\n\n".join(warnings), proceed).open()
        else:
            self._check_name(path)

    def _warnings(self, ready: Readiness) -> list[str]:
        tr = self.tr
        counts = (
            (
                self._serious,
                tr("{} segment has a serious finding. The Review step lists it."),
                tr("{} segments have serious findings. The Review step lists them."),
            ),
            (
                ready.unconfirmed,
                tr("{} segment is not confirmed, and will be delivered as it stands."),
                tr("{} segments are not confirmed, and will be delivered as they stand."),
            ),
            (
                ready.untranslated,
                tr("{} segment is untranslated, and will stay in the source language."),
                tr("{} segments are untranslated, and will stay in the source language."),
            ),
        )
        warnings = [counted(len(numbers), one, many) for numbers, one, many in counts if numbers]
        warnings += filter(None, [self._engine_work(ready)])
        told = [notice.message for notice in ready.disclosures]
        if len(told) > _MOST_TOLD:
            more = tr("The page lists {} more notices of comments, tracked changes or hidden text.")
            told[_MOST_TOLD - 1 :] = [more.format(len(told) - _MOST_TOLD + 1)]
        return warnings + told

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

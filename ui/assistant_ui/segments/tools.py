"""What the commands on segments do."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from assistant.model.edit import Edit
from assistant.model.errors import ForewordError
from assistant.model.segment import Status
from assistant.workflow.reshaping import Reshaper
from assistant.workflow.versions import milestones
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.bar import FilterBar
from assistant_ui.segments.history import HistoryDialog
from assistant_ui.segments.prompts import CommentDialog, GoToDialog
from assistant_ui.segments.replacing import ReplaceDialog
from assistant_ui.translate.grid import Grid
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted, figure


class SegmentTools(QObject):
    def __init__(self, page: QWidget, live: LiveJob, commands: Commands, grid: Grid) -> None:
        super().__init__(page)
        self._page, self._live, self._job, self._grid = page, live, live.job, grid
        self._reshaper = Reshaper(live.job)
        self.bar = FilterBar(live, grid)
        self.bar.locking.connect(lambda locked: self._lock(self.bar.shown, locked))
        grid.editor.installEventFilter(self)
        acts: Handlers = {
            commands.split: self._split,
            commands.merge: self._merge,
            commands.lock: self._toggle_lock,
            commands.comment: self._comment,
            commands.history: self._history,
            commands.exempt: self._exempt,
            commands.find: self._find,
            commands.replace: self._replace,
            commands.filter: self._filter,
            commands.go_to_segment: self._go_to,
        }
        self.handlers: Handlers = {action: self._stored(act) for action, act in acts.items()}

    def tell_propagation(self, number: int) -> None:
        """After a confirmation: how its repetitions stand."""
        segment, twins = self._job.segment(number), self._job.repetitions(number)
        if not twins or segment.is_exempt or segment.status is not Status.CONFIRMED:
            return
        alike = sum(
            twin.target == segment.target and twin.status is Status.CONFIRMED
            for twin in map(self._job.segment, twins)
        )
        tally = self.tr("Repetitions of segment {} with this translation: {} of {}.")
        self._live.told.emit(tally.format(number, figure(alike), figure(len(twins))))

    def close(self) -> None:
        self.bar.close_down()
        self._grid.flags.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() is QEvent.Type.KeyPress and self.bar.isVisible():
            self.bar.dismiss()
            return True
        return False

    @property
    def _number(self) -> int:
        assert self._grid.number
        return self._grid.number

    def _stored(self, act: Callable[[], object]) -> Callable[[], object]:
        return lambda: self._grid.flush() and act()

    def _split(self) -> None:
        """At the source's cursor, and the translation at its own."""
        cells, number = (self._grid.source, self._grid.editor), self._number
        offsets = [cell.selected_span().start for cell in cells]
        self._reshape(lambda: self._reshaper.split(number, *offsets))

    def _merge(self) -> None:
        number = self._number
        self._reshape(lambda: self._reshaper.merge(number))

    def _reshape(self, plan: Callable[[], Edit]) -> None:
        def record(edit: Edit) -> None:
            is_current = self._grid.flush() and len(self._job.edits) == edits
            if is_current and self._live.do(lambda: self._job.record(edit)):
                self._grid.editor.setFocus()

        def refuse(error: ForewordError) -> None:
            self._live.told.emit(said(error))

        edits, name = len(self._job.edits), self._job.file_of(self._number).name
        if self._reshaper.has_read(self._number):
            try:
                record(plan())
            except ForewordError as error:
                refuse(error)
        else:
            Waiting(
                self._page, self.tr("Reading the document"), name, lambda _: plan(), record, refuse
            )

    def _toggle_lock(self) -> None:
        self._lock([self._number], not self._job.segment(self._number).locked)

    def _lock(self, numbers: Sequence[int], locked: bool) -> None:
        """The locks that came with a file are its sender's, so the user is asked about those."""

        def apply(numbers: Sequence[int]) -> None:
            if self._grid.flush() and self._live.do(lambda: job.lock(numbers, locked=locked)):
                one, many = self.tr("{} segment is unlocked."), self.tr("{} segments are unlocked.")
                if locked:
                    one, many = self.tr("{} segment is locked."), self.tr("{} segments are locked.")
                self._live.told.emit(counted(len(numbers), one, many))

        job = self._job
        due = [number for number in numbers if job.segment(number).locked != locked]
        own = [number for number in due if locked or not job.is_locked_by_file(number)]
        if len(own) == len(due):
            apply(due)
            return
        one = self.tr("{} segment was locked in its file. Its sender may expect it unchanged.")
        many = self.tr(
            "{} segments were locked in their files. Their sender may expect them unchanged."
        )
        choices = [(self.tr("Unlock anyway"), lambda: apply(due))]
        choices += [(self.tr("Unlock only the others"), lambda: apply(own))] * bool(own)
        text = counted(len(due) - len(own), one, many)
        Message(self._page, self.tr("Unlock?"), text, *choices, is_risky=True).open()

    def _comment(self) -> None:
        CommentDialog(self._page, self._live, self._number).open_beside(self._grid.editor)

    def _history(self) -> None:
        if milestones(self._job, self._number):
            HistoryDialog(self._page, self._live, self._number).open()
        else:
            self._live.told.emit(self.tr("Segment {} has no history yet.").format(self._number))

    def _exempt(self) -> None:
        job, number = self._job, self._number
        if not (job.is_repeated(number) or job.segment(number).is_exempt):
            self._live.told.emit(self.tr("Segment {} is not repeated.").format(number))
        elif self._live.do(lambda: job.exempt(number)):
            apart = self.tr("Segment {} is an exception: it is translated on its own.")
            back = self.tr("Segment {} is translated with its repetitions again.")
            self._live.told.emit((apart if job.segment(number).is_exempt else back).format(number))

    def _selected(self) -> str:
        cell = self._grid.source if self._grid.source.hasFocus() else self._grid.editor
        return cell.selected_span().of(cell.text().plain).strip() * cell.hasFocus()

    def _find(self) -> None:
        field = self.bar.field
        if words := self._selected():
            field.fill(replace(field.search, text=words, is_regex=False))
        self._open_bar(field)
        field.selectAll()

    def _filter(self) -> None:
        self._open_bar(self.bar.lists.stage)

    def _open_bar(self, control: QWidget) -> None:
        self.bar.show()
        self.bar.apply()
        control.setFocus()

    def _replace(self) -> None:
        search = self.bar.field.search
        if words := self._selected():
            search = replace(search, text=words, is_regex=False)
        ReplaceDialog(self._page, self._live, self.bar.shown, search).open()

    def _go_to(self) -> None:
        def go(number: int) -> None:
            if self._grid.go_to(number):
                self._grid.show_what_follows()

        GoToDialog(self._page, len(self._job.segments), go).open()

"""The project in two languages: out to a reviser or another tool, and back."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from assistant.model.errors import ForewordError
from assistant.model.revision import Revision
from assistant.workflow.revision import sending
from assistant.workflow.revision.sending import Form
from assistant_ui.commands import Commands, Handlers
from assistant_ui.deliver.outputs import Output
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note, SegmentLinks
from assistant_ui.widgets.parts import STRETCH, button, caption, column, key_of, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted


class Revising(QFrame):
    """Its commands work from any step, and bring it into view."""

    wanted = Signal()
    spoke = Signal()

    def __init__(
        self,
        live: LiveJob,
        commands: Commands,
        folder: Callable[[], Path],
        jump: Callable[[int], object],
    ) -> None:
        super().__init__()
        self._live, self._job, self._folder, self._undo = live, live.job, folder, commands.undo
        self._waiting: Waiting[Any] | None = None
        self.handlers: Handlers = {
            commands.send_table: partial(self._send, Form.TABLE),
            commands.send_xliff: partial(self._send, Form.XLIFF),
            commands.send_tmx: partial(self._send, Form.TMX),
            commands.take_back: self._browse,
        }
        buttons = [button(action.iconText(), action.trigger) for action in self.handlers]
        for made, action in zip(buttons, self.handlers, strict=True):
            made.setToolTip(
                action.toolTip() if action.shortcuts() else action.text().replace("&", "")
            )
        buttons[-1].setText(self.tr("Take back a revised file…"))
        if self._job.heading.is_folder:
            buttons.append(button(self.tr("A revised folder…"), self._browse_folder))
        self.failure = Note("bad")
        self.success = Output(self.failure)
        self.links = SegmentLinks(jump)
        self.result = Note("good")
        self._to_check = Note("caution", "", self.links, glyph="flag")
        self._notes = self.failure, self.success, self.result, self._to_check
        self.setProperty("kind", "card")
        heading = caption(self.tr("Source and translation, for a reviser or another tool"))
        offers = row(*buttons[:3], STRETCH, *buttons[3:])
        self.setLayout(column(heading, offers, *self._notes, margins=16))

    def clear(self) -> None:
        for note in self._notes:
            note.say("")

    def cancel(self) -> None:
        if self._waiting:
            self._waiting.reject()

    def awaits(self, dropped: Sequence[Path]) -> bool:
        return len(dropped) == 1 and sending.is_named_as_sent(self._job, dropped[0])

    def take_back(self, path: Path) -> None:
        from assistant.workflow.revision.returning import compare

        if self._begin():
            heading = self.tr("Comparing the revised file")
            self._run(heading, path, lambda _: compare(self._job, path), self._present)

    def _begin(self) -> bool:
        """It stays out of view if the last typing cannot be stored."""
        self.wanted.emit()
        self.clear()
        return self.isVisible() and not self._waiting

    def _run(
        self, heading: str, path: Path, work: Callable[[Any], object], done: Callable[[Any], object]
    ) -> None:
        self._waiting = Waiting(self, heading, path.name, work, done, self._fail)
        self._waiting.finished.connect(self._forget_waiting)

    def _forget_waiting(self) -> None:
        self._waiting = None

    def _fail(self, error: ForewordError | str) -> None:
        self.failure.say(str(error))
        self.spoke.emit()

    def _send(self, form: Form) -> None:
        if self._begin():
            path = self._folder() / sending.name_for(self._job, form)
            self.success.make_way(self, path, self._write)

    def _write(self, path: Path) -> None:
        work = partial(sending.compose, self._job, path)
        self._run(self.tr("Writing the file"), path, lambda _: work(), self._store)

    def _store(self, outgoing: sending.Outgoing) -> None:
        """On this thread, like every write to the project."""
        if self._live.do(lambda: sending.dispatch(self._job, outgoing), self._fail):
            one = self.tr("Wrote “{1}”, with {0} segment.")
            many = self.tr("Wrote “{1}”, with {0} segments.")
            text = counted(outgoing.segments, one, many, outgoing.path.name)
            self.success.tell_of(outgoing.path, text)
            self.spoke.emit()

    def _browse(self) -> None:
        from assistant.workflow.revision.returning import RETURNABLE

        patterns = " ".join(f"*{ending}" for ending in RETURNABLE)
        kinds = self.tr("Translations, Word tables and XLIFF ({});;All files (*)").format(patterns)
        heading = self.tr("Take back a revised file")
        choose_path(self, heading, self.take_back, start=self._folder(), kinds=kinds)

    def _browse_folder(self) -> None:
        heading = self.tr("Take back a revised folder")
        choose_path(self, heading, self.take_back, start=self._folder())

    def _present(self, revision: Revision) -> None:
        from assistant_ui.deliver.revision_dialog import RevisionDialog

        if not (revision.amendments or revision.warnings):
            self.result.say(
                self.tr("“{}” has no change that the project lacks.").format(revision.name)
            )
            self.spoke.emit()
            return
        dialog = RevisionDialog(self, revision, self._job.languages)
        if revision.amendments:
            dialog.accepted.connect(lambda: self._apply(revision, dialog.table.taken))
        dialog.open()

    def _apply(self, revision: Revision, taken: Collection[int]) -> None:
        from assistant.workflow.revision.merging import apply

        before = len(self._job.edits)
        if not self._live.do(lambda: apply(self._job, revision, taken), self._fail):
            return
        if len(self._job.edits) == before:
            self.result.say(self.tr("Nothing was taken, and the project is as it was."))
        else:
            one = self.tr("Took {} change from “{}”. {} undoes it.")
            many = self.tr("Took {} changes from “{}”. {} undoes them all.")
            count = len(self._job.edits[-1].translations)
            self.result.say(counted(count, one, many, revision.name, key_of(self._undo)))
        numbers = [a.segment.number for a in revision.amendments if a.needs_a_look]
        one = self.tr("{} segment has a comment or a second version, or needs checking.")
        many = self.tr("{} segments have comments or second versions, or need checking.")
        self.links.list(numbers)
        self._to_check.say(counted(len(numbers), one, many) if numbers else "")
        self.spoke.emit()

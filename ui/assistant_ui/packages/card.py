"""The Deliver step's card for packages: sending and importing, or else returning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from assistant.model.errors import ForewordError
from assistant.model.package import RETURN, Return
from assistant_ui.commands import Commands, Handlers
from assistant_ui.deliver.outputs import Output
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note, SegmentLinks
from assistant_ui.widgets.parts import STRETCH, button, caption, column, key_of, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted

if TYPE_CHECKING:
    from assistant.workflow.packages.importing import Intake
    from assistant_ui.packages.intake import IntakeDialog


class PackageCard(QFrame):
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
        heading, kind = self.tr("For someone who works offline"), ""
        self.handlers: Handlers = {
            commands.make_package: self._make,
            commands.import_return: self._browse,
        }
        if self._job.assignment:
            heading, kind = self.tr("Your work, for whoever sent the package"), "primary"
            self.handlers = {commands.write_return: self._return}
        self.buttons = [button(a.text().replace("&", ""), a.trigger, kind) for a in self.handlers]
        self.failure, self.result = Note("bad"), Note("good")
        self.success = Output(self.failure)
        self.links = SegmentLinks(jump)
        self._to_check = Note("caution", "", self.links, glyph="flag")
        self._notes = self.failure, self.success, self.result, self._to_check
        self.setProperty("kind", "card")
        offers = row(*self.buttons, STRETCH)
        self.setLayout(column(caption(heading), offers, *self._notes, margins=16))

    def clear(self) -> None:
        for note in self._notes:
            note.say("")

    def take(self, returned: Return, name: str) -> None:
        from assistant.workflow.packages.importing import compare

        # If another window has the project, that is said before the changes are looked through.
        if self._begin() and self._live.do(self._job.claim, self._fail):
            heading, work = self.tr("Comparing the return"), partial(compare, self._job, returned)
            Waiting(self, heading, name, lambda _: work(name), self._present, self._fail)

    def _begin(self) -> bool:
        """It stays out of view if the last typing cannot be stored."""
        self.wanted.emit()
        self.clear()
        return self.isVisible()

    def _fail(self, error: ForewordError | str) -> None:
        self.failure.say(str(error))
        self.spoke.emit()

    def _make(self) -> None:
        from assistant_ui.packages.sending import Sending

        if self._begin() and self._job.path:
            Sending(self, [self._job.path.resolve()]).ask()

    def _browse(self) -> None:
        from assistant.workflow.packages.importing import read
        from assistant_ui.packages.passphrase import Unlocking

        def unlock(path: Path) -> None:
            Unlocking(self, path, read, lambda returned: self.take(returned, path.name)).start()

        if self._begin():
            heading = self.tr("Import a return package")
            kinds = self.tr("Return packages (*{})").format(RETURN)
            choose_path(self, heading, unlock, start=self._folder(), kinds=kinds)

    def _present(self, intake: "Intake") -> None:
        from assistant.workflow.term_adding import writable_termbases
        from assistant_ui.packages.intake import IntakeDialog

        dialog = IntakeDialog(self, intake, writable_termbases(self._job))
        if not intake.is_empty:
            dialog.accepted.connect(lambda: self._apply(intake, dialog))
        dialog.open()

    def _apply(self, intake: "Intake", dialog: "IntakeDialog") -> None:
        from assistant.workflow.packages import importing

        job, before, tr = self._job, len(self._job.edits), self.tr
        choices = dialog.table.taken, dialog.answers.ticked(intake.answers)
        if not self._live.do(lambda: importing.apply(job, intake, *choices), self._fail):
            return
        said = []
        if len(job.edits) > before:
            one = tr("Took {} translation from “{}”. {} undoes the import.")
            many = tr("Took {} translations from “{}”. {} undoes the import.")
            count = len(job.edits[-1].translations)
            said.append(counted(count, one, many, intake.revision.name, key_of(self._undo)))
        termbase, terms = dialog.termbase.currentData(), dialog.terms.ticked(intake.terms)
        accept = partial(importing.accept_terms, job, terms, termbase)
        if termbase and terms and self._live.do(accept, self._fail):
            one, many = tr("Added {} term to “{}”."), tr("Added {} terms to “{}”.")
            said.append(counted(len(terms), one, many, termbase))
        self.result.say(" ".join(said) or tr("Nothing was taken, and the project is as it was."))
        numbers = [a.segment.number for a in intake.revision.amendments if a.needs_a_look]
        one = tr("{} segment has a comment or a second version, or needs checking.")
        many = tr("{} segments have comments or second versions, or need checking.")
        self.links.list(numbers)
        self._to_check.say(counted(len(numbers), one, many) if numbers else "")
        self.spoke.emit()

    def _return(self) -> None:
        from assistant.workflow.packages import returning
        from assistant_ui.packages.returning import ReturnDialog

        def go_on() -> None:
            write = partial(self._write, replace(returned, message=dialog.message.text().strip()))
            self.success.make_way(self, self._folder() / returning.name_for(job), write)

        if self._begin():
            returned = returning.compose(job := self._job)
            left = len(returning.unfinished(job))
            dialog = ReturnDialog(self, returned, left, returning.is_sealed(job))
            dialog.accepted.connect(go_on)
            dialog.open()

    def _write(self, returned: Return, path: Path) -> None:
        from assistant.workflow.packages.returning import dispatch

        if self._live.do(lambda: dispatch(self._job, returned, path), self._fail):
            text = self.tr("Wrote “{}”. That is the one file to send back.")
            self.success.tell_of(path, text.format(path.name), can_open=False)
            self.spoke.emit()

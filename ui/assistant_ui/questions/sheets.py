"""Sending the questions to a colleague or the author, and reading the sheet that comes back."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QWidget

from assistant.model.errors import ForewordError
from assistant.model.question import Question
from assistant.workflow import several_targets, sheets
from assistant.workflow.delivery import beside_project
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.review_dialog import ReviewDialog
from assistant_ui.widgets.dialogs import Dialog, Message, choose_path
from assistant_ui.widgets.parts import STRETCH, Part, button, caption, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted, language_name


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, live: LiveJob, count: int) -> None:
        super().__init__(parent, parent.tr("Send the questions as a sheet"))
        tr = self.tr
        holds = counted(count, tr("It holds {} question."), tr("It holds {} questions."))
        use = tr("A colleague fills in answers, and an author can write comments instead.")
        parts: list[Part] = [label(f"{holds} {use}", wrap=True)]
        if not live.background.is_planned:
            parts.append(label(tr("More may be found: the document is still being read."), "muted"))
        if live.job.sharing.confidential:
            warning = tr("This project is confidential, and the sheet quotes its sentences.")
            parts.append(label(warning, "bad", wrap=True))
        further = several_targets.further_languages(live.job)
        self.boxes = {language: QCheckBox(language_name(language)) for language in further}
        if self.boxes:
            shared = tr("Each gets a column, and the difficulties that they share come first.")
            parts += [
                caption(tr("Also for translators into")),
                row(*self.boxes.values(), STRETCH, gap=20),
            ]
            parts.append(label(shared, "muted", wrap=True))
        write = self.add_accept(tr("Write the sheet"))
        self.add_cancel()
        self.lay_out(*parts)
        write.setFocus()

    @property
    def languages(self) -> list[str]:
        return [language for language, box in self.boxes.items() if box.isChecked()]


class Sheets(QWidget):
    taken = Signal()

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._live, self._job = live, live.job
        self.handlers: Handlers = {commands.send_sheet: self._send, commands.read_sheet: self._read}
        send, read = (button(a.iconText(), a.trigger, "link") for a in self.handlers)
        for link in (send, read):
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in the answer
        self.setLayout(row(send, STRETCH, read))

    def _send(self) -> None:
        if not (asked := sheets.worth_sending(self._live.background.questions, self._job.skipped)):
            self._live.told.emit(self.tr("There are no questions to send."))
            return
        dialog = SendDialog(self, self._live, len(asked))
        dialog.accepted.connect(lambda: self._live.do(lambda: self._write(asked, dialog.languages)))
        dialog.open()

    def _write(self, asked: list[Question], languages: list[str]) -> None:
        def work(is_cancelled: Callable[[], bool]) -> None:
            lists = own | several_targets.ask_aside(original, languages, is_cancelled)
            if not is_cancelled():
                sheets.write_sheet(path, lists, original.segments)

        job, path = self._job, beside_project(self._job, "questions.xlsx")
        own = {job.languages.target: asked}
        original = several_targets.Original.of(job)
        heading = self.tr("Writing the sheet")
        Waiting(self, heading, path.name, work, lambda _: self._report(path), self._fail)

    def _report(self, path: Path) -> None:
        text = self.tr("“{}” is in {}. When it comes back, choose Read a sheet.")
        folder = QUrl.fromLocalFile(path.parent)
        show = self.tr("Show the folder"), lambda: QDesktopServices.openUrl(folder)
        heading = self.tr("The sheet is ready to send")
        message = Message(self, heading, text.format(path.name, path.parent))
        message.add_aside(*show)
        message.open()

    def _read(self) -> None:
        def load(path: Path) -> None:
            def work(_: object) -> sheets.Reply:
                return sheets.read_sheet(self._job, path)

            Waiting(self, self.tr("Reading the sheet"), path.name, work, self._review, self._fail)

        kinds = self.tr("Sheets ({})").format("*.xlsx *.csv *.tsv *.txt")
        start = self._job.path.parent if self._job.path else None
        choose_path(self, self.tr("Read a sheet"), load, start=start, kinds=kinds)

    def _review(self, reply: sheets.Reply) -> None:
        dialog = ReviewDialog(self, self._live, reply)
        dialog.accepted.connect(self.taken)
        dialog.open()

    def _fail(self, error: ForewordError) -> None:
        Message(self, self.tr("Nothing has changed"), str(error)).open()

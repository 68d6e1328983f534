"""Takes a file to an open job: reads it, has its languages confirmed, makes its project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant_ui.widgets.dialogs import Message, choose_path
from assistant_ui.widgets.waiting import Waiting

if TYPE_CHECKING:
    from assistant.workflow.job import Job
    from assistant.workflow.opening import Preview

# The workflow is imported where it is used, so that the window is there before it has loaded.


class Opener(QObject):
    opened = Signal(object, bool)  # the job, and whether it came from a document

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: QDialog | None = None
        self._folder: Path | None = None

    def browse(self) -> None:
        from assistant.workflow.opening import OPENABLE

        patterns = " ".join(f"*{ending}" for ending in OPENABLE)
        kinds = self.tr("Documents and projects ({});;All files (*)").format(patterns)
        choose_path(self._window, self.tr("Open"), self.open, start=self._folder, kinds=kinds)

    def open(self, path: Path) -> None:
        from assistant.workflow import opening

        self._folder = path.parent
        if opening.is_project(path):
            self._make(path.name, partial(opening.open_project, path), is_from_document=False)
        else:
            heading, work = self.tr("Reading the document"), lambda _: opening.preview(path)
            self._follow(Waiting(self._window, heading, path.name, work, self._confirm, self._fail))

    def open_sample(self) -> None:
        from assistant.workflow import opening

        self._make(self.tr("The sample"), opening.open_sample)

    def cancel(self) -> None:
        if self._dialog:
            self._dialog.reject()

    def _confirm(
        self, preview: "Preview", languages: LanguagePair | None = None, problem: str = ""
    ) -> None:
        from assistant.workflow import opening
        from assistant_ui.welcome.languages import LanguagesDialog

        try:
            dialog = LanguagesDialog(self._window, preview, languages, problem)
        except ForewordError as error:
            self._fail(error)
            return

        def start() -> None:
            chosen = dialog.languages()
            assert chosen
            work = partial(opening.start_as, preview, chosen, lines=dialog.lines.isChecked())
            self._make(preview.name, work, lambda e: self._confirm(preview, chosen, str(e)))

        self._follow(dialog)
        dialog.finished.connect(lambda accepted: start() if accepted else None)
        dialog.open()

    def _make(
        self,
        name: str,
        work: Callable[[], "Job"],
        failed: Callable[[ForewordError], object] | None = None,
        *,
        is_from_document: bool = True,
    ) -> None:
        waiting: Waiting[Job] = Waiting(
            self._window,
            self.tr("Opening the project"),
            name,
            lambda _: work(),
            lambda job: self.opened.emit(job, is_from_document),
            failed or self._fail,
            discard=lambda job: job.close(),
        )
        self._follow(waiting)

    def _follow(self, dialog: QDialog) -> None:
        """One file is being opened at a time: the last one asked for."""
        self.cancel()
        self._dialog = dialog
        dialog.finished.connect(self._forget)

    def _forget(self) -> None:
        self._dialog = None

    def _fail(self, error: ForewordError) -> None:
        Message(self._window, self.tr("The file cannot be opened"), str(error)).open()

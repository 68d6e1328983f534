"""Takes files to an open job: reads them, has their languages confirmed, makes the project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from assistant.model.document import Chosen, LanguagePair
from assistant.model.errors import ForewordError
from assistant.model.package import PACKAGE, RETURN
from assistant_ui.widgets.dialogs import Message, choose_path, dress
from assistant_ui.widgets.waiting import Waiting

if TYPE_CHECKING:
    from assistant.workflow.job import Job
    from assistant.workflow.opening import Preview

# The workflow is imported where it is used, so that the window is there before it has loaded.


class Opener(QObject):
    sample_opened = Signal()
    opened = Signal(object, bool)  # the job, and whether it came from a document
    returned = Signal(object, Path)  # a return package, and its file

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: QDialog | None = None
        self._folder: Path | None = None

    def browse(self) -> None:
        from assistant.workflow.opening import OPENABLE

        patterns = " ".join(f"*{ending}" for ending in (*OPENABLE, PACKAGE, RETURN))
        kinds = self.tr("Documents and projects ({});;All files (*)").format(patterns)
        dialog = QFileDialog(self._window, self.tr("Open"), str(self._folder or ""), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(dialog.FileMode.ExistingFiles)
        dialog.setOption(dialog.Option.HideNameFilterDetails)
        dress(dialog)
        dialog.accepted.connect(lambda: self.open(list(map(Path, dialog.selectedFiles()))))
        dialog.open()

    def browse_folder(self) -> None:
        choose_path(self._window, self.tr("Open a folder"), self.open, start=self._folder)

    def open(self, chosen: Chosen) -> None:
        from assistant.workflow import opening, reading

        path, *_ = reading.as_paths(chosen)
        self._folder = path.parent
        if opening.is_project(chosen):
            self.open_project(path)
        elif reading.is_one_file(chosen) and path.suffix.lower() in (PACKAGE, RETURN):
            self._open_package(path)
        else:
            one, many = self.tr("Reading the document"), self.tr("Reading the documents")
            heading, work = (
                one if reading.is_one_file(chosen) else many,
                partial(opening.preview, chosen),
            )
            self._follow(Waiting(self._window, heading, path.name, work, self._confirm, self._fail))

    def open_project(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        from assistant.workflow import opening

        work = partial(opening.open_project, path)
        self._make(path.name, work, is_from_document=False, then=then)

    def _open_package(self, path: Path) -> None:
        from assistant.workflow.packages import importing, unpacking
        from assistant_ui.packages.passphrase import Unlocking

        unlocking: Unlocking[Any]
        if unpacking.is_return(path):
            read = importing.read
            unlocking = Unlocking(self._window, path, read, lambda it: self.returned.emit(it, path))
        else:
            work, hand_over = unpacking.open_package, lambda job: self.opened.emit(job, True)
            unlocking = Unlocking(self._window, path, work, hand_over, lambda job: job.close())
        unlocking.asked.connect(self._follow)
        unlocking.start()

    def open_sample(self) -> None:
        from assistant.workflow import opening

        self._make(self.tr("The sample"), opening.open_sample, then=self.sample_opened.emit)

    def cancel(self) -> None:
        if self._dialog:
            self._dialog.reject()

    def _confirm(
        self,
        preview: "Preview",
        languages: LanguagePair | None = None,
        problem: str = "",
        is_secret: bool = False,
    ) -> None:
        from assistant_ui.welcome.languages import LanguagesDialog

        try:
            dialog = LanguagesDialog(self._window, preview, languages, problem)
        except ForewordError as error:
            self._fail(error)
            return

        def start() -> None:
            chosen, secret = dialog.languages(), dialog.confidential.isChecked()
            assert chosen
            work = partial(_start, preview, chosen, dialog.lines.isChecked(), secret)
            self._make(preview.name, work, lambda e: self._confirm(preview, chosen, str(e), secret))

        dialog.confidential.setChecked(is_secret)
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
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def hand_over(job: "Job") -> None:
            self.opened.emit(job, is_from_document)
            then()

        waiting: Waiting[Job] = Waiting(
            self._window,
            self.tr("Opening the project"),
            name,
            lambda _: work(),
            hand_over,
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


def _start(preview: "Preview", languages: LanguagePair, lines: bool, is_secret: bool) -> "Job":
    from assistant.workflow import opening

    job = opening.start_as(preview, languages, lines=lines)
    if is_secret:
        from assistant.workflow.recall import make_confidential

        make_confidential(job)
    return job

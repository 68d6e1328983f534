"""Reads the lists and tables of a project's files, one at a time, in another process."""

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.model.document import File
from assistant.workflow import preview
from assistant.workflow.errands import Errand
from assistant.workflow.job import Job
from assistant.workflow.worker import Done

_POLL_MS = 50


class ShapeReader(QObject):
    read = Signal()

    def __init__(self, parent: QObject, job: Job) -> None:
        super().__init__(parent)
        self.shapes: dict[str, preview.Shapes] = {}  # by file name
        self._job = job
        self._errand: tuple[str, Errand] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def want(self, file: File) -> None:
        """While another is being read it does nothing: ask again after `read`."""
        if not self._errand and file.name not in self.shapes and preview.has_shapes(file):
            document = self._job.project.document(self._job.files.index(file))
            self._errand = file.name, Errand.calling(preview.read_shapes, document)
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._errand:
            self._errand[1].stop()
        self._errand = None

    def _poll(self) -> None:
        assert self._errand
        name, errand = self._errand
        if report := errand.poll():
            # Without them the text is still all there, in plain paragraphs.
            self.shapes[name] = report.result if isinstance(report, Done) else ()
            self.stop()
            self.read.emit()

"""Where each file of a project begins in the grid, and a way to go there."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox

from assistant.model.document import File
from assistant.model.segment import Status
from assistant.workflow.job import Job
from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.theme.icons import paint_icon
from assistant_ui.translate.rows import Rows
from assistant_ui.widgets.entries import write
from assistant_ui.wording import figure


class FileBands:
    """A band with the file's name takes the top of its first row."""

    def __init__(self, job: Job, rows: Rows) -> None:
        self._job, self._rows = job, rows

    def height(self, number: int) -> int:
        return QFontMetrics(small_font()).height() + 12 if self._is_first(number) else 0

    def below(self, number: int, cell: QRect) -> QRect:
        return cell.adjusted(0, self.height(number), 0, 0)

    def paint(self, painter: QPainter, number: int, cell: QRect, width: int) -> None:
        """This cell's part of it."""
        if self._is_first(number):
            band = QRect(0, cell.top(), width, self.height(number))
            painter.save()
            painter.setClipRect(cell)
            painter.fillRect(band, colour("rail"))
            painter.fillRect(0, band.bottom(), width, 1, colour("line"))
            paint_icon(painter, QRect(10, band.center().y() - 7, 16, 16), "document", "muted")
            name, face = self._job.file_of(number).name, small_font(strong=True)
            write(painter, band.adjusted(32, 0, -10, 0), name, face, "text")
            painter.restore()

    def _is_first(self, number: int) -> bool:
        """Of those shown in its file."""
        if not self._job.heading.is_folder:
            return False
        start = self._job.file_of(number).numbers.start
        return self._rows.index_of(start) == self._rows.index_of(number)


class FilePicker(QComboBox):
    chosen = Signal(int)  # the first segment of a file

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._indexes = {file.name: index for index, file in enumerate(self._files)}
        self.setAccessibleName(self.tr("File"))
        self.setMaxVisibleItems(16)
        self.setMinimumContentsLength(14)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.addItems([file.name for file in self._files])
        self.activated.connect(lambda index: self.chosen.emit(self._files[index].numbers.start))
        if len(self._files) < 2:
            self.hide()

    @property
    def _files(self) -> list[File]:
        return [file for file in self._job.files if file.numbers]

    def follow(self, number: int) -> None:
        self.setCurrentIndex(self._indexes[self._job.file_of(number).name])

    def showPopup(self) -> None:
        """While it is open, it says how far each file has got."""
        for index, file in enumerate(self._files):
            done = sum(self._job.segment(n).status is Status.CONFIRMED for n in file.numbers)
            tally = self.tr("{} of {}").format(figure(done), figure(len(file.numbers)))
            self.setItemText(index, f"{file.name}   ·   {tally}")
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        for index, file in enumerate(self._files):
            self.setItemText(index, file.name)

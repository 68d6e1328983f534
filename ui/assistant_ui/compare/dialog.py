"""A comparison in a window of its own, and choosing two files for one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from assistant.model.comparison import Comparison
from assistant.workflow.comparing import comparing
from assistant.workflow.opening import OPENABLE
from assistant_ui.compare.view import ComparisonView
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.dialogs import Dialog, choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import Line, button, column, label
from assistant_ui.widgets.waiting import Waiting

_AROUND = 40  # of the window that stays in sight


def open_compare(parent: QWidget) -> None:
    PairDialog(parent.window()).open()


def document_kinds() -> str:
    kinds = QCoreApplication.translate("Comparison", "Documents ({});;All files (*)")
    return kinds.format(" ".join(f"*{ending}" for ending in OPENABLE))


class ComparisonDialog(QDialog):
    def __init__(self, parent: QWidget, heading: str, comparison: Comparison, folder: Path) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Foreword")
        self.setAccessibleName(heading)
        self.setSizeGripEnabled(True)
        self.view = ComparisonView(comparison, folder)
        self.advice = Note("info")
        self._close = button(self.tr("Close"), self.reject)
        self.view.tools.addWidget(self._close)
        title = Line(heading, face=font(1.25, strong=True))
        self.setLayout(column(title, self.advice, self.view, gap=10, margins=18))
        room = parent.window().size()
        self.resize(room.width() - _AROUND, room.height() - _AROUND)
        self.view.setFocus()

    def offer(self, text: str, then: Callable[[], object]) -> None:
        """The one thing to do with it, which closes the dialog."""
        self._close.setText(self.tr("Cancel"))
        self.view.tools.addWidget(button(text, self.accept, "primary"))
        self.accepted.connect(then)


class PairDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Compare two versions"), 620)
        self._parent, tr = parent, self.tr
        self._paths: dict[int, Path] = {}
        self._names = [Line(tr("None chosen"), "muted") for _ in range(2)]
        self.failure = Note("bad")
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(1, 1)
        sides = (
            (tr("Older version"), tr("Choose the older version")),
            (tr("Newer version"), tr("Choose the newer version")),
        )
        for side, (name, heading) in enumerate(sides):
            file = button(tr("File…"), partial(self._browse, side, heading, document_kinds()))
            folder = button(tr("Folder…"), partial(self._browse, side, heading, ""))
            for place, part in enumerate((label(name), self._names[side], file, folder)):
                part.setAccessibleDescription(heading)
                grid.addWidget(part, side, place)
        self._compare = self.add_accept(tr("Compare"))
        self._compare.setEnabled(False)
        self.add_cancel()
        self.lay_out(grid, self.failure)

    def accept(self) -> None:
        old, new = self._paths[0], self._paths[1]
        self._compare.setEnabled(False)
        waiting = Waiting(
            self,
            self.tr("Comparing the versions"),
            new.name,
            lambda is_cancelled: comparing.compare_files(old, new, is_cancelled=is_cancelled),
            self._show,
            lambda error: self.failure.say(str(error)),
        )
        waiting.finished.connect(lambda _: self._compare.setEnabled(True))

    def _browse(self, side: int, heading: str, kinds: str) -> None:
        start = next((path.parent for path in self._paths.values()), None)
        choose_path(self, heading, partial(self._choose, side), start=start, kinds=kinds)

    def _choose(self, side: int, path: Path) -> None:
        self._paths[side] = path
        self._names[side].setText(path.name)
        self.failure.say("")
        if len(self._paths) == len(self._names):
            self._compare.setEnabled(True)
            self._compare.setFocus()

    def _show(self, comparison: Comparison) -> None:
        super().accept()
        heading = self.tr("Changes in {}").format(comparison.new.name)
        ComparisonDialog(self._parent, heading, comparison, self._paths[1].parent).open()

"""What every file that leaves has in common: a name that may be taken, and being opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from assistant.workflow.delivery import free_path
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button


class Output(Note):
    """Says what was written."""

    def __init__(self, failure: Note) -> None:
        super().__init__("good")
        self._path, self._failure = Path(), failure
        self._open = button(self.tr("Open the file"), lambda: self._reveal(self._path))
        self.add(self._open, button(self.tr("Open its folder"), self._reveal_folder))

    def tell_of(self, path: Path, text: str, *, can_open: bool = True) -> None:
        self._path = path
        self._open.setVisible(can_open and not path.is_dir())
        self.say(text)

    def make_way(self, parent: QWidget, path: Path, write: Callable[[Path], object]) -> None:
        """What is there is replaced only if the user says so."""
        if not path.exists():
            write(path)
            return
        free = free_path(path)
        heading = self.tr("That file is already there")
        text = self.tr("Keep “{}” and deliver as “{}”, or replace it?")
        if path.is_dir():
            heading = self.tr("That folder is already there")
            text = self.tr(
                "Keep “{}” and deliver into “{}”, or replace its files of the same names?"
            )
        Message(
            parent,
            heading,
            text.format(path.name, free.name),
            (self.tr("Keep both"), partial(write, free)),
            (self.tr("Replace"), partial(write, path)),
        ).open()

    def _reveal_folder(self) -> None:
        self._reveal(self._path if self._path.is_dir() else self._path.parent)

    def _reveal(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self._failure.say(self.tr("No program on this computer opens {}.").format(path))

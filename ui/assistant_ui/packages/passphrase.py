"""Reading a file that may turn out to need its passphrase."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.packages.unpacking import Locked
from assistant_ui.widgets.dialogs import Dialog, Message
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import label, titled
from assistant_ui.widgets.waiting import Waiting

_Result = TypeVar("_Result")


class Unlocking(QObject, Generic[_Result]):
    asked = Signal(QDialog)  # each dialog, as it is made

    def __init__(
        self,
        parent: QWidget,
        path: Path,
        work: Callable[[Path, str | None], _Result],
        done: Callable[[_Result], object],
        discard: Callable[[_Result], object] = lambda _: None,
    ) -> None:
        super().__init__(parent)
        self._parent, self._path = parent, path
        self._work, self._done, self._discard = work, done, discard

    def start(self, passphrase: str | None = None) -> None:
        self.asked.emit(
            Waiting(
                self._parent,
                self.tr("Opening the package"),
                self._path.name,
                lambda _: self._work(self._path, passphrase),
                self._done,
                lambda error: self._fail(error, was_given=passphrase is not None),
                self._discard,
            )
        )

    def _fail(self, error: ForewordError, *, was_given: bool) -> None:
        if not isinstance(error, Locked):
            Message(self._parent, self.tr("The package cannot be opened"), str(error)).open()
            return
        dialog = Dialog(self._parent, self.tr("This package is encrypted"))
        field = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        dialog.add_accept(self.tr("Open"))
        dialog.add_cancel()
        dialog.lay_out(
            label(self._path.name, "muted", wrap=True),
            titled(self.tr("Passphrase"), field),
            Note("bad", str(error) * was_given),
        )
        field.setFocus()
        self.asked.emit(dialog)
        dialog.accepted.connect(lambda: self.start(field.text()))
        dialog.open()

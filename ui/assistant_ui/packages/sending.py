"""From the sender's wishes, through a look at all that leaves, to the files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QFileDialog, QProgressBar, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.errands import wait_for
from assistant.workflow.library import all_memories
from assistant.workflow.packages import listing, making
from assistant.workflow.packages.wishes import Wishes
from assistant.workflow.worker import Progress
from assistant_ui.packages.contents import ContentsTree
from assistant_ui.packages.wishes import WishesDialog
from assistant_ui.widgets.dialogs import Dialog, dress
from assistant_ui.widgets.notes import Cautions
from assistant_ui.widgets.parts import label
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted, quoted

_SHOWN_QUESTIONS = 5
_AROUND_TREE = 290  # the dialog's other parts, and the window's edges


class Sending(QObject):
    """Each package is written beside its project."""

    progressed = Signal(object)  # from the thread that waits

    def __init__(self, parent: QWidget, projects: Sequence[Path] = ()) -> None:
        super().__init__(parent)
        self._parent, self._projects = parent, projects
        self._wishes, self._passphrase = Wishes(), ""
        self._bar: QProgressBar | None = None
        self.progressed.connect(self._follow)

    def browse(self) -> None:
        heading, kinds = self.tr("The projects to package"), self.tr("Projects (*.foreword)")
        dialog = QFileDialog(self._parent, heading, "", kinds)
        dialog.setFileMode(dialog.FileMode.ExistingFiles)
        dress(dialog)

        def go_on() -> None:
            self._projects = list(map(Path, dialog.selectedFiles()))
            self.ask()

        dialog.accepted.connect(go_on)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def ask(self, problem: object = "") -> None:
        try:
            confidential = [memory.name for memory in all_memories() if memory.confidential]
        except ForewordError as error:
            confidential, problem = [], error
        dialog = WishesDialog(self._parent, self._name, confidential)
        dialog.refill(self._wishes, self._passphrase, str(problem))
        dialog.accepted.connect(lambda: self._prepare(dialog.chosen(), dialog.passphrase.text()))
        dialog.open()

    @property
    def _name(self) -> str:
        return ", ".join(project.name for project in self._projects)

    def _prepare(self, wishes: Wishes, passphrase: str) -> None:
        self._wishes, self._passphrase = wishes, passphrase
        waiting = Waiting(
            self._parent,
            self.tr("Drafting, and gathering what bears on the job"),
            self._name,
            lambda is_cancelled: wait_for(
                making.start(self._projects, wishes), is_cancelled, self.progressed.emit
            ),
            self._show,
            self.ask,
        )
        self._bar = waiting.bar
        waiting.finished.connect(self._forget_bar)

    def _follow(self, progress: Progress) -> None:
        if self._bar:
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)

    def _forget_bar(self) -> None:
        self._bar = None

    def _show(self, parcels: dict[Path, making.Parcel]) -> None:
        dialog = LeavingDialog(self._parent, parcels, is_sealed=bool(self._passphrase))
        dialog.accepted.connect(partial(self._write, parcels))
        dialog.rejected.connect(self.ask)
        dialog.open()

    def _write(self, parcels: dict[Path, making.Parcel]) -> None:
        Waiting(
            self._parent,
            self.tr("Writing the package"),
            self._name,
            partial(making.write_all, parcels, self._passphrase or None),
            lambda _: self._report(list(parcels)),
            self.ask,
        )

    def _report(self, paths: Sequence[Path]) -> None:
        heading = counted(len(paths), self.tr("Wrote {} package"), self.tr("Wrote {} packages"))
        text = "\n".join(path.name for path in paths)
        if self._passphrase:
            text += "\n\n" + self.tr("Send the passphrase another way. It also opens the return.")
        reveal = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(paths[0].parent))
        message = Dialog(self._parent, heading)
        message.add_aside(self.tr("Open its folder"), reveal)
        message.add_accept(self.tr("Close")).setFocus()
        message.lay_out(label(text, wrap=True))
        message.open()


class LeavingDialog(Dialog):
    def __init__(
        self, parent: QWidget, parcels: dict[Path, making.Parcel], *, is_sealed: bool
    ) -> None:
        room, tr = parent.window().size(), self.tr
        width = min(960, room.width() - 40)
        super().__init__(parent, tr("This is all that leaves"), width)
        packages = [parcel.package for parcel in parcels.values()]
        self.which = QComboBox()
        self.which.setAccessibleName(tr("Package"))
        for path, package in zip(parcels, packages, strict=True):
            one, many = tr("{1}: {0} word to translate"), tr("{1}: {0} words to translate")
            self.which.addItem(counted(listing.words_of(package), one, many, path.name))
        cautions = [notice for package in packages for notice in listing.notices(package)]
        cautions += (problem for parcel in parcels.values() for problem in parcel.problems)
        if shared := list(dict.fromkeys(q for parcel in parcels.values() for q in parcel.shared)):
            one = tr("{} open question recurs in several parts: {}. Answer it first, so all agree.")
            many = tr(
                "{} open questions recur in several parts, such as {}. "
                "Answer them first, so all agree."
            )
            cautions.append(counted(len(shared), one, many, quoted(*shared[:_SHOWN_QUESTIONS])))
        warnings = Cautions(list(dict.fromkeys(cautions)))
        taken = (
            warnings.heightForWidth(width)
            if warnings.hasHeightForWidth()
            else warnings.sizeHint().height()
        )
        free = room.height() - _AROUND_TREE - taken
        self.contents = ContentsTree(max(130, min(300, free)))
        self.which.currentIndexChanged.connect(
            lambda at: self.contents.show_items(listing.of_package(packages[at]))
        )
        self.contents.show_items(listing.of_package(packages[0]))
        terms = (
            tr("Encrypted.") if is_sealed else tr("Not encrypted."),
            tr("The translator may keep the text.")
            if packages[0].assignment.may_keep
            else tr("The text stays out of the translator’s library."),
            tr("Your name, the instructions and the deadline go too."),
        )
        one, many = tr("Write {} package"), tr("Write {} packages")
        self.add_accept(counted(len(packages), one, many))
        self.add_cancel(tr("Back"))
        self.lay_out(
            self.which,
            self.contents,
            label(" ".join(terms), "muted", wrap=True),
            warnings,
        )
        self.contents.setFocus()

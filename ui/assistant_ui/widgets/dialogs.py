"""Dialogs. None runs an event loop of its own: each opens, and calls back."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSize, QStandardPaths, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QPushButton,
    QToolButton,
    QWidget,
)

from assistant_ui.theme.fonts import font
from assistant_ui.theme.icons import icon
from assistant_ui.translation import said
from assistant_ui.widgets.parts import Part, column, label, literal

_RESHAPING = (QEvent.Type.Show, QEvent.Type.LayoutRequest)
_CLEARANCE = 40  # room for a title bar
_PATH_DIALOG = QSize(820, 500)
_PATH_TOOLS = {"toParentButton": "up", "newFolderButton": "new-folder"}


class Dialog(QDialog):
    def __init__(self, parent: QWidget, heading: str, width: int = 480) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Foreword")
        self.setAccessibleName(heading)
        self.setFixedWidth(width)
        self._heading = label(heading, face=font(1.25, strong=True), wrap=True)
        self._buttons = QDialogButtonBox()
        self._buttons.setContentsMargins(0, 6, 0, 0)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: Part) -> None:
        self.setLayout(column(self._heading, *parts, None, self._buttons, gap=12, margins=22))
        self._fit()  # now, because it is centred before it is shown

    def open_beside(self, cell: QWidget) -> None:
        """Under the sentence or over it, so that it can still be read."""
        window, height = cell.window().geometry(), self.heightForWidth(self.width())
        corner = cell.mapToGlobal(QPoint())
        below, above = corner.y() + cell.height() + _CLEARANCE, corner.y() - height - _CLEARANCE
        top = below if below + height < window.bottom() else max(above, window.top())
        self.move(corner.x(), max(top, window.top()))
        self.open()

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() in _RESHAPING:
            self._fit()
        return is_handled

    def _fit(self) -> None:
        """A window does not follow the height of wrapped text by itself."""
        if layout := self.layout():
            self.setFixedHeight(layout.totalHeightForWidth(self.width()))

    def add_accept(self, text: str, *, default: bool = True) -> QPushButton:
        return self._add(text, QDialogButtonBox.ButtonRole.AcceptRole, default)

    def add_cancel(self, text: str = "", *, default: bool = False) -> QPushButton:
        return self._add(text or self.tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole, default)

    def add_aside(self, text: str, then: Callable[[], object]) -> None:
        """A button that leaves the dialog open."""
        added = self._add(text, QDialogButtonBox.ButtonRole.ActionRole, False)
        added.clicked.connect(lambda: then())

    def _add(self, text: str, role: QDialogButtonBox.ButtonRole, default: bool) -> QPushButton:
        added = self._buttons.addButton(literal(text), role)
        if default:
            added.setProperty("kind", "primary")
            added.setDefault(True)
        return added


class Message(Dialog):
    """Tells or asks one thing. Enter takes the first choice, or Cancel if that one is risky."""

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        text: str,
        *choices: tuple[str, Callable[[], object]],
        is_risky: bool = False,
    ) -> None:
        super().__init__(parent, heading)
        self.text = text
        body = label(said(text), wrap=True)
        body.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [
            self._offer(*choice, default=choice is choices[0] and not is_risky)
            for choice in choices
        ]
        buttons.append(
            self.add_cancel(default=is_risky) if choices else self.add_accept(self.tr("Close"))
        )
        self.lay_out(body)
        buttons[-1 if is_risky else 0].setFocus()

    def _offer(self, text: str, then: Callable[[], object], *, default: bool) -> QPushButton:
        offered = self.add_accept(text, default=default)
        offered.clicked.connect(lambda: then())
        return offered


def choose_path(
    parent: QWidget,
    heading: str,
    then: Callable[[Path], object],
    *,
    start: Path | None = None,
    kinds: str = "",
) -> None:
    """Asks for an existing file of these kinds or, given no kinds, for a folder."""
    dialog = QFileDialog(parent, heading, str(start or ""), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(dialog.FileMode.ExistingFile if kinds else dialog.FileMode.Directory)
    dialog.setOption(dialog.Option.ShowDirsOnly, not kinds)
    dialog.setOption(dialog.Option.HideNameFilterDetails)
    dress(dialog)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def choose_new_path(
    parent: QWidget, heading: str, then: Callable[[Path], object], start: Path, kinds: str
) -> None:
    dialog = QFileDialog(parent, heading, str(start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(start.suffix)
    dress(dialog)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def dress(dialog: QFileDialog) -> None:
    """Where the system has no dialog, Qt's own is cramped, with arrows that vanish in the dark."""
    dialog.resize(_PATH_DIALOG)
    dialog.setViewMode(dialog.ViewMode.List)
    for tool in dialog.findChildren(QToolButton):
        if glyph := _PATH_TOOLS.get(tool.objectName()):
            tool.setIcon(icon(glyph))
        else:
            tool.hide()

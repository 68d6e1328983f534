"""The phrase editor's place among the panes. It is empty until it is first shown."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from assistant_ui.live_job import LiveJob
from assistant_ui.translate.docks import Docks
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.parts import column

if TYPE_CHECKING:
    from assistant_ui.phrases.editor import PhraseEditor


class PhrasePane(QWidget):
    def __init__(self, live: LiveJob, grid: Grid) -> None:
        super().__init__()
        self._live, self._grid = live, grid
        self.editor: PhraseEditor | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def toggle(self, docks: Docks, dock: QDockWidget) -> None:
        """It opens with the keyboard, and closes only if it has it."""
        if self.editor and self.isAncestorOf(self.window().focusWidget() or self._grid):
            dock.close()
            self._grid.activateWindow()  # the pane may have been floating
            self._grid.editor.setFocus()
        else:
            docks.reveal(dock)
            self.setFocus()

    def close_down(self) -> None:
        if self.editor:
            self.editor.session.close()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.editor:
            from assistant_ui.phrases.editor import PhraseEditor

            self.editor = PhraseEditor(self._live, self._grid)
            self._layout.addWidget(self.editor)
            self.setFocusProxy(self.editor)
            self.editor.show()
        self.editor.session.begin()

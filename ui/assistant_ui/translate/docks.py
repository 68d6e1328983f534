"""The panes around the grid. They move, float and close, and stay where they were left."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QToolButton, QWidget

from assistant_ui.options import options
from assistant_ui.theme.icons import icon
from assistant_ui.widgets.parts import STRETCH, caption, frame, row

BESIDE, BENEATH = Qt.DockWidgetArea.RightDockWidgetArea, Qt.DockWidgetArea.BottomDockWidgetArea
_LAYOUT = "panes"
_WIDTH, _HEIGHT = 340, 190


class Docks(QMainWindow):
    def __init__(self, centre: QWidget) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(self.DockOption.AllowNestedDocks | self.DockOption.AllowTabbedDocks)
        self.setDocumentMode(True)
        self.setCorner(Qt.Corner.BottomRightCorner, BESIDE)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setCentralWidget(centre)
        self._usual: dict[QDockWidget, tuple[Qt.DockWidgetArea, int]] = {}
        self._floating: list[QDockWidget] = []
        self._is_arranged = False

    def add(
        self,
        name: str,
        title: str,
        pane: QWidget,
        area: Qt.DockWidgetArea,
        share: int,
        *tools: QWidget,
    ) -> QDockWidget:
        """It takes this `share` of its area; with none, it is closed until it is wanted."""
        dock = QDockWidget(title, self)
        dock.setObjectName(name)
        close = QToolButton()
        close.setIcon(icon("close"))
        close.setToolTip(self.tr("Close the pane"))
        close.setAccessibleName(close.toolTip())
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(dock.close)
        heading = row(caption(title), STRETCH, *tools, close, gap=0, margins=(14, 2, 2, 0))
        dock.setTitleBarWidget(frame("plain", heading))
        dock.setWidget(pane)
        # Floating, it is a window of its own, where the keys of the commands must work too.
        dock.topLevelChanged.connect(lambda _: dock.addActions(self.window().actions()))
        self.addDockWidget(area, dock)
        self._usual[dock] = area, share
        if not share:
            dock.hide()  # or its pane would be shown, and so filled, before the first arranging
        return dock

    @property
    def switches(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock in self._usual]

    def reveal(self, dock: QDockWidget) -> None:
        dock.show()
        dock.raise_()
        if dock.isFloating():
            dock.activateWindow()

    def toggle(self, dock: QDockWidget) -> None:
        if dock.visibleRegion().isEmpty():  # closed, or behind another's tab
            dock.show()
            dock.raise_()
        else:
            dock.close()

    def put_back(self) -> None:
        """Those beside the grid are stacked, and those beneath it share tabs."""
        placed: dict[Qt.DockWidgetArea, list[QDockWidget]] = {BESIDE: [], BENEATH: []}
        for dock, (area, _) in self._usual.items():
            dock.setFloating(False)
            self.addDockWidget(area, dock)
            if area is BENEATH and placed[area]:
                self.tabifyDockWidget(placed[area][0], dock)
            placed[area].append(dock)
        for dock, (_, share) in self._usual.items():
            dock.setVisible(share > 0)
        shares = [self._usual[dock][1] * self.height() // 100 for dock in placed[BESIDE]]
        self.resizeDocks(placed[BESIDE], shares, Qt.Orientation.Vertical)
        self.resizeDocks(placed[BESIDE][:1], [_WIDTH], Qt.Orientation.Horizontal)
        self.resizeDocks(placed[BENEATH][:1], [_HEIGHT], Qt.Orientation.Vertical)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_arranged:  # sizes mean nothing before it has its own
            self._is_arranged = True
            self.put_back()
            self.restoreState(options().layout(_LAYOUT))
        while self._floating:
            self._floating.pop().show()

    def hideEvent(self, event: QEvent) -> None:
        """A floating pane is a window, and would stay over the other steps."""
        if not event.spontaneous():
            options().keep_layout(_LAYOUT, self.saveState())
            self._floating = [d for d in self._usual if d.isFloating() and d.isVisible()]
            for dock in self._floating:
                dock.hide()

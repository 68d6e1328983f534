"""Every setting, by section. Nothing is stored before Apply."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, column, frame, row

_WIDTH, _HEIGHT, _LIST_WIDTH = 900, 490, 216


class Section(NamedTuple):
    """Its widget is made when it is first shown, and may have an `apply` method."""

    name: str
    title: str
    make: Callable[[], QWidget]
    group: str


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, sections: list[Section], first: str) -> None:
        super().__init__(parent, parent.tr("Settings"), _WIDTH)
        self._sections: dict[int, Section] = {}  # by row
        self._made: dict[int, QWidget] = {}
        self._list = QListWidget()
        self._list.setAccessibleName(self.tr("Sections"))
        self._list.setProperty("kind", "sections")
        self._list.setFixedWidth(_LIST_WIDTH)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for group in dict.fromkeys(section.group for section in sections):
            heading = QListWidgetItem(group, self._list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(small_font(strong=True))
            for section in (section for section in sections if section.group == group):
                self._sections[self._list.count()] = section
                self._list.addItem(section.title)
        for place in range(self._list.count()):
            self._list.item(place).setSizeHint(QSize(1, self.fontMetrics().height() + 14))
        self._pages = QStackedWidget()
        self._pages.setFixedHeight(_HEIGHT)
        self._problem = Note("bad")
        self.add_accept(self.tr("Apply"))
        self.add_cancel()
        self.lay_out(row(self._list, self._pages, gap=20), self._problem)
        self.setTabOrder(self._list, self._pages)
        self._list.currentRowChanged.connect(self._show)
        for key, way in (("Ctrl+PgUp", -1), ("Ctrl+PgDown", 1)):
            QShortcut(key, self, lambda way=way: self._turn(way))
        self._list.setCurrentRow(next(n for n, s in self._sections.items() if s.name == first))
        self.section.setFocus()

    @property
    def section(self) -> QWidget:
        return self._made[self._list.currentRow()]

    def accept(self) -> None:
        """It stays open at a section that is refused, and says why."""
        for place, made in self._made.items():
            try:
                getattr(made, "apply", lambda: None)()
            except ForewordError as error:
                self._list.setCurrentRow(place)
                self._problem.say(str(error))
                return
        super().accept()

    def _turn(self, way: int) -> None:
        places = list(self._sections)
        following = places.index(self._list.currentRow()) + way
        self._list.setCurrentRow(places[following % len(places)])
        self.section.setFocus()

    def _show(self, place: int) -> None:
        if place not in self._made:
            try:
                made = self._sections[place].make()
            except ForewordError as error:
                made = frame("", column(Note("bad", str(error)), STRETCH))
            self._made[place] = made
            self._pages.addWidget(made)
            self._chain_focus(made)
        self._pages.setCurrentWidget(self._made[place])

    def _chain_focus(self, made: QWidget) -> None:
        """Made last, its controls would come after the buttons."""
        before, each = self._list, made
        controls: list[QWidget] = []
        while (each := each.nextInFocusChain() or made) is not made:
            if made.isAncestorOf(each) and each.focusPolicy() & Qt.FocusPolicy.TabFocus:
                controls.append(each)
        for earlier, later in zip([before, *controls], controls, strict=False):
            self.setTabOrder(earlier, later)

"""A page of the Library with a list at the left, and a card for the chosen entry."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from assistant_ui.library.actions import action_button
from assistant_ui.widgets.entries import EntryList
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import STRETCH, caption, column, frame, row

_LIST_WIDTH = 268


class Roster(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.list, self._problem, self._empty = EntryList(""), Note("bad"), Empty()
        self._faces = QStackedWidget()

    def _lay_out(self, name: str, new: QAction, details: QBoxLayout) -> None:
        self.list.setAccessibleName(name)
        heading = row(10, caption(name), STRETCH, action_button(new, "link"), gap=0)
        left = frame("", column(heading, self.list))
        left.setFixedWidth(_LIST_WIDTH)
        details.setContentsMargins(18, 14, 18, 14)
        self._first = action_button(new, "primary")
        self._empty.offer(self._first)
        self._faces.addWidget(self._empty)
        self._faces.addWidget(frame("", details))
        card = frame("card", column(self._faces))
        right = column(self._problem, card, gap=10)
        right.setStretchFactor(card, 1)
        self.setLayout(row(left, right, gap=14, margins=14))

    def _show_card(self, has_any: bool) -> None:
        self._faces.setCurrentIndex(has_any)
        self.setFocusProxy(self.list if has_any else self._first)

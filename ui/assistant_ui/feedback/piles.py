"""A pile of items beside the one that is chosen, with the key that moves it to the other pile."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.model.feedback import Pile, StoredFeedback
from assistant.workflow.feedback import queue
from assistant_ui.feedback.items import Items
from assistant_ui.library.actions import action
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import Line, column, frame, row
from assistant_ui.wording import percent

_LIST_WIDTH = 380
_SHOWN = 200  # characters of a text, in the list


class PileView(QWidget):
    decided = Signal()
    failed = Signal(str)

    def __init__(self, pile: Pile, items: Sequence[StoredFeedback]) -> None:
        super().__init__()
        self._pile, self._items = pile, [*items]
        self.list, self.detail = EntryList(self.tr("Feedback")), Items()
        self.list.setFixedWidth(_LIST_WIDTH)
        self._entries = [*map(self._entry, items)]
        self.list.list(self._entries)
        self._hint = Line(tone="muted")
        self._rule = action(self, "", self._turn, "Ctrl+R" * (pile is not Pile.REMARKS))
        self._button = KeyButton(self._rule, "primary")
        keys = row(self._button, self._hint, gap=14, margins=(16, 10, 12, 10))
        keys.setStretch(1, 1)
        foot = frame("foot", keys)
        card = frame("card", column(self.detail, foot, gap=0, margins=1))
        self.setLayout(row(self.list, card, gap=14))
        if pile is Pile.REMARKS:
            foot.hide()
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(self._present)
        self.list.setCurrentRow(0)

    def _present(self, index: int) -> None:
        item = self._items[index]
        self.detail.present([(item, None)])
        if item.pile is Pile.FILTERED:
            self._button.setText(self.tr("Rescue"))
            self._hint.setText(self.tr("Its entries join the queue, and the filter learns."))
        else:
            self._button.setText(self.tr("Filter out"))
            self._hint.setText(self.tr("Its entries leave the queue, and the filter learns."))

    def _turn(self) -> None:
        """The item stays in the list, so that the same key takes the decision back."""
        index = self.list.currentRow()
        item = self._items[index]
        is_useful = item.pile is Pile.FILTERED
        try:
            queue.rule([item.id], is_useful=is_useful)
        except ForewordError as error:
            self.failed.emit(str(error))
            return
        pile = Pile.USEFUL if is_useful else Pile.FILTERED
        self._items[index] = item._replace(pile=pile, is_ruled=pile is not self._pile)
        self._entries[index] = self._entry(self._items[index])
        self.list.list(self._entries)
        self._present(index)
        self.decided.emit()

    def _entry(self, stored: StoredFeedback) -> Entry:
        item = stored.feedback
        text = (item.correction if item.corrects else item.comment or item.translation)[:_SHOWN]
        if stored.pile is self._pile:
            rating = self.tr("{} of 4").format(item.rating) if item.rating else ""
            aside = rating if stored.usefulness is None else percent(stored.usefulness)
            return Entry(stored.id, text, item.source[:_SHOWN], aside)
        if stored.pile is Pile.USEFUL:
            return Entry(stored.id, text, self.tr("Rescued"), glyph="confirmed", tone="good")
        return Entry(stored.id, text, self.tr("Filtered out"), tone="muted")

"""The list of candidates beside the card of one, and the keys that decide on it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.extraction.review import Review
from assistant_ui.extraction.card import CandidateCard, Card
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import STRETCH, column, frame, row

_LIST_WIDTH = 290


class Board(QWidget):
    decided = Signal(bool)  # whether a termbase has changed
    failed = Signal(str)

    def __init__(
        self, review: Review, termbase: Callable[[], str], card: Card | None = None
    ) -> None:
        super().__init__()
        self.review, self._termbase = review, termbase
        self.current = 0
        self.list = EntryList(self.tr("Term candidates"))
        self.list.setFixedWidth(_LIST_WIDTH)
        self._entries = list(map(self._entry, range(len(review.candidates))))
        self.list.list(self._entries)
        self.card = card or CandidateCard(review.languages)

        tr, add = self.tr, self._add
        accept = add(tr("Accept\tEnter"), "", self._accept)
        reject = add(tr("Reject"), "Ctrl+R", self._reject)
        skip = add(tr("Skip\tTab"), "", lambda: self._go(review.next_open(self.current)))
        edit = add(tr("Edit source"), "F2", self._edit_source)
        self._undo = add(tr("Take back"), "Ctrl+Z", self._take_back)
        add(tr("Previous"), "Alt+Up", lambda: self._go(max(self.current - 1, 0)))
        add(tr("Next"), "Alt+Down", lambda: self._go(min(self.current + 1, self.list.count() - 1)))
        add(tr("Contexts"), "F6", self._switch)
        main = [KeyButton(accept, "primary", tr("Accept")), KeyButton(reject)]
        main.append(KeyButton(skip, text=tr("Skip")))
        self._undo_button = KeyButton(self._undo, "link")
        keys = row(
            *main, STRETCH, KeyButton(edit, "link"), self._undo_button, margins=(16, 10, 12, 10)
        )
        right = column(self.card, frame("foot", keys), gap=0)
        self.setLayout(row(self.list, frame("card", right), gap=14))

        self.card.target.returnPressed.connect(accept.trigger)
        self.card.target.skipped.connect(skip.trigger)
        self.card.source.returnPressed.connect(self._focus)
        self.list.moved.connect(self._present)
        self.list.chosen.connect(self._go)
        self.setFocusProxy(self.card.target)
        self._present(0)

    def _add(self, text: str, keys: str, do: Callable[[], object]) -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: do())
        self.addAction(action)
        return action

    def _accept(self) -> None:
        source, target = self.card.source.text(), self.card.target.answer()
        index = self.current
        if self._decide(index, lambda: self.review.accept(index, source, target, self._termbase())):
            self._go(self.review.next_open(index))

    def _reject(self) -> None:
        if self._decide(self.current, lambda: self.review.reject(self.current)):
            self._go(self.review.next_open(self.current))

    def _take_back(self) -> None:
        index = next(reversed(self.review.decisions))
        was = self.review.decisions[index]
        if self._decide(index, lambda: self.review.take_back(index)):
            self._go(index)
            self.card.present(self.review.candidates[index], was)  # with what had been typed

    def _decide(self, index: int, store: Callable[[], None]) -> bool:
        before = self.review.decisions.get(index)
        try:
            store()
        except ForewordError as error:
            self.failed.emit(str(error))
            return False
        self.refresh(index)
        self.decided.emit(any(d and d.entry for d in (before, self.review.decisions.get(index))))
        return True

    def refresh(self, index: int) -> None:
        entry = self._entries[index] = self._entry(index)
        self.list.item(index).setText(f"{entry.text}, {entry.detail}")
        self._offer_undo()

    def _go(self, index: int | None) -> None:
        self._present(self.current if index is None else index)
        self.list.scrollToItem(self.list.currentItem(), self.list.ScrollHint.PositionAtCenter)
        self._focus()

    def _present(self, index: int) -> None:
        self.current = index
        self.list.setCurrentRow(index)
        self.card.present(self.review.candidates[index], self.review.decisions.get(index))
        self._offer_undo()

    def _offer_undo(self) -> None:
        for control in (self._undo, self._undo_button):
            control.setEnabled(bool(self.review.decisions))

    def _focus(self) -> None:
        self.card.target.setFocus()
        self.card.target.selectAll()

    def _edit_source(self) -> None:
        self.card.source.setFocus()
        self.card.source.end(False)

    def _switch(self) -> None:
        (self.card.target if self.card.contexts.hasFocus() else self.card.contexts).setFocus()

    def _entry(self, index: int) -> Entry:
        candidate, decision = self.review.candidates[index], self.review.decisions.get(index)
        if decision is None:
            target = candidate.target or self.tr("No translation found")
            return Entry(index, candidate.source, target, f"{candidate.occurrences:,}")
        if decision.entry:
            detail = self.tr("Accepted: {}").format(decision.target)
            return Entry(index, decision.source, detail, glyph="confirmed", tone="good")
        return Entry(index, candidate.source, self.tr("Rejected"), tone="muted")

"""One server's memories and termbases: those subscribed to, and the others that it offers."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from assistant.model.sharing import Hindrance, Offered, Sort, Subscription
from assistant.workflow.sharing.presets import is_locked
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, button, caption, column, frame, row
from assistant_ui.wording import counted, figure, language_list

_MOST_LANGUAGES = 4


class OfferList(QWidget):
    subscribed = Signal(object)
    unsubscribed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.entries = EntryList(self.tr("Memories and termbases of the server"))
        self.toggle = button(self.tr("Subscribe"), self._toggle)
        self._empty, self._faces = Empty(), QStackedWidget()
        self._faces.addWidget(self._empty)
        self._faces.addWidget(self.entries)
        top = row(caption(self.tr("Memories and termbases")), STRETCH, self.toggle)
        self.setLayout(column(top, frame("card", column(self._faces, margins=6))))
        self.entries.currentRowChanged.connect(self._follow)

    def list(self, held: Sequence[Subscription], offers: Sequence[Offered] | None) -> None:
        """`offers` is None while the server has not said."""
        entries = {one.uid: self._offer(one) for one in offers or ()}
        entries |= {one.uid: self._replica(one) for one in held}
        self.entries.list(list(entries.values()))
        self.entries.setCurrentRow(max(self.entries.currentRow(), 0))
        self._faces.setCurrentWidget(self.entries if entries else self._empty)
        if offers is None:
            when = self.tr("What it offers shows here once it answers.")
            self._empty.say("server", self.tr("Waiting for the server"), when)
        else:
            ask = self.tr("Ask support for the right to its memories and termbases.")
            self._empty.say("server", self.tr("Nothing is offered to you"), ask)
        self._follow()

    @property
    def _current(self) -> Offered | Subscription | None:
        at, entries = self.entries.currentRow(), self.entries.entries
        return entries[at].value if 0 <= at < len(entries) else None

    def _follow(self) -> None:
        is_held = isinstance(self._current, Subscription)
        self.toggle.setText(self.tr("Unsubscribe…") if is_held else self.tr("Subscribe"))
        current = self._current
        is_fixed = isinstance(current, Subscription) and is_locked(current)
        self.toggle.setEnabled(current is not None and not is_fixed)

    def _toggle(self) -> None:
        if current := self._current:
            is_held = isinstance(current, Subscription)
            (self.unsubscribed if is_held else self.subscribed).emit(current)

    def _offer(self, offer: Offered) -> Entry:
        languages = language_list(offer.languages[:_MOST_LANGUAGES])
        facts = (self._size(offer), languages, "" if offer.writable else self.tr("read-only"))
        return Entry(offer, offer.name, _joined(facts), glyph=offer.sort, tip=offer.name)

    def _replica(self, held: Subscription) -> Entry:
        tr = self.tr
        facts = (
            self._size(held),
            tr("here as “{}”").format(held.name) * (held.name != held.remote_name),
            hindrance_name(held.hindrance) if held.hindrance else "",
            tr("{} waiting").format(figure(held.waiting)) * bool(held.waiting),
            tr("{} not sent").format(figure(held.refused)) * bool(held.refused),
        )
        is_troubled = held.refused or held.hindrance is Hindrance.WITHDRAWN
        aside = tr("Copying…") if held.is_copying and not is_troubled else tr("Subscribed")
        glyph = "warning" if is_troubled else "lock" if is_locked(held) else "confirmed"
        return Entry(held, held.remote_name, _joined(facts), aside, glyph, tip=held.name)

    def _size(self, held: Offered | Subscription) -> str:
        tr = self.tr
        if held.sort is Sort.MEMORY:
            return counted(held.size, tr("Memory of {} unit"), tr("Memory of {} units"))
        return counted(held.size, tr("Termbase of {} entry"), tr("Termbase of {} entries"))


def hindrance_name(hindrance: Hindrance) -> str:
    translate = QCoreApplication.translate
    return {
        Hindrance.WITHDRAWN: translate("Sharing", "no longer offered to you"),
        Hindrance.CONFIDENTIAL: translate("Sharing", "marked confidential"),
        Hindrance.READ_ONLY: translate("Sharing", "read-only"),
    }[hindrance]


def _joined(facts: Sequence[str]) -> str:
    return " · ".join(filter(None, facts))

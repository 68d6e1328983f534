"""The concordancer's hits from the servers' archives, which join the library's when they come."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QWidget

from assistant.model.concordance import Hit, Query, Results
from assistant.model.document import LanguagePair
from assistant.model.lifting import Holder
from assistant.workflow.sharing import finds
from assistant_ui.concordance.dialogs import DocumentDialog
from assistant_ui.sharing.afar import Afar
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.waiting import Waiting

_MOST = 200  # from each server


class RemoteHits(QObject):
    came = Signal()

    def __init__(self, parent: QObject, servers: Callable[[], Sequence[str]]) -> None:
        super().__init__(parent)
        self.servers = servers
        self.is_missed = False  # an archive could not be searched
        self.place = 0  # how many of the library's hits stand before them
        self._found, self._work = finds.NOTHING, Afar(self)

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy

    def search(self, query: Query) -> None:
        self.drop()
        if self.servers():
            problems: list[str] = []
            self._work.run(
                lambda: finds.search(self.servers(), query, _MOST, problems.append),
                partial(self._take, problems),
            )

    def drop(self) -> None:
        self._found, self.is_missed = finds.NOTHING, False
        self._work.drop()

    def beside(self, own: Results, query: Query) -> Results:
        return finds.pooled(own, self._found, self.place, query)

    def _take(self, problems: list[str], found: Results) -> None:
        self._found, self.is_missed = found, bool(problems)
        self.came.emit()


def open_hit(parent: QWidget, hit: Hit, query: Query, in_target: bool) -> None:
    def show(units: list[Hit]) -> None:
        DocumentDialog(parent, hit, units, query, in_target).open()

    _wait(parent, hit.server, lambda: partial(show, finds.in_document(query, hit)))


def open_passage(parent: QWidget, holder: Holder, languages: LanguagePair) -> None:
    def show(rows: list[Hit], at: int) -> None:
        DocumentDialog(parent, rows[at], rows, Query("", languages), False).open()

    _wait(parent, holder.server, lambda: partial(show, *finds.around(holder, languages)))


def _wait(parent: QWidget, server: str, fetch: Callable[[], Callable[[], None]]) -> None:
    """`fetch` returns what shows its answer."""
    heading = QCoreApplication.translate("Reader", "Opening the document")
    Waiting(
        parent,
        heading,
        server,
        lambda _: fetch(),
        lambda show: show(),
        lambda error: Message(parent, heading, str(error)).open(),
    )

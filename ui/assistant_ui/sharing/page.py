"""The Library's page for the organization's server."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QStackedWidget, QWidget

from assistant.model.remote import RemoteEngine
from assistant.model.sharing import Conflict, Offered, Subscription, Unsent
from assistant.workflow.engines.registry import cautions
from assistant.workflow.sharing import archives, servers, standing, subscribing
from assistant.workflow.support.organization import organization
from assistant_ui.library.actions import action, action_button
from assistant_ui.sharing.afar import Afar
from assistant_ui.sharing.changes import ChangeList
from assistant_ui.sharing.connect import ConnectDialog
from assistant_ui.sharing.keeper import Keeper
from assistant_ui.sharing.offers import OfferList
from assistant_ui.sharing.status import state_of
from assistant_ui.support.locks import lock_note, tell_lock
from assistant_ui.theme.icons import icon
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import Glyph, Line, button, column, frame, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted


class _Held(NamedTuple):
    servers: list[RemoteEngine]
    archives: tuple[str, ...]
    subscriptions: list[Subscription]
    conflicts: list[Conflict]
    unsent: list[Unsent]


class SharingPage(QWidget):
    changed = Signal()  # the library's memories, termbases or engines have

    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        tr, self._keeper = self.tr, keeper
        self._held, self._seen = _Held([], (), [], [], []), keeper.glance
        self._offered: list[Offered] | None = None
        self._wanted = self._unanswered = ""  # a server to show; why the shown one gave no offers
        self._reading, self._asking = Latest(self), Afar(self)
        self.server = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.server.setAccessibleName(tr("Server"))
        self.offers, self.changes = OfferList(), ChangeList()
        self.archive = QCheckBox(
            tr("Also search the server’s &archive: its reference documents and other memories")
        )
        self.archive.setToolTip(tr("It is sent what you translate, but no confidential project."))
        self.problem = Note("caution")
        self.restored = Note("info", "", button(tr("Dismiss"), self._dismiss, "link"))
        self._lock = lock_note()
        self._glyph, self.state = Glyph("server"), Line()
        self.sync = action(self, tr("Sync now"), self._sync, "F5")
        self.connecting = action(self, tr("Connect…"), self._connect, "Ctrl+N")
        self._lay_out()

        keeper.changed.connect(self._follow)
        self.server.activated.connect(self._choose_server)
        self.archive.clicked.connect(self._use_archive)
        self.offers.subscribed.connect(self._subscribe)
        self.offers.unsubscribed.connect(self._ask_to_unsubscribe)
        self.changes.resolved.connect(self._resolve)
        self._reading.failed.connect(self.problem.say)
        self._asking.failed.connect(partial(self._take_offers, None))

    def showEvent(self, event: QShowEvent) -> None:
        self._read(asks=True)

    def close_down(self) -> None:
        self._reading.close()
        self._asking.drop()

    def _lay_out(self) -> None:
        empty, tr = Empty(), self.tr
        about = tr(
            "Connect to your organization’s server to share its memories and termbases, "
            "and to search its archive. You can go on working while it is away."
        )
        empty.say("server", tr("No server is connected"), about)
        if (rules := organization()).locks_server and not (rules.server or rules.fault):
            self.connecting.setEnabled(False)
            empty.say("lock", tr("No server"), tr("Set by your organization: none is used here."))
        empty.offer(action_button(self.connecting, "primary"))
        connection = button(tr("Connection…"), self._connect)
        top = row(self.server, 6, self._glyph, self.state, action_button(self.sync), connection)
        top.setStretchFactor(self.state, 1)
        lists = row(self.offers, self.changes, gap=14)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        writing = tr(
            "To share what you confirm, have the project write to a subscribed memory, "
            "in Memories, termbases and profile."
        )
        hint = label(writing, "muted", wrap=True)
        body = column(
            top, self._lock, self.problem, self.restored, lists, hint, self.archive, gap=10
        )
        body.setStretchFactor(lists, 1)
        self._faces = QStackedWidget()
        self._faces.addWidget(frame("card", column(empty)))
        self._faces.addWidget(frame("", body))
        self.setLayout(column(self._faces, margins=14))
        self.setAccessibleName(tr("Sharing"))

    def _read(self, *, asks: bool = False) -> None:
        def take(held: _Held) -> None:
            chosen, self._wanted, self._held = self._wanted or self.server.currentText(), "", held
            names = [server.name for server in held.servers]
            names = list(
                dict.fromkeys([*names, *held.archives, *(one.server for one in held.subscriptions)])
            )
            if names != [self.server.itemText(at) for at in range(self.server.count())]:
                self.server.clear()
                self.server.addItems(names)
            self.server.setCurrentText(chosen)
            self._faces.setCurrentIndex(bool(names))
            self._show()
            if names and (asks or (self._offered is None and not self._asking.is_busy)):
                self._ask()

        self._reading.run(_read, take)

    def _ask(self) -> None:
        self._asking.run(partial(subscribing.offers, self.server.currentText()), self._take_offers)

    def _take_offers(self, offers: list[Offered] | None, problem: str = "") -> None:
        self._offered, self._unanswered = offers, problem
        self._show()

    def _choose_server(self) -> None:
        self._take_offers(None)
        self._ask()

    def _follow(self) -> None:
        if self.isVisible():
            self._show_state()
            if self._keeper.glance != self._seen:
                self._seen = self._keeper.glance
                self._read()

    def _show(self) -> None:
        held, name = self._held, self.server.currentText()
        own = [one for one in held.subscriptions if one.server == name]
        self.offers.list(own, self._offered)
        self.changes.list(held.conflicts, held.unsent)
        self.archive.setChecked(name in held.archives)
        self.archive.setEnabled(not archives.is_locked())
        rules, locked = organization(), self.tr("the server, and what is marked with a lock.")
        tell_lock(self._lock, locked * bool(rules.locks_server and rules.server))
        self.archive.setIcon(icon("lock") if archives.is_locked() else QIcon())
        restored = self.tr(
            "The server was restored from a backup, or replaced. Nothing was lost here, and "
            "what it lacked is sent to it again. What was deleted since its backup has come back."
        )
        self.restored.say(restored if any(one.restored for one in own) else "")
        self._show_state()

    def _show_state(self) -> None:
        state = state_of(self._keeper)
        self._glyph.change(state.glyph, state.tone)
        self.state.setText(state.words or self.tr("Nothing is subscribed to yet"))
        shown = (one for one in self._held.servers if one.name == self.server.currentText())
        told = self._keeper.problems or [self._unanswered, *(c for s in shown for c in cautions(s))]
        self.problem.say(next(filter(None, told), ""))

    def _sync(self) -> None:
        self._keeper.sync_now()
        self._read(asks=True)

    def _connect(self) -> None:
        def show(server: RemoteEngine) -> None:
            self._wanted = server.name
            self._after_change()

        shown = (one for one in self._held.servers if one.name == self.server.currentText())
        dialog = ConnectDialog(self, next(shown, None))
        dialog.connected.connect(show)
        dialog.open()

    def _use_archive(self, is_used: bool) -> None:
        use = partial(archives.use_archive, self.server.currentText(), is_used)
        self._do(self.tr("Searching the archive"), use)

    def _subscribe(self, offer: Offered) -> None:
        subscribe = partial(subscribing.subscribe, self.server.currentText(), offer)
        self._do(self.tr("Subscribing"), subscribe)

    def _ask_to_unsubscribe(self, held: Subscription) -> None:
        def end(delete: bool) -> None:
            ending = partial(subscribing.unsubscribe, held.sort, held.name, delete=delete)
            self._do(tr("Unsubscribing"), ending)

        tr = self.tr
        text = tr("Your copy will no longer follow the server, which keeps its own.")
        choices = [(tr("Keep my copy"), partial(end, False))]
        if unsent := held.waiting + held.refused:
            one = tr("{} change has not been sent, and will stay only in your copy.")
            many = tr("{} changes have not been sent, and will stay only in your copy.")
            text += " " + counted(unsent, one, many)
        else:
            choices.append((tr("Delete my copy"), partial(end, True)))
        heading = tr("Unsubscribe from “{}”?").format(held.remote_name)
        Message(self, heading, text, *choices, is_risky=bool(unsent)).open()

    def _resolve(self, conflict: Conflict, mine: bool, theirs: bool) -> None:
        choose = partial(standing.resolve, *conflict[:3], keep_mine=mine, keep_theirs=theirs)
        self._do(self.tr("Settling the conflict"), choose)

    def _dismiss(self) -> None:
        self._do(self.tr("Sharing"), standing.acknowledge_restores)

    def _do(self, heading: str, work: Callable[[], object]) -> None:
        def fail(error: Exception) -> None:
            self._read()
            Message(self, heading, str(error)).open()

        Waiting(self, heading, "", lambda _: work(), lambda _: self._after_change(), fail)

    def _after_change(self) -> None:
        self._sync()
        self.changed.emit()


def _read() -> _Held:
    changes = standing.all_conflicts(), standing.all_unsent()
    return _Held(servers.servers(), archives.archives(), standing.subscriptions(), *changes)

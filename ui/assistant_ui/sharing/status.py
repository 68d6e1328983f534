"""The state of sharing in a few words, and the status bar's button that shows them."""

from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QSize, Qt
from PySide6.QtWidgets import QToolButton

from assistant.model.sharing import Hindrance
from assistant_ui.sharing.keeper import Keeper
from assistant_ui.theme.icons import icon
from assistant_ui.translation import said
from assistant_ui.widgets.parts import literal, tooltip
from assistant_ui.wording import counted, figure, percent


class State(NamedTuple):
    words: str  # empty if nothing is shared
    glyph: str = "server"
    tone: str = "muted"


def state_of(keeper: Keeper) -> State:
    translate, held = QCoreApplication.translate, keeper.glance.subscriptions
    if not (held or keeper.glance.archives or (keeper.glance.is_awaiting and keeper.problems)):
        return State("")
    waiting, refused = sum(one.waiting for one in held), sum(one.refused for one in held)
    conflicts = sum(one.conflicts for one in held)
    one, many = translate("Sharing", "{} conflict"), translate("Sharing", "{} conflicts")
    withdrawn = any(one.hindrance is Hindrance.WITHDRAWN for one in held)
    cares = [
        *[translate("Sharing", "{} not sent").format(figure(refused))] * bool(refused),
        *[counted(conflicts, one, many)] * bool(conflicts),
        *[translate("Sharing", "No longer offered")] * (withdrawn and not refused),
        *[translate("Sharing", "Server restored")] * any(one.restored for one in held),
    ]
    queue = [translate("Sharing", "{} waiting").format(figure(waiting))] * bool(waiting)
    if keeper.percent is not None:
        news = [translate("Sharing", "Syncing {}").format(percent(keeper.percent / 100))]
    elif keeper.is_away:
        news = [translate("Sharing", "Server away"), *queue]
    elif keeper.problems:
        news, cares = queue, [translate("Sharing", "Sync stopped"), *cares]
    elif queue or cares:
        news = queue
    elif not held:
        news = [translate("Sharing", "Archive of {}").format(", ".join(keeper.glance.archives))]
    elif not keeper.synced or any(one.is_copying for one in held):
        news = [translate("Sharing", "Syncing…")]
    else:
        return State(translate("Sharing", "In step"), "confirmed", "good")
    words = " · ".join([*news, *cares])
    return State(words, "warning", "caution") if cares or keeper.is_away else State(words)


class SharingStatus(QToolButton):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._keeper, self._state = keeper, State("")
        self.setIconSize(QSize(20, 16))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        keeper.changed.connect(self.refresh)

    def refresh(self) -> None:
        state = state_of(self._keeper)
        self.setVisible(bool(state.words))
        told = "\n".join(map(said, self._keeper.problems)) or self.tr("Sharing, in the Library")
        self.setToolTip(tooltip(told))
        if state != self._state:
            self._state = state
            self.setText(literal(state.words))
            self.setAccessibleName(self.tr("Sharing: {}").format(state.words))
            self.setIcon(icon(state.glyph, state.tone))

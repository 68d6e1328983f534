"""The Library's page of tokens."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar

from assistant.model.access import Token, TokenRole
from assistant.model.errors import ForewordError
from assistant.workflow.serving import tokens
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.roster import Roster
from assistant_ui.theme.fonts import font
from assistant_ui.tokens.dialog import SecretDialog, TokenDialog
from assistant_ui.tokens.wording import listed, role_meaning, role_name
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.entries import Entry
from assistant_ui.widgets.parts import STRETCH, Line, caption, column, label, row
from assistant_ui.wording import day


class TokensPage(Roster):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self._tokens: dict[str, Token] = {}
        self._chosen = ""
        self._name, self._role = Line(face=font(1.5, strong=True)), Line(tone="muted")
        self._memories, self._termbases = label(wrap=True), label(wrap=True)
        new = action(self, tr("Add…"), lambda: self._try(self._add), "Ctrl+N")
        change = action(self, tr("Role and rights…"), lambda: self._try(self._change))
        revoke = action(self, tr("Revoke…"), self._ask_to_revoke)

        naming = column(self._name, self._role, gap=2)
        top = row(naming, action_button(change), action_button(revoke))
        top.setStretchFactor(naming, 1)
        memories = column(caption(tr("Memories")), self._memories, gap=2)
        termbases = column(caption(tr("Termbases")), self._termbases, gap=2)
        detail = tr(
            "If your organization’s server runs on this library, each person or tool "
            "that uses it needs a token."
        )
        self._empty.say("person", tr("No tokens yet"), detail)
        self._lay_out(tr("Tokens"), new, column(top, memories, termbases, STRETCH, gap=14))
        self.setAccessibleName(tr("Tokens"))
        self.list.moved.connect(self._open)
        self.list.chosen.connect(self._open)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._try(self._refresh)
            if not isinstance(self.window().focusWidget(), QTabBar):  # or arrows would stop here
                self.setFocus()

    def _refresh(self) -> None:
        valid = (token for token in tokens.all_tokens() if not token.revoked)
        self._tokens = {t.name: t for t in sorted(valid, key=lambda t: t.name.casefold())}
        self.list.list(
            [
                Entry(t.name, t.name, role_name(t.role), day(t.created), "person")
                for t in self._tokens.values()
            ]
        )
        self._open(self._chosen)

    def _open(self, name: str) -> None:
        self._chosen = name if name in self._tokens else next(iter(self._tokens), "")
        self._show_card(bool(self._chosen))
        if token := self._tokens.get(self._chosen):
            self.list.setCurrentRow(list(self._tokens).index(token.name))
            self._name.setText(token.name)
            self._role.setText(f"{role_name(token.role)} · {role_meaning(token.role)}")
            self._memories.setText(listed(token.memories, self.tr("All that are not confidential")))
            self._termbases.setText(listed(token.termbases, self.tr("All termbases")))

    def _add(self) -> None:
        def store(token: Token) -> None:
            made, secret = tokens.add_token(token)
            dialog.accepted.connect(lambda: SecretDialog(self, made.name, secret).open())
            self._chosen = made.name
            self._try(self._refresh)

        dialog = TokenDialog(self, Token("", TokenRole.CONTRIBUTE), store)
        dialog.open()

    def _change(self) -> None:
        def store(token: Token) -> None:
            tokens.change_token(token)
            self._try(self._refresh)

        TokenDialog(self, tokens.token_named(self._chosen), store).open()

    def _ask_to_revoke(self) -> None:
        def revoke() -> None:
            tokens.revoke_token(self._chosen)
            self._refresh()

        heading = self.tr("Revoke the token of {}?").format(self._chosen)
        text = self.tr("The server refuses it from now on. This cannot be undone.")
        choice = self.tr("Revoke"), lambda: self._try(revoke)
        Message(self, heading, text, choice, is_risky=True).open()

    def _try(self, operation: Callable[[], object]) -> None:
        self._problem.say("")
        try:
            operation()
        except ForewordError as error:
            self._problem.say(str(error))

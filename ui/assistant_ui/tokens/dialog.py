"""A token's name, role and rights; and its secret, which is shown once."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from assistant.model.access import ALL, Right, Token, TokenRole
from assistant.model.errors import ForewordError
from assistant.model.memory import Memory
from assistant.model.term import Termbase
from assistant.workflow.library import all_memories
from assistant.workflow.serving.tokens import LONGEST_NAME
from assistant.workflow.termbases import all_termbases
from assistant_ui.tokens.wording import role_meaning, role_name
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import (
    STRETCH,
    Line,
    button,
    caption,
    column,
    label,
    row,
    scrolling,
    titled,
)

_CHOICE_WIDTH = 170
_RIGHTS_HEIGHT = 270


class _Rights(QWidget):
    """A choice for all of them, then one for each."""

    def __init__(
        self, all_: str, known: Sequence[Memory | Termbase], rights: tuple[Right, ...]
    ) -> None:
        super().__init__()
        self.choices: dict[str, QComboBox] = {}
        self._given = dict(rights)
        rows = column(gap=4)
        rows.addLayout(row(*self._offer(ALL, all_, self.tr("No access"))))
        for held in known:
            if isinstance(held, Memory) and held.confidential:
                shown = self.tr("{} (confidential)").format(held.name), self.tr("No access")
            else:
                shown = held.name, self.tr("As for all")
            rows.addLayout(row(*self._offer(held.name, *shown)))
        self.setLayout(rows)

    @property
    def rights(self) -> tuple[Right, ...]:
        chosen = ((name, choice.currentData()) for name, choice in self.choices.items())
        return tuple(Right(name, writes) for name, writes in chosen if writes is not None)

    def _offer(self, name: str, shown: str, unnamed: str) -> tuple[Line, QComboBox]:
        self.choices[name] = choice = QComboBox()
        meanings = {None: unnamed, False: self.tr("Read only"), True: self.tr("Read and write")}
        for writes, text in meanings.items():
            choice.addItem(text, writes)
        choice.setCurrentIndex(list(meanings).index(self._given.get(name)))
        choice.setAccessibleName(shown)
        choice.setFixedWidth(_CHOICE_WIDTH)
        return Line(shown), choice


class TokenDialog(Dialog):
    """It stays open, and says why, if `store` refuses."""

    def __init__(self, parent: QWidget, token: Token, store: Callable[[Token], object]) -> None:
        tr = parent.tr
        held = all_memories(), all_termbases()
        super().__init__(parent, tr("Role and rights") if token.id else tr("New token"), 560)
        self._token, self._store = token, store
        self.name = QLineEdit(token.name, maxLength=LONGEST_NAME)
        self.name.setPlaceholderText(tr("A person or a tool"))
        self.name.setEnabled(not token.id)
        self.role, self._problem = QComboBox(), Note("bad")
        meaning = label(role_meaning(token.role), "muted", wrap=True)
        for role in TokenRole:
            self.role.addItem(role_name(role), role.value)
        self.role.setCurrentIndex(list(TokenRole).index(token.role))
        self.role.currentIndexChanged.connect(lambda: meaning.setText(role_meaning(self._role)))
        self.memories = _Rights(tr("All that are not confidential"), held[0], token.memories)
        self.termbases = _Rights(tr("All termbases"), held[1], token.termbases)
        memories, termbases = caption(tr("Memories")), caption(tr("Termbases"))
        rights = scrolling(column(memories, self.memories, 6, termbases, self.termbases, STRETCH))
        rights.setFixedHeight(_RIGHTS_HEIGHT)
        self.add_accept(tr("Apply") if token.id else tr("Make the token"))
        self.add_cancel()
        role_field = column(titled(tr("Role"), self.role), meaning, gap=4)
        self.lay_out(titled(tr("Name"), self.name), role_field, rights, self._problem)
        (self.role if token.id else self.name).setFocus()

    @property
    def _role(self) -> TokenRole:
        return TokenRole(self.role.currentData())

    def accept(self) -> None:
        named = replace(self._token, name=self.name.text(), role=self._role)
        try:
            self._store(
                replace(named, memories=self.memories.rights, termbases=self.termbases.rights)
            )
        except ForewordError as error:
            self._problem.say(str(error))
        else:
            super().accept()


class SecretDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, secret: str) -> None:
        tr = parent.tr
        super().__init__(parent, tr("The token for {}").format(name), 560)
        self.secret = QLineEdit(secret, readOnly=True)
        self.secret.setAccessibleName(tr("Token"))
        copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(secret))
        self.add_accept(tr("Close"))
        warning = label(tr("Hand it over now. It cannot be shown again."), wrap=True)
        self.lay_out(warning, row(self.secret, copy))
        self.secret.selectAll()
        self.secret.setFocus()

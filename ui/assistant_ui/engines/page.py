"""The Library's page of remote engines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QTabBar

from assistant.model.document import LanguagePair
from assistant.model.errors import ForewordError
from assistant.model.remote import DIRECT, RemoteEngine
from assistant.workflow.engines import registry
from assistant.workflow.support.organization import organization
from assistant_ui.engines.dialog import EngineDialog
from assistant_ui.engines.trial import Trial
from assistant_ui.engines.wording import place, rule
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.roster import Roster
from assistant_ui.library.shelf import menu_button
from assistant_ui.support.locks import lock_note, tell_lock
from assistant_ui.theme.fonts import font
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.entries import Entry
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Line, caption, column, frame, label, refill, row
from assistant_ui.wording import pair_name


class EnginesPage(Roster):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.chosen = ""
        self._engines: dict[str, RemoteEngine] = {}
        self.trial = Trial()
        self._name, self._summary = Line(face=font(1.5, strong=True)), Line(tone="muted")
        self._caution, self._facts, self._key = Note("caution"), column(gap=14), label(wrap=True)
        self._keyring = Latest(self)  # it may ask the user to unlock it
        new = action(self, tr("Add…"), partial(self._edit, is_new=True), "Ctrl+N")
        test = action(self, tr("Test the connection"), self.test, "Ctrl+R")
        more = QMenu(self)
        more.addAction(tr("Forget its replies"), self._forget)
        self._removing = more.addAction(tr("Remove the engine…"), self._ask_to_remove)
        self._new, self._lock = new, lock_note()

        naming = column(self._name, self._summary, gap=2)
        settings = action_button(action(self, tr("Settings…"), self._edit))
        top = row(naming, action_button(test, "primary"), settings, menu_button(tr("More"), more))
        top.setStretchFactor(naming, 1)
        key = column(caption(tr("Key")), self._key, gap=2)
        details = column(
            top, self._lock, self.trial, self._caution, self._facts, key, STRETCH, gap=14
        )
        self._lay_out(tr("Remote engines"), new, details)
        self.setAccessibleName(tr("Engines"))
        self.list.moved.connect(self._open)
        self.list.chosen.connect(self._open)

    def close_down(self) -> None:
        self._keyring.close()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._refresh(self.chosen)
            if not isinstance(self.window().focusWidget(), QTabBar):  # or arrows would stop here
                self.setFocus()

    def test(self) -> None:
        if self.chosen:
            self.trial.start(self._engines[self.chosen])

    def _refresh(self, name: str) -> None:
        self._try(lambda: setattr(self, "_engines", {e.name: e for e in registry.remote_engines()}))
        self.list.list(
            [
                Entry(e.name, e.name, e.host, place(e), "engine", tip=f"{e.name}\n{e.url}")
                for e in self._engines.values()
            ]
        )
        self._open(name)
        self._follow_locks()

    def _follow_locks(self) -> None:
        tr, is_locked = self.tr, organization().locks_engines
        self._new.setEnabled(not is_locked)
        if is_locked:
            about = tr("Set by your organization: none can be added. No text leaves this computer.")
            self._empty.say("lock", tr("No remote engines"), about)
        else:
            about = tr(
                "Add your organization’s server, Moses, LibreTranslate, DeepL or a chat server. "
                "Until you choose one for a project, no text leaves this computer."
            )
            self._empty.say("engine", tr("No remote engines yet"), about)

    def _tell_lock(self, engine: RemoteEngine) -> None:
        tr, rules = self.tr, organization()
        is_preset = engine == rules.remote_named(engine.name)
        self._removing.setEnabled(not is_preset)
        if rules.locks_engines:
            tell_lock(self._lock, tr("engines cannot be added or changed, but for their keys."))
        elif rules.locks(engine):
            tell_lock(self._lock, tr("only its key can be changed."))
        else:
            tell_lock(self._lock, tr("you may change it for yourself.") * is_preset)

    def _open(self, name: str) -> None:
        self.chosen = name if name in self._engines else next(iter(self._engines), "")
        self._show_card(bool(self.chosen))
        self.trial.tell("")
        if engine := self._engines.get(self.chosen):
            kind = registry.all_kinds().get(engine.kind)
            self.list.setCurrentRow(list(self._engines).index(self.chosen))
            self._name.setText(engine.name)
            self._tell_lock(engine)
            self._summary.setText(f"{said(kind.title) if kind else engine.kind} · {engine.url}")
            self._caution.say("\n".join(registry.cautions(engine)))
            facts = ((name, text) for name, text in self._describe(engine, kind).items() if text)
            shown = (column(caption(name), label(text, wrap=True), gap=2) for name, text in facts)
            refill(self._facts, *(frame("", each) for each in shown))
            self._key.setText("…")
            self._keyring.run(partial(registry.where_key_is, engine), partial(self._keyed, engine))

    def _describe(self, engine: RemoteEngine, kind: registry.Kind | None) -> dict[str, str]:
        tr, pairs = self.tr, (LanguagePair(*pair.partition(":")[::2]) for pair in engine.pairs)
        options = kind.options if kind else ()
        return {
            tr("What may go to it"): rule(engine),
            tr("Language pairs"): ", ".join(map(pair_name, pairs)) or tr("It is offered for any."),
            **{said(option.label): engine.options.get(option.name, "") for option in options},
            tr("Your organization’s certificates"): engine.ca_file,
            tr("Proxy"): tr("None") if engine.proxy == DIRECT else engine.proxy,
        }

    def _keyed(self, engine: RemoteEngine, where: str | None) -> None:
        wording = {
            "keyring": self.tr("In the system keyring."),
            "environment": self.tr("In the environment variable {}."),
            None: self.tr("None. If it needs one, give it in Settings or in the variable {}."),
        }
        self._key.setText(wording[where].format(engine.variable))

    def _edit(self, *, is_new: bool = False) -> None:
        EngineDialog(self, None if is_new else self._engines[self.chosen], self._note_change).open()

    def _note_change(self, name: str) -> None:
        self._refresh(name)
        self.changed.emit()

    def _forget(self) -> None:
        if self._try(partial(registry.forget_replies, self.chosen)):
            self.trial.tell(self.tr("No replies are kept now. It will be asked afresh."), "good")
            self.changed.emit()

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            if self._try(partial(registry.remove, self.chosen)):
                self._note_change("")

        heading = self.tr("Remove {}?").format(self.chosen)
        text = self.tr("Its key is deleted too. Projects keep the drafts that it made.")
        Message(self, heading, text, (self.tr("Remove"), remove), is_risky=True).open()

    def _try(self, operation: Callable[[], object]) -> bool:
        try:
            operation()
        except ForewordError as error:
            self._problem.say(str(error))
            return False
        self._problem.say("")
        return True

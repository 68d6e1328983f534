"""Says how the test of an engine's connection is going."""

import threading
from contextlib import suppress

from PySide6.QtCore import Signal

from assistant.model.errors import ForewordError
from assistant.model.remote import RemoteEngine
from assistant.workflow.engines import registry
from assistant_ui.translation import said
from assistant_ui.widgets.notes import Note


class Trial(Note):
    """Its thread is never waited for, so a silent server cannot hold up closing."""

    _ended = Signal(int, str, str)

    def __init__(self) -> None:
        super().__init__("info")
        self._latest = 0
        self._ended.connect(self._tell)

    def start(self, engine: RemoteEngine, key: str = "", proxy_login: str = "") -> None:
        self.tell(self.tr("Testing the connection…"), "info")
        ticket, works = self._latest, self.tr("The connection works. {}")

        def test() -> None:
            try:
                found = registry.check(registry.tidied(engine), key, proxy_login)
                outcome = works.format(said(found)), "good"
            except ForewordError as error:
                outcome = str(error), "bad"
            with suppress(RuntimeError):  # it has been closed meanwhile
                self._ended.emit(ticket, *outcome)

        threading.Thread(target=test, daemon=True).start()

    def tell(self, text: str, kind: str = "bad") -> None:
        """In the place of any test that is under way."""
        self._latest += 1
        self.say(text, kind)

    def _tell(self, ticket: int, text: str, kind: str) -> None:
        if ticket == self._latest:
            self.say(text, kind)

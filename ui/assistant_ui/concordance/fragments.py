"""The parts of the current segment that the memories know, offered unasked."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from assistant.model.concordance import Filters, Fragment
from assistant.model.document import LanguagePair
from assistant_ui.concordance.work import Lane
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import caption, column, label

_WIDTH = 240
_PAUSE_MS = 120  # the cursor may only be passing through


class Fragments(QFrame):
    chosen = Signal(str)

    def __init__(self, enclosed: Path | None = None) -> None:
        super().__init__()
        self.setProperty("kind", "side")
        self.setFixedWidth(_WIDTH)
        self._asked: tuple[str, LanguagePair, Filters] | None = None
        self._lane = Lane(self, enclosed)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.refresh)
        self.entries = EntryList(self.tr("Known fragments"))
        self.entries.chosen.connect(self.chosen.emit)
        self._none = label(
            self.tr("None. Phrases of this segment that the memories hold show here."),
            "muted",
            wrap=True,
        )
        heading = caption(self.tr("Known fragments"))
        for words in (heading, self._none):
            words.setContentsMargins(10, 0, 6, 0)
        layout = column(heading, self.entries, self._none, None, gap=4, margins=(4, 10, 2, 0))
        layout.setStretchFactor(self.entries, 1000)
        self.setLayout(layout)
        self._lane.failed.connect(lambda _: self._list([]))
        self._list([])

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive() or self._lane.is_busy

    def look_up(self, source: str, languages: LanguagePair, filters: Filters) -> None:
        if self._asked != (source, languages, filters):
            self._asked = source, languages, filters
            self._lane.drop()
            self.entries.list([])
            self._timer.start()

    def refresh(self) -> None:
        if asked := self._asked:
            self._lane.ask(lambda concordancer: concordancer.fragments(*asked), self._list)

    def close_down(self) -> None:
        self._timer.stop()
        self._lane.close()

    def _list(self, fragments: list[Fragment]) -> None:
        self.entries.setCurrentRow(-1)
        self.entries.list(
            [
                Entry(text, text, translation or "", tip=f"{text}\n{translation or ''}".strip())
                for text, translation in fragments
            ]
        )
        self.entries.setVisible(bool(fragments))
        self._none.setVisible(not fragments)

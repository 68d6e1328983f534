"""Words to look for, and how."""

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from assistant.workflow.searching import Search

_PAUSE_MS = 120


class SearchField(QLineEdit):
    """Its owner lays out the `switches`."""

    settled = Signal()  # the search has changed, and the typing has paused

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, clearButtonEnabled=True, maxLength=1000)
        self.setAccessibleName(self.tr("Text to find"))
        self.setAcceptDrops(False)
        self.switches = (
            QCheckBox(self.tr("Regular expression")),
            QCheckBox(self.tr("Match case")),
            QCheckBox(self.tr("Whole words")),
        )
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self.settled)
        self.settled.connect(self.pause.stop)
        self.textChanged.connect(lambda _: self.pause.start())
        for switch in self.switches:
            switch.toggled.connect(self.settled)

    @property
    def search(self) -> Search:
        return Search(self.text(), *(switch.isChecked() for switch in self.switches))

    def fill(self, search: Search) -> None:
        """Without a signal."""
        self.setText(search.text)
        self.pause.stop()
        choices = search.is_regex, search.matches_case, search.whole_words
        for switch, choice in zip(self.switches, choices, strict=True):
            with QSignalBlocker(switch):
                switch.setChecked(choice)

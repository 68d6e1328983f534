"""The first thing in view: somewhere to drop a file, the sample and recent projects."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.workflow import preferences
from assistant_ui.commands import Commands
from assistant_ui.theme.fonts import font
from assistant_ui.translation import said
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import (
    STRETCH,
    Glyph,
    button,
    caption,
    centred,
    column,
    frame,
    label,
    row,
)

_RECENT_IN_VIEW = 4


class WelcomePage(QWidget):
    def __init__(self, commands: Commands, open_: Callable[[Path], object]) -> None:
        super().__init__()
        self._open = KeyButton(commands.open, "primary", self.tr("Open files…"))
        folder = button(self.tr("Open a folder…"), commands.open_folder.trigger)
        sample = button(self.tr("Try the sample"), commands.open_sample.trigger)
        self.recent = EntryList(self.tr("Recent projects"))
        self.recent.setSelectionMode(EntryList.SelectionMode.NoSelection)
        self.recent.chosen.connect(open_)
        self._no_recent = label(tone="muted", wrap=True)

        invitation = label(
            self.tr("Drop documents, a folder or a project here"), face=font(1.2, strong=True)
        )
        kinds = label(
            self.tr("Word, Excel, PowerPoint, PDF, web pages, text, XLIFF and more"), "muted"
        )
        for words in (invitation, kinds):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop = column(
            row(STRETCH, Glyph("document", "accent", 40), STRETCH),
            4,
            invitation,
            kinds,
            12,
            row(STRETCH, self._open, folder, sample, STRETCH),
            gap=4,
            margins=28,
        )
        motto = self.tr("Have the first word: answer a few questions, and every draft obeys.")
        name = row(label("Foreword", face=font(2.2, strong=True)), STRETCH)
        name.addWidget(KeyButton(commands.library))
        page = column(
            STRETCH,
            row(Glyph("foreword", size=56), column(name, label(motto, "muted"), gap=0), gap=16),
            16,
            frame("drop", drop),
            16,
            caption(self.tr("Recent projects")),
            self.recent,
            self._no_recent,
            STRETCH,
        )
        self.setLayout(column(centred(page, 640)))

    def showEvent(self, event: QShowEvent) -> None:
        self._no_recent.setText(self.tr("Projects that you open will be listed here."))
        try:
            entries = list(map(_entry, preferences.recent_projects()))
        except (ForewordError, OSError) as error:
            entries = []
            self._no_recent.setText(said(error))
        self.recent.list(entries)
        self.recent.setVisible(bool(entries))
        self._no_recent.setVisible(not entries)
        if entries:
            rows = min(len(entries), _RECENT_IN_VIEW)
            self.recent.setFixedHeight(rows * self.recent.sizeHintForRow(0))
        self._open.setFocus()


def _entry(path: Path) -> Entry:
    changed = QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime)).date()
    day = QLocale().toString(changed, "d MMM yyyy")
    return Entry(path, path.stem, path.parent.name, day, "document", tip=str(path))

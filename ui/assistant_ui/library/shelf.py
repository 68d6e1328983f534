"""A page of the Library: its memories or termbases at the left, and one of them beside that."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QTabBar, QWidget

from assistant.model.errors import ForewordError
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.browser import Browser, Contents
from assistant_ui.library.import_dialogs import DestinationDialog
from assistant_ui.library.transfers import Transfers
from assistant_ui.theme import icons
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, Line, caption, column, frame, row
from assistant_ui.wording import counted, figure, language_list

Held = TypeVar("Held")

_LIST_WIDTH = 268
_MENU_ARROW = f"""QPushButton::menu-indicator {{
    image: url("{icons.FOLDER.as_posix()}/chevron.svg"); width: 16px; height: 16px;
    subcontrol-position: right center; right: 6px;
}}"""


class Shelved(NamedTuple, Generic[Held]):
    held: Held
    contents: Contents
    settings: Sequence[object]  # in words; those that are false are not shown


class Shelf(QWidget, Generic[Held]):
    changed = Signal()

    def __init__(self, browser: Browser[Any], transfers: Transfers) -> None:
        super().__init__()
        self.chosen = ""  # the name of the one in view
        self._shelved: dict[str, Shelved[Held]] = {}
        self._words = words = browser.words
        self.list, self.more = EntryList(words.title), QMenu(self)
        self.activity, self.browser, self.transfers = transfers.activity, browser, transfers
        self._name, self.summary = Line(face=font(1.5, strong=True)), Line(tone="muted")
        tr = self.tr
        self._new = action(self, tr("New…"), self._create, "Ctrl+N")
        self._import = action(self, tr("Import…"), transfers.pick_files, "Ctrl+I")
        self._export = action(self, tr("Export…"), lambda: transfers.pick_output(self.chosen))
        self._settings = action(self, tr("Properties…"), self._change)
        self._rename = action(self, tr("Rename…"), self._change)
        self._delete = action(self, f"{words.delete}…", self._ask_to_delete)
        self.more.addActions([self._rename, self._delete])
        action(self, tr("Filter"), browser.filters.field.setFocus, "Ctrl+F")
        self._lay_out()
        self.setAccessibleName(words.title)
        self.setAcceptDrops(True)

        self.list.moved.connect(self._open)
        self.list.chosen.connect(self._open)
        self.activity.started.connect(self._enable)
        self.activity.ended.connect(self.note_change)
        browser.edited.connect(self.note_change)
        browser.failed.connect(self.activity.fail)
        transfers.picked.connect(self.offer_import)
        transfers.filled.connect(self._open)

    @property
    def held(self) -> Held | None:
        return self._shelved[self.chosen].held if self.chosen else None

    def refresh(self, name: str | None = None) -> None:
        """Reads the library again, as it does whenever it is shown."""
        try:
            self._shelved = {each.contents.name: each for each in self._read()}
        except ForewordError as error:
            self.activity.fail(str(error))
        self.list.list([*map(self._entry, self._shelved.values())])
        self._open(name or self.chosen)

    def note_change(self, name: str | None = None) -> None:
        self.refresh(name)
        self.changed.emit()

    def offer_import(self, paths: Sequence[Path]) -> None:
        names = [name for name, each in self._shelved.items() if not each.contents.read_only]
        stem = Path(paths[0].name.removesuffix(".gz")).stem.strip()
        stem = stem if self._shelved and stem else self._words.default_name
        numbered = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
        new = next(n for n in numbered if n.casefold() not in map(str.casefold, self._shelved))
        first = self.chosen if self.chosen in names else new
        dialog = DestinationDialog(self, self._words, paths, [*names, new], first)
        dialog.accepted.connect(
            lambda: self.transfers.import_files(paths, dialog.destination.currentData())
        )
        dialog.open()

    def close_down(self) -> None:
        """Stops any import or export; the library stays whole."""
        self.activity.cancel()
        self.browser.stop()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()
            if not isinstance(self.window().focusWidget(), QTabBar):  # or arrows would stop here
                self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()  # even when busy, or the window would open the file

    def dropEvent(self, event: QDropEvent) -> None:
        if (paths := dropped_files(event.mimeData())) and not self.activity.is_busy:
            event.acceptProposedAction()
            self.offer_import(paths)

    def _read(self) -> list[Shelved[Held]]:
        raise NotImplementedError

    def _create(self) -> None:
        raise NotImplementedError

    def _change(self) -> None:
        raise NotImplementedError

    def _ask_to_delete(self) -> None:
        raise NotImplementedError

    def _offer(self, command: QAction) -> None:
        """Beside Import."""
        self._heading.insertWidget(1, action_button(command))

    def _lay_out(self) -> None:
        new = action_button(self._new, "link")
        left = frame(
            "", column(row(10, caption(self._words.title), STRETCH, new, gap=0), self.list)
        )
        left.setFixedWidth(_LIST_WIDTH)
        more = menu_button(self.tr("More"), self.more)
        buttons = [action_button(self._import, "primary")]
        buttons += [action_button(self._export), action_button(self._settings), more]
        naming = column(self._name, self.summary, gap=2)
        self._heading = row(naming, *buttons, margins=(18, 14, 18, 0))
        self._heading.setStretchFactor(naming, 1)
        self._empty, self._first_import = Empty(), action_button(self._import, "primary")
        self._empty.say(self._words.glyph, *self._words.none_yet)
        self._empty.offer(self._first_import)
        self._faces = QStackedWidget()
        self._faces.addWidget(self._empty)
        self._faces.addWidget(frame("", column(self._heading, self.browser, gap=12)))
        card = frame("card", column(self._faces))
        right = column(self.activity, card, gap=10)
        right.setStretchFactor(card, 1)
        self.setLayout(row(left, right, gap=14, margins=14))

    def _open(self, name: str) -> None:
        self.chosen = name if name in self._shelved else next(iter(self._shelved), "")
        self._faces.setCurrentIndex(bool(self.chosen))
        self.setFocusProxy(self.list if self.chosen else self._first_import)
        if shelved := self._shelved.get(self.chosen):
            self.list.setCurrentRow(list(self._shelved).index(self.chosen))
            self._name.setText(self.chosen)
            self.summary.setText(self._describe(shelved))
            self.browser.browse(shelved.contents)
        self._enable()

    def _enable(self) -> None:
        is_free, shelved = not self.activity.is_busy, self._shelved.get(self.chosen)
        self._import.setEnabled(is_free)
        for each in (self._settings, self._rename, self._delete):
            each.setEnabled(is_free and shelved is not None)
        self._export.setEnabled(bool(is_free and shelved and shelved.contents.size))

    def _entry(self, shelved: Shelved[Held]) -> Entry:
        name, size, tags, read_only, _ = shelved.contents
        languages = language_list(tags) or self.tr("Empty")
        glyph, tip = "lock" if read_only else self._words.glyph, self._describe(shelved)
        return Entry(name, name, languages, figure(size), glyph, tip=f"{name}\n{tip}")

    def _describe(self, shelved: Shelved[Held]) -> str:
        _, size, tags, read_only, _ = shelved.contents
        facts = [counted(size, *self._words.size), read_only and self.tr("Read-only")]
        facts_and_settings = (*facts, *shelved.settings, language_list(tags))
        return " · ".join(str(fact) for fact in facts_and_settings if fact)


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = QPushButton(text)
    made.setStyleSheet(_MENU_ARROW)
    made.setMenu(menu)
    return made


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]

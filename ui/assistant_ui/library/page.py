"""The Library view: what it holds at the left, and one memory beside that."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.model.memory import DEFAULT_MEMORY, Memory
from assistant.workflow import library
from assistant.workflow.library import Holding
from assistant.workflow.preferences import language_name
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.activity import Activity
from assistant_ui.library.browser import Browser
from assistant_ui.library.import_dialogs import DestinationDialog
from assistant_ui.library.memory_dialog import MemoryDialog
from assistant_ui.library.transfers import Transfers
from assistant_ui.library.upkeep import Upkeep
from assistant_ui.theme import icons
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, Line, caption, column, frame, row
from assistant_ui.wording import counted, figure

_LIST_WIDTH = 268
_MENU_ARROW = f"""QPushButton::menu-indicator {{
    image: url("{icons.FOLDER.as_posix()}/chevron.svg"); width: 16px; height: 16px;
    subcontrol-position: right center; right: 6px;
}}"""


class LibraryPage(QWidget):
    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.held: Holding | None = None  # the memory in view
        self._holdings: dict[str, Holding] = {}
        self.memories = EntryList(self.tr("Memories"))
        self.activity, self.browser = Activity(), Browser()
        self.transfers, upkeep = Transfers(self, self.activity), Upkeep(self, self.activity)
        self._name, self.summary = Line(face=font(1.5, strong=True)), Line(tone="muted")
        tr, transfers = self.tr, self.transfers
        self._new = action(self, tr("New…"), self._create, "Ctrl+N")
        self._import = action(self, tr("Import…"), transfers.pick_files, "Ctrl+I")
        self._export = action(self, tr("Export…"), lambda: transfers.pick_output(self._chosen))
        self._settings = action(self, tr("Settings…"), self._change)
        self._rename = action(self, tr("Rename…"), self._change)
        self._clean = action(
            self, tr("Remove duplicates…"), lambda: upkeep.find_duplicates(self._chosen)
        )
        self._delete = action(
            self, tr("Delete the memory…"), lambda: upkeep.delete(self._holdings[self._chosen])
        )
        action(self, tr("Filter"), self.browser.filters.field.setFocus, "Ctrl+F")
        self._lay_out()
        self.setAccessibleName(tr("Library"))
        self.setAcceptDrops(True)

        self.memories.moved.connect(self._open)
        self.memories.chosen.connect(self._open)
        self.activity.started.connect(self._enable)
        self.activity.ended.connect(self._note_change)
        self.browser.edited.connect(self._note_change)
        self.browser.failed.connect(self.activity.fail)
        transfers.picked.connect(self.offer_import)
        transfers.filled.connect(self._open)

    def refresh(self, name: str | None = None) -> None:
        """Reads the library again, as it does whenever it is shown."""
        try:
            self._holdings = {held.memory.name: held for held in library.holdings()}
        except ForewordError as error:
            self.activity.fail(str(error))
        self.memories.list([self._entry(held) for held in self._holdings.values()])
        self._open(name or self._chosen)

    def offer_import(self, paths: Sequence[Path]) -> None:
        names = [name for name, held in self._holdings.items() if not held.memory.read_only]
        stem = Path(paths[0].name.removesuffix(".gz")).stem if self._holdings else DEFAULT_MEMORY
        numbered = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
        new = next(name for name in numbered if name not in self._holdings)
        first = self._chosen if self._chosen in names else new
        dialog = DestinationDialog(self, paths, names, first, new)
        dialog.accepted.connect(
            lambda: self.transfers.import_files(paths, dialog.memory.currentData())
        )
        dialog.open()

    def close_down(self) -> None:
        """Stops any import or export; the library stays whole."""
        self.activity.cancel()
        self.browser.stop()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()
            self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files(event.mimeData()):
            event.acceptProposedAction()  # even when busy, or the window would open the file

    def dropEvent(self, event: QDropEvent) -> None:
        if (paths := _files(event.mimeData())) and not self.activity.is_busy:
            event.acceptProposedAction()
            self.offer_import(paths)

    @property
    def _chosen(self) -> str:
        return self.held.memory.name if self.held else ""

    def _lay_out(self) -> None:
        section = row(10, caption(self.tr("Memories")), STRETCH, action_button(self._new, "link"))
        section.setSpacing(0)
        left = frame("", column(section, self.memories))
        left.setFixedWidth(_LIST_WIDTH)
        more = QPushButton(self.tr("More"))
        more.setStyleSheet(_MENU_ARROW)
        more.setMenu(menu := QMenu(more))
        menu.addActions([self._rename, self._clean, self._delete])
        buttons = [action_button(self._import, "primary")]
        buttons += [action_button(self._export), action_button(self._settings), more]
        naming = column(self._name, self.summary, gap=2)
        heading = row(naming, *buttons, margins=(18, 14, 18, 0))
        heading.setStretchFactor(naming, 1)
        self._memory = frame("", column(heading, self.browser, gap=12))
        self._empty = Empty()
        detail = self.tr(
            "Drop a TMX file, a table or a Trados memory here. "
            "The segments that you confirm are kept here too."
        )
        self._empty.say("memory", self.tr("The library has no memory yet"), detail)
        self._first_import = action_button(self._import, "primary")
        self._empty.offer(self._first_import)
        self._faces = QStackedWidget()
        self._faces.addWidget(self._empty)
        self._faces.addWidget(self._memory)
        card = frame("card", column(self._faces))
        right = column(self.activity, card, gap=10)
        right.setStretchFactor(card, 1)
        self.setLayout(row(left, right, gap=14, margins=14))

    def _open(self, name: str) -> None:
        self.held = self._holdings.get(name) or next(iter(self._holdings.values()), None)
        self._faces.setCurrentWidget(self._memory if self.held else self._empty)
        self.setFocusProxy(self.memories if self.held else self._first_import)
        if self.held:
            self.memories.setCurrentRow(list(self._holdings).index(self._chosen))
            self._name.setText(self._chosen)
            self.summary.setText(self._describe(self.held))
            self.browser.browse(self.held)
        self._enable()

    def _enable(self) -> None:
        is_free, held = not self.activity.is_busy, self.held
        self._import.setEnabled(is_free)
        for each in (self._settings, self._rename, self._delete):
            each.setEnabled(is_free and held is not None)
        self._export.setEnabled(bool(is_free and held and held.units))
        self._clean.setEnabled(bool(is_free and held and held.units and not held.memory.read_only))

    def _note_change(self, name: str | None = None) -> None:
        self.refresh(name)
        self.changed.emit()

    def _create(self) -> None:
        def create(memory: Memory) -> None:
            library.create_memory(memory)
            self._note_change(memory.name)

        MemoryDialog(self, Memory(""), create).open()

    def _change(self) -> None:
        def change(memory: Memory) -> None:
            library.change_memory(name, memory)
            self._note_change(memory.name)

        if self.held:
            name = self._chosen
            MemoryDialog(self, self.held.memory, change).open()

    def _entry(self, held: Holding) -> Entry:
        name, languages = (
            held.memory.name,
            ", ".join(map(language_name, held.languages)) or self.tr("Empty"),
        )
        glyph = "lock" if held.memory.read_only else "memory"
        tip = f"{name}\n{self._describe(held)}"
        return Entry(name, name, languages, figure(held.units), glyph, tip=tip)

    def _describe(self, held: Holding) -> str:
        memory, tr = held.memory, self.tr
        facts = (
            counted(held.units, tr("{} unit"), tr("{} units")),
            memory.read_only and tr("Read-only"),
            memory.confidential and tr("Confidential"),
            memory.priority and tr("Priority {}").format(memory.priority),
            memory.penalty and tr("Penalty {}").format(memory.penalty),
            ", ".join(map(language_name, held.languages)),
        )
        return " · ".join(str(fact) for fact in facts if fact)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]

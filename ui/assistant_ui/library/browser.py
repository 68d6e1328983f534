"""One memory's units or one termbase's entries, a page at a time: only ids are listed in full."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.listing import Listing
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.filters import Filters
from assistant_ui.library.table import Item, PageTable
from assistant_ui.library.words import Words
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import Line, column, frame, label, row, tooltip
from assistant_ui.wording import figure

PAGE = 200

_POLL_MS = 30


class Contents(NamedTuple):
    name: str
    size: int
    languages: Sequence[str]
    read_only: bool
    is_shared: bool = False


class Browser(QWidget, Generic[Item]):
    edited = Signal()
    failed = Signal(str)

    def __init__(self, words: Words, table: PageTable[Item]) -> None:
        super().__init__()
        self.words = words
        self._held: Contents | None = None
        self._listing: Listing | None = None
        self._start = self._row = 0  # the page's first item in the listing; the cursor's row
        self._is_shown = False
        self.filters, self.table, self.empty = Filters(), table, Empty()
        self._faces = QStackedWidget()
        self._faces.addWidget(self.table)
        self._faces.addWidget(self.empty)
        self.details, self.position = Line(tone="muted", face=small_font()), label(tone="muted")

        tr = self.tr
        self.edit = action(self, tr("Edit…"), self._edit)
        self.delete = action(self, tr("Delete…"), self._ask_to_delete)
        self.table.addActions([self.edit, self.delete])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._turns = (
            action(self, tr("First"), lambda: self._turn(0), "Alt+Home"),
            action(self, tr("Previous"), lambda: self._turn(self._start - PAGE), "Alt+PgUp"),
            action(self, tr("Next"), lambda: self._turn(self._start + PAGE), "Alt+PgDown"),
            action(self, tr("Last"), lambda: self._turn(self._count - 1), "Alt+End"),
        )
        self._pager = frame("", row(*(action_button(a, "link") for a in self._turns), gap=0))
        controls = (action_button(a, "link") for a in (self.edit, self.delete))
        foot = row(
            *controls, 4, self.details, 8, self.position, self._pager, gap=4, margins=(11, 8, 3, 8)
        )
        foot.setStretchFactor(self.details, 1)
        foot.addSpacing(8)
        self._foot = frame("foot", foot)
        faces = row(self._faces, margins=(8, 0, 4, 0))
        layout = column(row(self.filters, margins=(18, 0, 18, 6)), faces, self._foot, gap=0)
        layout.setStretchFactor(faces, 1)
        self.setLayout(layout)

        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.filters.changed.connect(lambda: self._list(0, 0))
        self.filters.languages_changed.connect(self._show_page)
        self.filters.field.returnPressed.connect(self.table.setFocus)
        self.table.opened.connect(self.edit.trigger)
        self.table.deleted.connect(self.delete.trigger)
        self.table.selectionModel().currentRowChanged.connect(self._describe)

    def browse(self, held: Contents) -> None:
        """In the one that is already open, the place and the filter are kept."""
        is_same = self._held is not None and self._held.name == held.name
        self._held = held
        self.filters.offer(held.languages)
        self.filters.setVisible(held.size > 0)
        if is_same:
            self._list(self._start, max(self.table.currentIndex().row(), 0))
        else:
            self.filters.clear()
            self.table.list((), self.filters.languages, 0)
            self._list(0, 0)
        self._describe()

    def stop(self) -> None:
        self._timer.stop()
        if self._listing:
            self._listing.abandon()

    def _find(self, name: str) -> Listing:
        raise NotImplementedError

    def _read(self, ids: Sequence[int]) -> Sequence[Item]:
        raise NotImplementedError

    def _facts(self, stored: Item) -> Iterable[str]:
        raise NotImplementedError

    def _editor(self, stored: Item) -> QDialog:
        raise NotImplementedError

    def _quote(self, stored: Item) -> str:
        raise NotImplementedError

    def _remove(self, stored: Item) -> None:
        raise NotImplementedError

    @property
    def _count(self) -> int:
        return len(self._listing.ids) if self._listing else 0

    def _list(self, start: int, row: int) -> None:
        self.stop()
        if self._held:
            self._listing = self._find(self._held.name)
            self._start, self._row, self._is_shown = start, row, False
            self._timer.start()

    def _poll(self) -> None:
        assert self._listing
        if is_complete := self._listing.is_complete:
            self._timer.stop()
            if self._listing.problem:
                self.failed.emit(self._listing.problem)
        if not self._is_shown and (is_complete or self._count >= self._start + PAGE):
            self._turn(self._start, self._row)
        self._describe()

    def _turn(self, start: int, row: int = 0) -> None:
        self._start = max(min(start, self._count - 1), 0) // PAGE * PAGE
        self._show_page(row)

    def _show_page(self, row: int | None = None) -> None:
        assert self._listing and self._held
        ids = self._listing.ids[self._start : self._start + PAGE].tolist()
        self._is_shown = len(ids) == PAGE or self._listing.is_complete
        self._row = max(self.table.currentIndex().row(), 0) if row is None else row
        try:
            items = self._read(ids)
        except ForewordError as error:
            self.failed.emit(str(error))
            return
        words = self.words
        self.empty.say(words.glyph, *(words.no_match if self._held.size else words.empty))
        self._faces.setCurrentWidget(self.table if items else self.empty)
        self._foot.setVisible(bool(items))
        self.table.list(items, self.filters.languages, self._row)
        self._describe()

    def _describe(self) -> None:
        if self._listing is None:
            return
        stored, count, end = self.table.current, self._count, self._start + PAGE
        for change in (self.edit, self.delete):
            change.setEnabled(bool(stored and self._held and not self._held.read_only))
        _enable(self._turns[:2], self._start > 0)
        _enable(self._turns[2:], end < count)
        self._pager.setVisible(count > PAGE)
        is_counted = self._listing.is_complete
        form = self.tr("{}–{} of {}") if is_counted else self.tr("{}–{} of {} or more")
        form = form if self._is_shown else self.tr("Looking…")
        self.position.setText(form.format(*map(figure, (self._start + 1, min(end, count), count))))
        facts = list(self._facts(stored)) if stored else []
        self.details.setText(" · ".join(" ".join(fact.split()) for fact in facts if fact))
        self.details.setToolTip(tooltip("\n".join(filter(None, facts))))

    def _edit(self) -> None:
        if stored := self.table.current:
            dialog = self._editor(stored)
            dialog.accepted.connect(self.edited)
            dialog.open()

    def _ask_to_delete(self) -> None:
        if not (stored := self.table.current):
            return

        def delete() -> None:
            try:
                self._remove(stored)
            except ForewordError as error:
                self.failed.emit(str(error))
            self.edited.emit()

        plain, (heading, text, choice) = self._quote(stored), self.words.delete_one
        text = text.format(plain if len(plain) < 160 else f"{plain[:150]}…")
        if self._held and self._held.is_shared:
            text += "\n\n" + self.tr("It is shared, so it will be deleted for everybody.")
        Message(self, heading, text, (choice, delete), is_risky=True).open()


def _enable(actions: tuple[QAction, ...], is_enabled: bool) -> None:
    for each in actions:
        each.setEnabled(is_enabled)

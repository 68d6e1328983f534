"""One memory's units, a page at a time: only their ids are ever listed in full."""

from PySide6.QtCore import QDateTime, QLocale, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow import library
from assistant.workflow.library import Holding, Listing
from assistant_ui.library.actions import action, action_button
from assistant_ui.library.filters import Filters
from assistant_ui.library.table import UnitTable
from assistant_ui.library.unit_dialog import UnitDialog
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import Line, column, frame, label, row, tooltip
from assistant_ui.wording import figure

PAGE = 200

_POLL_MS = 30


class Browser(QWidget):
    edited = Signal()
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._held: Holding | None = None
        self._listing: Listing | None = None
        self._start = self._row = 0  # the page's first unit in the listing; the cursor's row
        self._is_shown = False
        self.filters, self.table, self.empty = Filters(), UnitTable(), Empty()
        self._faces = QStackedWidget()
        self._faces.addWidget(self.table)
        self._faces.addWidget(self.empty)
        self.details, self.position = Line(tone="muted", face=small_font()), label(tone="muted")

        tr = self.tr
        self.edit = action(self, tr("Edit…"), self._edit)
        self.delete = action(self, tr("Delete…"), self._ask_to_delete)
        self._document = action(self, tr("Only this document"), lambda: self._narrow("document"))
        self._author = action(self, tr("Only this author"), lambda: self._narrow("author"))
        self.table.addActions([self.edit, self.delete, self._document, self._author])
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

    def browse(self, held: Holding) -> None:
        """In the memory that is already open, the place and the filter are kept."""
        is_same = self._held is not None and self._held.memory.name == held.memory.name
        self._held = held
        self.filters.offer(held.languages)
        self.filters.setVisible(held.units > 0)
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

    @property
    def _count(self) -> int:
        return len(self._listing.ids) if self._listing else 0

    def _list(self, start: int, row: int) -> None:
        self.stop()
        if self._held:
            self._listing = Listing(self._held.memory.name, self.filters.wanted)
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
            units = library.read_units(ids)
        except ForewordError as error:
            self.failed.emit(str(error))
            return
        if self._held.units:
            detail = self.tr("Try fewer words, or clear the filter.")
            self.empty.say("memory", self.tr("No unit passes the filter"), detail)
        else:
            detail = self.tr("Drop a TMX file, a table or a Trados memory here to fill it.")
            self.empty.say("memory", self.tr("This memory is empty"), detail)
        self._faces.setCurrentWidget(self.table if units else self.empty)
        self._foot.setVisible(bool(units))
        self.table.list(units, self.filters.languages, self._row)
        self._describe()

    def _describe(self) -> None:
        if self._listing is None:
            return
        stored, count, end = self.table.current, self._count, self._start + PAGE
        unit = stored.unit if stored else None
        for change in (self.edit, self.delete):
            change.setEnabled(bool(unit and self._held and not self._held.memory.read_only))
        self._document.setEnabled(bool(unit and unit.document))
        self._author.setEnabled(bool(unit and unit.author))
        _enable(self._turns[:2], self._start > 0)
        _enable(self._turns[2:], end < count)
        self._pager.setVisible(count > PAGE)
        is_counted = self._listing.is_complete
        form = self.tr("{}–{} of {}") if is_counted else self.tr("{}–{} of {} or more")
        form = form if self._is_shown else self.tr("Looking…")
        self.position.setText(form.format(*map(figure, (self._start + 1, min(end, count), count))))
        facts = []
        if unit:
            day = QDateTime.fromString(unit.date, Qt.DateFormat.ISODate).toLocalTime().date()
            facts = [unit.document, unit.author, QLocale().toString(day, "d MMM yyyy")]
            facts += [f"{name}: {value}" for name, value in unit.fields]
        self.details.setText(" · ".join(" ".join(fact.split()) for fact in facts if fact))
        self.details.setToolTip(tooltip("\n".join(filter(None, facts))))

    def _narrow(self, kind: str) -> None:
        if stored := self.table.current:
            self.filters.keep_only(kind, getattr(stored.unit, kind))

    def _edit(self) -> None:
        if stored := self.table.current:
            dialog = UnitDialog(self, stored, self.filters.languages)
            dialog.accepted.connect(self.edited)
            dialog.open()

    def _ask_to_delete(self) -> None:
        if not (stored := self.table.current):
            return

        def delete() -> None:
            try:
                library.delete_unit(stored)
            except ForewordError as error:
                self.failed.emit(str(error))
            self.edited.emit()

        plain = stored.unit.variants[0].text.plain
        text = self.tr("“{}” goes from the memory in all its languages. This cannot be undone.")
        text = text.format(plain if len(plain) < 160 else f"{plain[:150]}…")
        choice = (self.tr("Delete the unit"), delete)
        Message(self, self.tr("Delete this unit?"), text, choice, is_risky=True).open()


def _enable(actions: tuple[QAction, ...], is_enabled: bool) -> None:
    for each in actions:
        each.setEnabled(is_enabled)

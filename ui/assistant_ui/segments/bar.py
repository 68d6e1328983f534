"""The bar above the grid, which narrows it to some segments."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QToolButton

from assistant.workflow.filtering import Filter, select
from assistant.workflow.job import Change
from assistant.workflow.searching import Search
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.lists import Lists
from assistant_ui.segments.search_field import SearchField
from assistant_ui.theme.icons import icon
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, button, column, label, row
from assistant_ui.wording import figure


class FilterBar(QFrame):
    """What it shows stays as it is while the segments are edited, so none vanishes in hand."""

    locking = Signal(bool)
    _progressed = Signal(int, int)

    def __init__(self, live: LiveJob, grid: Grid) -> None:
        super().__init__()
        self._live, self._grid = live, grid
        self._found: Sequence[int] | None = None
        self._asked: Filter | None = None
        self._work = Latest(self)
        self.field = SearchField()
        self.field.setPlaceholderText(self.tr("Find"))
        self.field.setMinimumWidth(120)
        self.lists = Lists(self)
        self.tally, self._fault = label(tone="muted"), Note("bad")
        self._locks = (
            button(self.tr("Lock all"), lambda: self.locking.emit(True), "link"),
            button(self.tr("Unlock all"), lambda: self.locking.emit(False), "link"),
        )
        close = QToolButton()
        close.setIcon(icon("close"))
        close.setAccessibleName(self.tr("Show all segments"))
        close.setToolTip(self.tr("Show all segments (Esc)"))
        close.clicked.connect(self.dismiss)
        first = row(self.field, self.lists.side, 4, *self.field.switches, close)
        first.setStretchFactor(self.field, 1)
        second = row(*self.lists.all[1:], STRETCH, self.tally, *self._locks)
        self.setLayout(column(first, second, self._fault, gap=6, margins=(10, 8, 10, 8)))
        self.setProperty("kind", "bar")
        self.setAccessibleName(self.tr("Filter"))
        self.hide()

        self.field.settled.connect(self.apply)
        for picker in self.lists.all:
            picker.currentIndexChanged.connect(lambda _: self.apply())
        self._work.failed.connect(self._fail)
        self._progressed.connect(self._tell_progress)
        live.changed.connect(self._follow)
        grid.moved.connect(self._count_joined)

    @property
    def wanted(self) -> Filter:
        return self.lists.filter(self.field.search)

    @property
    def shown(self) -> Sequence[int]:
        """Without the segment under the cursor, if that is only shown because none passes."""
        return [] if self._found == [] else self._grid.rows.numbers

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy or self.field.pause.isActive()

    def apply(self, *, then_edit: bool = False) -> None:
        def show(found: list[int] | None) -> None:
            self._show(found)
            if then_edit and found != [] and self.isAncestorOf(self.window().focusWidget()):
                self._grid.editor.setFocus()

        self.field.pause.stop()
        self._fault.say("")
        self._asked = wanted = self.wanted
        if wanted:
            job = self._live.job
            self.tally.setText(self.tr("Searching…"))
            self._offer_locks(False)
            report = self._progressed.emit
            self._work.run(
                lambda: select(job, wanted, lambda: self._asked is not wanted, report), show
            )
        else:
            self._work.drop()
            show(None)

    def dismiss(self) -> None:
        """The cursor stays in its segment, now among its neighbours."""
        self.field.fill(Search("", *(switch.isChecked() for switch in self.field.switches)))
        for picker in self.lists.all:
            with QSignalBlocker(picker):
                picker.setCurrentIndex(0)
        self._grid.editor.setFocus()
        self.hide()
        self.apply()

    def close_down(self) -> None:
        self.field.pause.stop()
        self._asked = None
        self._work.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.apply(then_edit=True)
        else:
            super().keyPressEvent(event)

    def _show(self, found: list[int] | None) -> None:
        was_narrow, self._found = self._found is not None, found
        self._grid.rows.search, self._grid.rows.side = self.field.search, self.lists.side.choice
        if was_narrow or found is not None:
            self._grid.rows.forget()
            self._grid.narrow(found)
        self._count()

    def _count(self) -> None:
        shown, total = len(self.shown), len(self._live.job.segments)
        tally = self.tr("{} of {}").format(figure(shown), figure(total))
        self.tally.setText(tally if shown else self.tr("No segment passes this filter"))
        self._offer_locks(bool(shown))

    def _count_joined(self) -> None:
        """A segment that is gone to from outside the filter joins the list."""
        if self._found and not self._work.is_busy:
            self._count()

    def _tell_progress(self, done: int, total: int) -> None:
        if self._work.is_busy:
            self.tally.setText(self.tr("Checking {} of {}…").format(figure(done), figure(total)))

    def _offer_locks(self, is_offered: bool) -> None:
        for each in self._locks:
            each.setEnabled(is_offered)

    def _fail(self, message: str) -> None:
        self._fault.say(message)
        self.tally.clear()

    def _follow(self, change: Change) -> None:
        if change.reshaped and self._work.is_busy:
            self.apply()
        elif change.reshaped:
            self._count()

"""The bar above the grid, which narrows it to some segments."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QToolButton

from assistant.model.filter import Side, Stage, Trait
from assistant.model.segment import Origin
from assistant.workflow.filtering import Filter, select
from assistant.workflow.job import Change
from assistant.workflow.searching import Search
from assistant_ui.live_job import LiveJob
from assistant_ui.segments.search_field import SearchField
from assistant_ui.theme.icons import icon
from assistant_ui.translate.grid import Grid
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, button, column, label, row
from assistant_ui.wording import figure

_Choice = TypeVar("_Choice")


class Picker(QComboBox, Generic[_Choice]):
    def __init__(self, name: str, choices: Mapping[_Choice, str]) -> None:
        super().__init__(maxVisibleItems=12)
        self._choices = list(choices)
        self.addItems(list(choices.values()))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setMinimumWidth(90)

    @property
    def choice(self) -> _Choice:
        return self._choices[self.currentIndex()]


class FilterBar(QFrame):
    """What it shows stays as it is while the segments are edited, so none vanishes in hand."""

    locking = Signal(bool)

    def __init__(self, live: LiveJob, grid: Grid) -> None:
        super().__init__()
        self._live, self._grid = live, grid
        self._found: Sequence[int] | None = None
        self._asked: Filter | None = None
        self._work = Latest(self)
        self.field = SearchField()
        self.field.setPlaceholderText(self.tr("Find"))
        self.field.setMinimumWidth(120)
        self._make_pickers()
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
        first = row(self.field, self.side, 4, *self.field.switches, close)
        first.setStretchFactor(self.field, 1)
        second = row(*self._pickers[1:], STRETCH, self.tally, *self._locks)
        self.setLayout(column(first, second, self._fault, gap=6, margins=(10, 8, 10, 8)))
        self.setProperty("kind", "bar")
        self.setAccessibleName(self.tr("Filter"))
        self.hide()

        self.field.settled.connect(self.apply)
        for picker in self._pickers:
            picker.currentIndexChanged.connect(lambda _: self.apply())
        self._work.failed.connect(self._fail)
        live.changed.connect(self._follow)

    @property
    def wanted(self) -> Filter:
        parts = self.stage.choice, self.origin.choice, self.trait.choice, self.risk.choice
        return Filter(*parts, self.field.search, self.side.choice)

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
            self._work.run(lambda: select(job, wanted, lambda: self._asked is not wanted), show)
        else:
            self._work.drop()
            show(None)

    def dismiss(self) -> None:
        """The cursor stays in its segment, now among its neighbours."""
        self.field.fill(Search("", *(switch.isChecked() for switch in self.field.switches)))
        for picker in self._pickers:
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
        self._grid.rows.search, self._grid.rows.side = self.field.search, self.side.choice
        if was_narrow or found is not None:
            self._grid.rows.forget()
            self._grid.narrow(found)
        self._count()

    def _count(self) -> None:
        shown, total = len(self.shown), len(self._live.job.segments)
        tally = self.tr("{} of {}").format(figure(shown), figure(total))
        self.tally.setText(tally if shown else self.tr("No segment passes this filter"))
        self._offer_locks(bool(shown))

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

    def _make_pickers(self) -> None:
        sides = {
            Side.BOTH: self.tr("in both"),
            Side.SOURCE: self.tr("in sources"),
            Side.TARGET: self.tr("in translations"),
        }
        stages = {
            None: self.tr("Any status"),
            Stage.UNCONFIRMED: self.tr("Unconfirmed"),
            Stage.UNTRANSLATED: self.tr("Untranslated"),
            Stage.DRAFT: self.tr("Draft"),
            Stage.EDITED: self.tr("Edited"),
            Stage.CONFIRMED: self.tr("Confirmed"),
            Stage.LOCKED: self.tr("Locked"),
        }
        origins = {
            None: self.tr("Any origin"),
            Origin.ENGINE: self.tr("Engine"),
            Origin.MEMORY: self.tr("Exact match"),
            Origin.REPAIRED: self.tr("Repaired match"),
            Origin.TRANSLATOR: self.tr("Translator"),
            Origin.REVISER: self.tr("Reviser"),
            Origin.REPETITION: self.tr("Repetition"),
            Origin.FILE: self.tr("From the file"),
        }
        traits = {
            None: self.tr("Any mark"),
            Trait.FINDING: self.tr("Findings"),
            Trait.SERIOUS: self.tr("Serious findings"),
            Trait.COMMENT: self.tr("Comments"),
            Trait.REPEATED: self.tr("Repeated"),
            Trait.EXCEPTION: self.tr("Exceptions"),
        }
        risks = {0.0: self.tr("Any risk"), 0.001: self.tr("Difficult words")}
        risks |= {n / 100: self.tr("Risk from {}%").format(n) for n in (60, 80)}
        self.side = Picker(self.tr("Where to look"), sides)
        self.stage = Picker(self.tr("Status"), stages)
        self.origin = Picker(self.tr("Origin"), origins)
        self.trait = Picker(self.tr("Findings, comments and repetitions"), traits)
        self.risk = Picker(self.tr("Risk"), risks)
        self._pickers = self.side, self.stage, self.origin, self.trait, self.risk

"""The findings in the segment that is being translated."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from assistant.model.finding import Finding
from assistant.model.segment import Status
from assistant.workflow.checking.checking import checker
from assistant.workflow.job import Change
from assistant_ui.commands import Commands, Handlers
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings import work
from assistant_ui.review.findings.wording import look_of, said, severity_name, underlined
from assistant_ui.widgets.parts import STRETCH, Glyph, button, column, frame, label, refill, row

if TYPE_CHECKING:
    from assistant_ui.translate.grid import Grid

_TYPING_MS = 250
_STUDY_MS = 300  # after opening, so that the grid is painted first
_RESTUDY_MS = 60_000
_MOST_SHOWN = 8


class FindingsPane(QWidget):
    def __init__(self, live: LiveJob, commands: Commands, grid: "Grid") -> None:
        super().__init__()
        self._live, self._commands, self._grid = live, commands, grid
        self._checker = checker(live.job)
        self.findings: list[Finding] = []
        self._typed_in: int | None = None
        self._number: int | None = None
        self._is_closed = False
        self.handlers: Handlers = {
            commands.next_finding: self._go_to_next,
            commands.fix: self._fix_first,
            commands.ignore: partial(self._ignore_first, always=False),
            commands.ignore_always: partial(self._ignore_first, always=True),
        }
        self._cards = column(gap=6)
        self._calm = label(self.tr("Nothing to report in this segment."), "muted", wrap=True)
        self.setLayout(column(self._calm, self._cards, STRETCH, gap=0))

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._refresh)
        grid.editor.typed.connect(self._note_typing)
        self._seeking, self._studying = work.Checking(self, live), work.Checking(self, live)
        self._studying.run(self._checker.warm_up, lambda _: None)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._study)
        self._due.start(_STUDY_MS)
        live.changed.connect(self._study_later)

    def follow(self, number: int) -> None:
        if number != self._typed_in:
            self._typed_in = None
        is_arriving, self._number = number != self._number, number
        if is_arriving:  # its row has mostly been checked already, if before the latest edits
            self._show(self._grid.rows.row(number).findings)
            self._pause.start()
        else:
            self._refresh()

    def close_down(self) -> None:
        self._is_closed = True
        self._pause.stop()
        self._due.stop()
        self._seeking.close()
        self._studying.close()

    def _study(self) -> None:
        self._studying.run(partial(self._checker.study, lambda: self._is_closed), self._take_study)

    def _take_study(self, is_new: bool) -> None:
        if is_new:
            self._grid.flags.outdate(self._live.job.everything().segments, is_renumbered=False)
            self._grid.forget()

    def _study_later(self, change: Change) -> None:
        if change.reshaped:
            self._due.start(_STUDY_MS)
        elif change.segments and not self._due.isActive():
            self._due.start(_RESTUDY_MS)

    def _note_typing(self) -> None:
        self._typed_in = self._grid.number
        self._pause.start()

    def _refresh(self) -> None:
        grid = self._grid
        if not (number := grid.number):
            return
        segment = self._live.job.segment(number)
        is_done = segment.status is Status.CONFIRMED and not grid.editor.has_unstored_typing
        is_typing = number == self._typed_in and not is_done
        typed = grid.editor.text() if is_typing else None
        self._show([] if segment.locked else self._checker.findings(number, typed))

    def _show(self, found: list[Finding]) -> None:
        grid = self._grid
        grid.source.highlight(underlined(found, "source"), layer="findings")
        grid.editor.highlight(underlined(found, "target"), layer="findings")
        if found != self.findings:
            is_reworded = list(map(_face, found)) != list(map(_face, self.findings))
            self.findings = found
            if is_reworded:
                refill(self._cards, *map(self._card, range(min(len(found), _MOST_SHOWN))))
            self._calm.setVisible(not found)

    def _card(self, index: int) -> QWidget:
        finding, commands = self.findings[index], self._commands
        glyph, tone = look_of(finding)
        words = label(said(finding), wrap=True)
        links = [
            self._link(commands.fix, partial(self._fix, index)) if finding.fix else 0,
            self._link(commands.ignore, partial(self._ignore, index, always=False)),
            self._link(commands.ignore_always, partial(self._ignore, index, always=True)),
        ]
        saying = row(column(Glyph(glyph, tone), STRETCH), words, gap=8)
        saying.setStretchFactor(words, 1)
        card = frame(
            tone, column(saying, row(18, *links, STRETCH, gap=0), gap=0, margins=(10, 8, 8, 2))
        )
        card.setAccessibleName(severity_name(finding.severity))
        return card

    def _link(self, action: QAction, then: Callable[[], None]) -> QPushButton:
        link = button(action.iconText(), then, "link")
        link.setToolTip(action.toolTip())
        return link

    def _fix(self, index: int) -> None:
        if finding := self._stored(index):
            work.fix(self._live, finding)

    def _ignore(self, index: int, *, always: bool) -> None:
        if finding := self._stored(index):
            work.ignore(self._live, finding, always=always)

    def _stored(self, index: int) -> Finding | None:
        """The finding as it stands once the typing is stored, if it still does."""
        meant = _face(self.findings[index])
        self._grid.editor.setFocus()
        if not self._grid.flush():
            return None
        self._refresh()
        return next((finding for finding in self.findings if _face(finding) == meant), None)

    def _fix_first(self) -> None:
        self._typed_in = None  # the user has stopped to mend it, so its end is due too
        self._grid.flush()
        self._refresh()
        if (index := next((i for i, f in enumerate(self.findings) if f.fix), None)) is None:
            self._live.told.emit(self.tr("No finding in this segment has a safe fix."))
        else:
            self._fix(index)

    def _ignore_first(self, *, always: bool) -> None:
        if self.findings:
            self._ignore(0, always=always)

    def _go_to_next(self) -> None:
        if self._grid.flush():
            self._seeking.check(
                partial(self._checker.next_flagged, self._grid.number or 0), self._arrive
            )

    def _arrive(self, number: int | None) -> None:
        if number is None:
            self._live.told.emit(self.tr("No segment has a finding."))
        elif self._grid.isVisible():
            self._grid.go_to(number)


def _face(finding: Finding) -> tuple[object, ...]:
    return finding.severity, finding.template, finding.arguments, finding.fix is None

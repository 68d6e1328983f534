"""The Review step's list of findings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QStackedWidget

from assistant.model.finding import Finding, Severity
from assistant.workflow.checking.checking import checker
from assistant.workflow.checking.choices import titles
from assistant.workflow.checking.report import write_findings
from assistant.workflow.delivery import beside_project
from assistant_ui.commands import Commands
from assistant_ui.deliver.outputs import Output
from assistant_ui.library.shelf import menu_button
from assistant_ui.live_job import LiveJob
from assistant_ui.review.findings import work
from assistant_ui.review.findings.detail import Detail
from assistant_ui.review.findings.kinds import Kinds
from assistant_ui.review.findings.ledger import Ledger
from assistant_ui.review.findings.wording import look_of, said, translated
from assistant_ui.step import Step
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import (
    STRETCH,
    button,
    column,
    frame,
    progress_bar,
    row,
    scrolling,
)
from assistant_ui.widgets.waiting import Waiting

_T = TypeVar("_T")
_LISTED_AT_ONCE = 500


class FindingsTab(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        tr = self.tr
        self.ledger = Ledger(self, live)
        self.shown: list[Finding] = []
        self._reach = _LISTED_AT_ONCE  # the list grows as its end comes into view
        self.handlers = {
            commands.next_finding: self._go_to_next,
            commands.fix: partial(self._act, work.fix),
            commands.ignore: partial(self._act, work.ignore),
            commands.ignore_always: partial(self._act, partial(work.ignore, always=True)),
        }
        self.kind = Kinds()
        self.kind.activated.connect(self._choose_kind)
        self._progress = progress_bar(tr("Checking"), 160)
        self.fix_all = button(tr("Fix all listed"), self._fix_all)
        self.fix_all.setToolTip(tr("Applies the fixes of the minor findings, as one step to undo."))
        self.report = menu_button(tr("Report"), menu := QMenu(self))
        menu.addAction(tr("As a workbook (.xlsx)"), partial(self.export, "xlsx"))
        menu.addAction(tr("As a web page (.html)"), partial(self.export, "html"))
        again = button(tr("Check again"), self.ledger.start_afresh)
        self.failure = Note("bad")
        self.written = Output(self.failure)

        self.list = EntryList(tr("Findings"))
        self.list.currentRowChanged.connect(self._describe)
        self.list.verticalScrollBar().valueChanged.connect(self._list_more)
        self.list.itemClicked.disconnect()  # a click shows the finding; Enter goes to it
        self.list.itemDoubleClicked.connect(self._edit)
        self.list.chosen.connect(self._edit)
        self.detail = Detail(self.job, commands)
        self.detail.edited.connect(self._edit)
        self.detail.restored.connect(partial(self._act, work.restore))
        listed = frame("card", column(self.list, margins=4))
        both = row(listed, scrolling(column(self.detail)), gap=16)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self._empty, self._pages = Empty(), QStackedWidget()
        self._pages.addWidget(self._empty)
        self._pages.addWidget(frame("", both))
        bar = row(self.kind, self._progress, STRETCH, self.fix_all, self.report, again)
        page = column(bar, self.failure, self.written, self._pages, gap=10, margins=14)
        page.setStretchFactor(self._pages, 1)
        self.setLayout(page)
        self.ledger.changed.connect(self._show)
        self.ledger.work.progressed.connect(self._show_progress)
        self._show()

    @property
    def current(self) -> Finding | None:
        return self.shown[at] if 0 <= (at := self.list.currentRow()) < len(self.shown) else None

    def enter(self) -> None:
        super().enter()
        self.written.say("")
        self.ledger.watch(True)
        (self.list if self.shown else self.kind).setFocus()

    def leave(self) -> None:
        super().leave()
        self.ledger.watch(False)

    def close_down(self) -> None:
        self.ledger.watch(False)
        self.ledger.work.close()

    def export(self, ending: str) -> None:
        path, findings = beside_project(self.job, f"findings.{ending}"), self.shown
        self._wait(
            self.tr("Writing the report"),
            lambda _: write_findings(self.job, findings, path),
            lambda _: self._tell_of(path),
        )

    def _tell_of(self, path: Path) -> None:
        self.written.tell_of(path, self.tr("Wrote “{}”.").format(path.name))

    def _fix_all(self) -> None:
        checks, due = checker(self.job), self._mendable()
        self._wait(
            self.tr("Fixing"),
            lambda _: checks.mended(due),
            lambda targets: self.live.do(lambda: checks.rewrite(targets)),
        )

    def _wait(
        self, heading: str, task: Callable[[object], _T], done: Callable[[_T], object]
    ) -> None:
        self.failure.say("")
        Waiting(self, heading, self.job.name, task, done, lambda e: self.failure.say(str(e)))

    def _mendable(self) -> list[Finding]:
        """A serious finding deserves a look of its own."""
        if self.kind.is_on_ignored:
            return []
        return [f for f in self.shown if f.fix and f.severity is not Severity.SERIOUS]

    def _choose_kind(self) -> None:
        self._reach = _LISTED_AT_ONCE
        self.list.setCurrentRow(-1)
        self._show()

    def _show(self) -> None:
        ledger, was_empty = self.ledger, not self.shown
        self.shown = self.kind.pick_from(ledger.open, ledger.ignored)
        at = self.list.currentRow()
        with QSignalBlocker(self.list):
            self.list.list(self._entries(0))
            self.list.setCurrentRow(min(max(at, 0), self.list.count() - 1))
        self._describe()
        self._progress.setVisible(not ledger.is_known)
        self.fix_all.setEnabled(bool(self._mendable()))
        self.report.setEnabled(ledger.is_known)
        self._pages.setCurrentIndex(bool(self.shown))
        if not ledger.is_known:
            self._empty.say(
                "review", self.tr("Checking…"), self.tr("Findings will be listed here.")
            )
        else:
            detail = self.tr(
                "Wrong numbers, lost tags, missing terms and the like would be listed here."
            )
            self._empty.say("confirmed", self.tr("No findings"), detail)
        if was_empty and self.shown and self.kind.hasFocus() and not self.kind.currentIndex():
            self.list.setFocus()

    def _list_more(self, position: int) -> None:
        bar = self.list.verticalScrollBar()
        if position >= bar.maximum() - bar.pageStep() > 0 and self._reach < len(self.shown):
            self._reach += _LISTED_AT_ONCE
            self.list.list([*self.list.entries, *self._entries(self.list.count())])

    def _entries(self, start: int) -> list[Entry]:
        names = titles()
        return [self._entry(finding, names) for finding in self.shown[start : self._reach]]

    def _entry(self, finding: Finding, names: dict[str, str]) -> Entry:
        glyph, tone = look_of(finding)
        tone = tone if finding.severity is Severity.SERIOUS else "text"
        words = said(finding)
        return Entry(
            finding, words, translated(names[finding.check]), str(finding.segment), glyph, tone
        )

    def _show_progress(self, done: int, total: int) -> None:
        self._progress.setRange(0, total)
        self._progress.setValue(done)

    def _describe(self) -> None:
        if finding := self.current:
            self.detail.describe(finding, is_ignored=self.kind.is_on_ignored)

    def _act(self, action: Callable[[LiveJob, Finding], None]) -> None:
        if finding := self.current:
            action(self.live, finding)

    def _edit(self) -> None:
        if finding := self.current:
            self.jumped.emit(finding.segment)

    def _go_to_next(self) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + 1) % self.list.count())

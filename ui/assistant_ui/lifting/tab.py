"""Prepare's References tab: how much is lifted, from where, and the highlighted copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from assistant.workflow.delivery import beside_project
from assistant.workflow.job import Change
from assistant.workflow.lifting import highlighted, lifting
from assistant.workflow.lifting.lifting import Survey
from assistant_ui.lifting.lists import Contributions
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.bands import share
from assistant_ui.prepare.counting import Counting
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import Line, button, column, frame, progress_bar, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import figure


class References(QWidget):
    surveyed = Signal()
    failed = Signal(str)
    exported = Signal(Path)

    def __init__(self, live: LiveJob, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._job, tr = live.job, self.tr
        self.survey: Survey | None = None
        self._basis: object = None  # what the survey goes by
        self._is_wanted = False
        self.lists, self._empty, self._faces = Contributions(live, jump), Empty(), QStackedWidget()
        self._faces.addWidget(self._empty)
        self._faces.addWidget(self.lists)
        self._progress, self._status = progress_bar(tr("Searching"), 160), Line(tone="muted")
        self._exports = [
            button(tr("Highlighted copy in Word"), partial(self._export, "docx")),
            button(tr("As a web page"), partial(self._export, "html")),
        ]
        top = row(self._progress, self._status, *self._exports)
        top.setStretchFactor(self._status, 1)
        card = frame("card", column(self._faces, margins=(16, 10, 16, 8)))
        self.setLayout(layout := column(top, card))
        layout.setStretchFactor(card, 1)

        self._counting = Counting(self)
        self._counting.show_on(self._progress)
        self._counting.finished.connect(self._take)
        self._counting.failed.connect(self.failed)
        self._counting.failed.connect(self._show)
        live.changed.connect(self._follow)
        live.engine_changed.connect(self._follow)

    def refresh(self) -> None:
        """Searches again if the archive, the segments or the choice of documents has changed."""
        self._is_wanted, quotations = True, self._job.rulebook.quotations
        if (now := (quotations, quotations.generation, quotations.is_ready)) != self._basis:
            self._basis = now
            self._counting.stop()
            if quotations.is_ready:
                self._counting.start(partial(lifting.survey, quotations))
            self._show()

    def rest(self) -> None:
        self._is_wanted = False
        if self._counting.is_running:
            self._counting.stop()
            self._basis = None

    def _follow(self, change: Change | None = None) -> None:
        if change and change.reshaped:
            self._take(None)
        if self._is_wanted:
            self.refresh()

    def _take(self, survey: Survey | None) -> None:
        self.survey = survey
        self.lists.list(survey or Survey(0, 0, [], [], []))
        self._show()
        self.surveyed.emit()

    def _show(self) -> None:
        found, quotations, tr = self.survey, self._job.rulebook.quotations, self.tr
        is_busy = self._counting.is_running or not quotations.is_ready
        self._progress.setVisible(is_busy)
        self._faces.setCurrentWidget(self.lists if self.lists.documents.entries else self._empty)
        for export in self._exports:
            export.setEnabled(bool(found and found.contributors and not is_busy))
        if is_busy:
            heading, detail = tr("Searching the reference documents…"), ""
        elif quotations.problem:
            heading, detail = tr("The reference documents cannot be read"), quotations.problem
        elif quotations.has_documents:
            heading = tr("Nothing is lifted")
            detail = tr("No passage of this document is in the library’s reference documents.")
        else:
            heading = tr("No reference documents yet")
            detail = tr(
                "Add earlier documents in the Library, and what this one quotes shows here."
            )
        self._empty.say("document", heading, detail)
        if found and found.passages and not is_busy:
            lifted = tr("{} lifted: {} of {} words. Passages to check: {}.")
            doubtful = sum(p.is_changed or p.is_question for _, p in found.passages)
            counts = map(figure, (found.lifted, found.words, doubtful))
            self._status.setText(lifted.format(share(found.lifted, found.words), *counts))
        else:
            self._status.setText("")

    def _export(self, ending: str) -> None:
        if not (found := self.survey):
            return
        job, path = self._job, beside_project(self._job, f"references.{ending}")
        Waiting(
            self,
            self.tr("Writing the highlighted copy"),
            path.name,
            lambda _: highlighted.write_copy(path, job, found),
            lambda _: self.exported.emit(path),
            lambda error: self.failed.emit(str(error)),
        )

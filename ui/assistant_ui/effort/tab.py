"""The Review step's effort report."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QStackedWidget

from assistant.model.effort import EffortReport, Saving
from assistant.model.errors import ForewordError
from assistant.workflow.delivery import beside_project
from assistant.workflow.effort import effort, static
from assistant.workflow.effort.export import write_table
from assistant.workflow.job import Change, Job
from assistant_ui.commands import Commands
from assistant_ui.deliver.outputs import Output
from assistant_ui.effort.charts import Charts, measured
from assistant_ui.library.activity import Activity
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.headline import Headline
from assistant_ui.step import Step
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.duration import duration
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Empty, Note
from assistant_ui.widgets.parts import STRETCH, button, column, frame, label, row, scrolling
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted, figure


class EffortTab(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        tr = self.tr
        self.report: EffortReport | None = None
        self.work, self.failure, self.activity = Latest(self), Note("bad"), Activity()
        self.written, self.empty, self.charts = Output(self.failure), Empty(), Charts()
        self.scope = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.scope.setAccessibleName(tr("What the report covers"))
        self.scope.addItems([tr("This project"), tr("All projects")])
        self.records = QCheckBox(tr("Record my effort"))
        self._export = button(tr("Export a CSV"), self._write)
        self._time, self._pace = Headline(tr("Active time")), Headline(tr("Words an hour"))
        self._hter, self._asking = Headline(tr("HTER")), Headline(tr("Time on questions"))
        self._answers = Headline(tr("Answers and terms saved"))
        self._learning = Headline(tr("Learning saved"))
        tiles = row(gap=12)
        for tile in (self._time, self._pace, self._hter, self._asking):
            tiles.addWidget(tile, 4)
        for tile in (self._answers, self._learning):
            tiles.addWidget(tile, 5)
        key = tr(
            "HTER is the word edits from draft to final text, for 100 words. Savings compare the "
            "final text with drafts made without answers, and without learning. A pause of over "
            "two minutes, and time in other programs, do not count."
        )
        card = frame("card", column(self.charts, margins=(16, 6, 0, 6)))
        self._faces = QStackedWidget()
        self._faces.addWidget(self.empty)
        self._faces.addWidget(
            scrolling(column(tiles, card, label(key, "muted", wrap=True), STRETCH, gap=10))
        )
        promise = label(tr("It stays on this computer, and is not in the project’s file."), "muted")
        promise.setMinimumWidth(1)
        erase = button(tr("Erase…"), self._ask_to_erase)
        bar = row(self.scope, 8, self.records, promise, STRETCH, erase, self._export)
        notes = self.failure, self.written, self.activity
        self.setLayout(page := column(bar, *notes, self._faces, gap=10, margins=14))
        page.setStretchFactor(self._faces, 1)
        self.work.failed.connect(self.failure.say)
        self.scope.activated.connect(lambda _: self.read())
        self.records.clicked.connect(self._switch)
        self.activity.ended.connect(lambda: self.read(measures=False))
        live.changed.connect(self._follow)

    def enter(self) -> None:
        super().enter()
        self.written.say("")
        self.scope.setFocus()
        self.read()

    def leave(self) -> None:
        super().leave()
        self.work.drop()
        self._stop_measuring()

    def close_down(self) -> None:
        self.work.close()

    def read(self, *, measures: bool = True) -> None:
        if not self.is_active:
            return
        covered, job = self._covered, self.job
        with suppress(ForewordError):
            self.records.setChecked(effort.is_recorded())
        self.failure.say("")
        self.work.run(
            lambda: (effort.report(covered), static.awaiting(job) if measures else []),
            lambda found: self._show(*found),
        )

    @property
    def _covered(self) -> Job | None:
        return None if self.scope.currentIndex() else self.job

    def _follow(self, change: Change) -> None:
        if change.confirmations or change.reshaped:
            self.read()

    def _show(self, report: EffortReport | None, dues: list[static.Due]) -> None:
        tr, self.report = self.tr, report
        self._faces.setCurrentIndex(bool(report))
        self._export.setEnabled(bool(report))
        if dues and not self.activity.is_busy:
            self.activity.run(
                tr("Drafting your segments without learning, to measure what it saved…"),
                partial(static.start_measuring, dues),
                lambda _: self.activity.say(""),
                tr("The rest will be measured next time."),
            )
        if not report:
            is_on = self.records.isChecked()
            self.empty.say(
                "review",
                tr("No effort recorded yet") if is_on else tr("Recording is off"),
                tr("While it is recorded, each segment that you confirm adds its time and edits."),
            )
            return
        total, (answers, asked) = report.total, report.asking
        segments = counted(total.segments, tr("{} segment"), tr("{} segments"))
        self._time.say(self._length(total.spent.seconds), segments)
        keys = tr("{} keys, {} clicks").format(*map(figure, total.spent[1:3]))
        self._pace.say(measured(total.words_an_hour), keys)
        self._hter.say(measured(total.hter, 1), tr("HBLEU+1: {}").format(measured(total.hbleu, 1)))
        one, many = tr("{} answer, {} keys"), tr("{} answers, {} keys")
        self._asking.say(
            self._length(asked.seconds), counted(answers, one, many, figure(asked.keys))
        )
        self._tell(self._answers, report.answers, tr("no engine’s drafts"))
        lack = tr("not measured yet") if report.unmeasured else tr("no drafts with learning")
        self._tell(self._learning, report.learning, lack)
        self.charts.present(report)

    def _length(self, seconds: float) -> str:
        if seconds < 60:
            return self.tr("{} s").format(figure(seconds))
        if seconds < 3600:
            return self.tr("{} min").format(figure(seconds / 60))
        return duration(seconds / 3600)

    def _tell(self, tile: Headline, saving: Saving, lack: str) -> None:
        if not saving.segments:
            tile.say(detail=lack)
            return
        one, many = self.tr("of {1}, in {0} segment"), self.tr("of {1}, in {0} segments")
        edits = counted(abs(saving.edits), self.tr("{} edit"), self.tr("{} edits"))
        tile.say(
            "−" * (saving.edits < 0) + edits,
            counted(saving.segments, one, many, figure(saving.before)),
        )

    def _switch(self, is_on: bool) -> None:
        self._wait_for(partial(effort.set_recording, is_on), self.read)

    def _ask_to_erase(self) -> None:
        tr, covered = self.tr, self._covered
        heading = tr("Erase this project’s record?") if covered else tr("Erase the whole record?")
        text = tr("Times and figures cannot be brought back. Your translations stay.")

        def erase() -> None:
            self._stop_measuring()
            self._wait_for(partial(effort.erase, covered), self.read)

        Message(self, heading, text, (tr("Erase"), erase), is_risky=True).open()

    def _write(self) -> None:
        covered = self._covered
        path = beside_project(self.job, "effort.csv" if covered else "effort-all.csv")
        told = self.tr("Wrote “{}”. It has your name and times, and no segment’s text.")
        if covered and not covered.sharing.confidential:
            told = self.tr("Wrote “{}”. It has your name and times, and the segments’ texts.")
        tell = partial(self.written.tell_of, path, told.format(path.name))
        self._wait_for(partial(write_table, covered, path), tell)

    def _wait_for(self, work: Callable[[], None], done: Callable[[], None]) -> None:
        def fail(error: ForewordError) -> None:
            self.read(measures=False)
            self.failure.say(str(error))

        self.written.say("")
        Waiting(self, self.tr("Effort"), self.job.name, lambda _: work(), lambda _: done(), fail)

    def _stop_measuring(self) -> None:
        self.activity.cancel()
        self.activity.say("")

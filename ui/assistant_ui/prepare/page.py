"""The Prepare step: how much the library holds, how hard the rest is, and how long it takes."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStackedWidget, QTabBar

from assistant.model.analysis import DEFAULT_WEIGHTS, Analysis, Band
from assistant.model.errors import ForewordError
from assistant.workflow import analysis
from assistant.workflow.delivery import beside_project
from assistant_ui.commands import Commands
from assistant_ui.compare.versions import Versions
from assistant_ui.lifting.tab import References
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.bands import Bands, share
from assistant_ui.prepare.counting import Counting
from assistant_ui.prepare.difficulty import Difficulty
from assistant_ui.prepare.headline import Headline
from assistant_ui.step import Step
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import (
    STRETCH,
    Line,
    button,
    centred,
    column,
    cycle_by_keys,
    frame,
    progress_bar,
    row,
    title,
)
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted, figure, pair_name

_REFERENCES, _VERSIONS = 2, 3  # among the tabs


class PreparePage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        tr = self.tr
        self.analysis: Analysis | None = None
        # What was analysed: the library's revision, the memories, and the segments' rulebook.
        self._counted: tuple[object, ...] | None = None
        self._units = 0
        self._sheet = Path()
        self._words, self._matched = Headline(tr("Words")), Headline(tr("Matched or repeated"))
        self._weighted = Headline(tr("Weighted words"))
        self.difficulty = difficulty = Difficulty(live, self.jumped.emit)
        self.references = References(live, self.jumped.emit)
        self.versions = Versions(live, commands)
        see = button(tr("See them"), lambda: self.tabs.setCurrentIndex(_REFERENCES), "link")
        self.advice = Note("info", "", see)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("What is known of the document"))
        self.bands = Bands()
        self.bands.weigh(DEFAULT_WEIGHTS)
        self.export = button(tr("Export a spreadsheet"), self._export)
        self._reset = button(tr("Reset the weights"), self._reset_weights, "link")
        self._progress = progress_bar(tr("Analysing"), 160)
        self._status = Line(tone="muted")
        self.failure = Note("bad")
        self.success = Note("good", "", button(tr("Open the file"), self._open_sheet))

        about = Line(f"{self.job.name}  ·  {pair_name(self.job.languages)}", "muted")
        heading = row(column(title(tr("Prepare")), about, gap=0), self.export)
        heading.setStretch(0, 1)
        foot = row(self._progress, self._status, self._reset)
        foot.setStretchFactor(self._status, 1)
        tiles = row(gap=12)
        counts = (self._words, self._matched, self._weighted)
        for tile in (*counts, difficulty.total, difficulty.edit_rate, difficulty.time):
            tiles.addWidget(tile, 1)
        chart = frame("card", column(self.bands, margins=(16, 12, 16, 12)))
        faces = QStackedWidget()
        matches = frame("", column(chart, foot, STRETCH))
        for name, face in (
            (tr("Matches"), matches),
            (tr("What makes it hard"), difficulty),
            (tr("References"), self.references),
            (tr("Versions"), self.versions),
        ):
            self.tabs.addTab(name)
            faces.addWidget(face)
        cycle_by_keys(self.tabs, self)
        self.tabs.currentChanged.connect(faces.setCurrentIndex)
        notes = self.failure, self.success, self.advice
        page = column(heading, *notes, tiles, self.tabs, faces, gap=8)
        page.setStretchFactor(faces, 1)
        self.setLayout(column(centred(page, 1120)))

        self._counting = Counting(self)
        self._counting.show_on(self._progress)
        self._counting.finished.connect(self._show)
        self._counting.failed.connect(self._fail)
        difficulty.failed.connect(self.failure.say)
        self.references.failed.connect(self.failure.say)
        self.references.exported.connect(self._report)
        self.references.surveyed.connect(self._advise)
        self.versions.jumped.connect(self.jumped)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.bands.weighed.connect(self._remember_weights)
        live.changed.connect(self._follow_memories)

    def enter(self) -> None:
        super().enter()
        self.success.say("")
        self.failure.say("")
        try:
            self.bands.weigh(analysis.load_weights())
        except ForewordError as error:
            self.failure.say(str(error))
        self.refresh()
        self._show(self.analysis)
        self._follow_tab()
        self.setFocus()

    def leave(self) -> None:
        """An analysis that went on would slow the other steps."""
        super().leave()
        self.difficulty.rest()
        self.references.rest()
        self._follow_tab()
        if self._counting.is_running:
            self._counting.stop()
            self._counted = None

    def close_down(self) -> None:
        self.references.rest()
        self.versions.close_down()

    def refresh(self) -> None:
        """Analyses again if the library or the project's choice of memories has changed."""
        if not self.is_active:
            return
        self.difficulty.refresh()
        self.references.refresh()
        try:
            now = (analysis.revision(), *self._basis())
            if now != self._counted:
                self._counted, self._units = now, analysis.units_to_match(self.job)
                subjects = [analysis.Subject.of(self.job)]
                self._counting.start(lambda progress: next(analysis.analyse(subjects, progress)))
                self._show(None)
        except ForewordError as error:
            self._fail(str(error))

    def _follow_tab(self) -> None:
        is_shown = self.is_active and self.tabs.currentIndex() == _VERSIONS
        (self.versions.enter if is_shown else self.versions.leave)()

    def _follow_memories(self) -> None:
        if self._counted and self._counted[1:] != self._basis():
            self.refresh()

    def _basis(self) -> tuple[object, ...]:
        return self.job.memories, self.job.rulebook, self.job.rulebook.quotations.archived

    def _show(self, found: Analysis | None) -> None:
        self.analysis, weights, tr = found, self.bands.weights, self.tr
        self.bands.describe(found)
        self.difficulty.weigh(found.weighted(weights) if found else None)
        self.export.setEnabled(found is not None)
        self._reset.setEnabled(weights != DEFAULT_WEIGHTS)
        self._progress.setVisible(self._counting.is_running)
        if not found:
            self._status.setText(tr("Analysing…") if self._counting.is_running else "")
            for tile in (self._words, self._matched, self._weighted):
                tile.say()
            return
        words, weighted = found.words.total(), found.weighted(weights)
        matched = words - found.words[Band.NEW]
        segments = counted(found.segments.total(), tr("in {} segment"), tr("in {} segments"))
        self._words.say(figure(words), segments)
        self._matched.say(share(matched, words), counted(matched, tr("{} word"), tr("{} words")))
        work = tr("{} of the full count").format(share(weighted, words))
        self._weighted.say(figure(round(weighted)), work)
        one, many = tr("Compared with {} unit in memory."), tr("Compared with {} units in memory.")
        none = tr("No memory has these languages yet. Import one in the Library to find matches.")
        said = counted(self._units, one, many) if self._units else ""
        if self.job.rulebook.quotations.archived:
            said = f"{said} {tr('Matches from the server’s archive are counted.')}".strip()
        self._status.setText(said or none)

    def _advise(self) -> None:
        found, tr = self.references.survey, self.tr
        lifted = share(found.lifted, found.words) if found and found.lifted else ""
        name = tr("References ({})").format(lifted) if lifted else tr("References")
        self.tabs.setTabText(_REFERENCES, name)
        advice = tr("{} of this document is lifted. Work from the earlier documents, first “{}”.")
        if found and found.is_mostly_lifted and found.contributors:
            self.advice.say(advice.format(lifted, found.contributors[0].reference.name))
        else:
            self.advice.say("")

    def _fail(self, message: str) -> None:
        self._counted = None
        self._show(None)
        self.failure.say(message)

    def _reset_weights(self) -> None:
        self.bands.weigh(DEFAULT_WEIGHTS)
        self._remember_weights()

    def _remember_weights(self) -> None:
        self._show(self.analysis)
        self.success.say("")  # the file has the old weights
        try:
            analysis.save_weights(self.bands.weights)
            self.failure.say("")
        except ForewordError as error:
            self.failure.say(str(error))

    def _export(self) -> None:
        if not self.analysis:
            return
        path = beside_project(self.job, "analysis.xlsx")
        analyses, weights = [self.analysis], self.bands.weights
        forecasts = [*filter(None, [self.difficulty.forecast])]
        Waiting(
            self,
            self.tr("Writing the spreadsheet"),
            path.name,
            lambda _: analysis.write_sheet(path, analyses, weights, forecasts),
            lambda _: self._report(path),
            lambda error: self.failure.say(str(error)),
        )

    def _report(self, path: Path) -> None:
        self._sheet = path
        self.failure.say("")
        self.success.say(self.tr("Exported as “{}”, beside the project.").format(path.name))

    def _open_sheet(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._sheet)):
            self.failure.say(self.tr("No program on this computer opens {}.").format(self._sheet))

"""The difficulty profile in Prepare: its factors, the edit rate and the time to expect."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from assistant.model.difficulty_profile import DEFAULT_PACE, DifficultyProfile, Factor, Forecast
from assistant.model.effort import Paces
from assistant.workflow.difficulty.profile import Judgement
from assistant.workflow.effort.pace import measured_paces
from assistant_ui.live_job import LiveJob
from assistant_ui.prepare.bands import share
from assistant_ui.prepare.factors import Factors, signed
from assistant_ui.prepare.headline import Headline
from assistant_ui.prepare.profiling import Profiling
from assistant_ui.widgets.duration import duration
from assistant_ui.widgets.parts import Line, column, frame, label, row
from assistant_ui.wording import figure

_PACES = (200, 250, 300, 350, 400, 500, 600, 800, 1000)


class Difficulty(QWidget):
    """Its three tiles stand with the page's own."""

    failed = Signal(str)

    def __init__(self, live: LiveJob, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._live, self._job, tr = live, live.job, self.tr
        self.profile: DifficultyProfile | None = None
        self._judgement = Judgement.of(live.job)
        self._profiled: object = None  # what the profile goes by
        self._paces: Paces | None = None
        self._is_wanted = False
        self._weighted: float | None = None
        self.total, self.edit_rate = Headline(tr("Difficulty")), Headline(tr("Predicted edit rate"))
        self.time = Headline(tr("Time to expect"))
        self.factors = Factors(jump)
        self._status = Line(tone="muted")
        self.pace = QComboBox()
        self.pace.setAccessibleName(tr("Your pace with no drafts"))
        self.pace.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.pace.addItem("", None)
        for pace in sorted({*_PACES, self._judgement.pace or DEFAULT_PACE}):
            self.pace.addItem(tr("{} words an hour").format(figure(pace)), pace)
        foot = row(self._status, label(self.pace.accessibleName(), "muted"), self.pace)
        foot.setStretchFactor(self._status, 1)
        card = frame("card", column(self.factors, margins=(16, 10, 16, 10)))
        self.setLayout(column(card, foot, None))

        self._profiling = Profiling(self)
        self._profiling.finished.connect(self._take)
        self._profiling.failed.connect(self._fail)
        self.factors.scored.connect(self._score)
        self.pace.activated.connect(self._choose_pace)
        live.engine_changed.connect(lambda: self.refresh() if self._is_wanted else None)

    @property
    def forecast(self) -> Forecast | None:
        if not self.profile or self._weighted is None:
            return None
        return self._judgement.forecast(self._job.name, self.profile, self._weighted, self._paces)

    def refresh(self) -> None:
        """Profiles again once the drafts are there, or if the project's resources have changed."""
        job = self._job
        if not self._is_wanted or self._profiled is None:
            self._paces = measured_paces(job)
            self._show_time()
        self._is_wanted = True
        now = (job.engine, job.sharing, job.rulebook, self._live.background.is_planned)
        if now != self._profiled:
            self._profiled = now
            self._profiling.start(self._job)
            self._show()

    def rest(self) -> None:
        self._is_wanted = False
        if self._profiling.is_running:
            self._profiling.stop()
            self._profiled = None

    def weigh(self, weighted_words: float | None) -> None:
        self._weighted = weighted_words
        self._show_time()

    def _take(self, profile: DifficultyProfile) -> None:
        self.profile = profile
        self._show()

    def _fail(self, message: str) -> None:
        self._profiled, self._is_wanted = None, False
        self._show()
        self.failed.emit(message)

    def _score(self, factor: Factor, score: int | None) -> None:
        others = {f: s for f, s in self._judgement.scores.items() if f != factor}
        scores = others if score is None else others | {Factor(factor): score}
        self._judge(self._judgement._replace(scores=scores))

    def _choose_pace(self) -> None:
        self._judge(self._judgement._replace(pace=self.pace.currentData()))

    def _judge(self, new: Judgement) -> None:
        if self._live.do(lambda: new.store(self._job)):
            self._judgement = new
        self._show()

    def _show(self) -> None:
        profile, (scores, pace), tr = self.profile, self._judgement, self.tr
        self.factors.describe(profile, scores)
        self.pace.setCurrentIndex(self.pace.findData(pace) if pace else 0)
        self._show_time()
        if not profile:
            self._status.setText(reading := tr("Reading…") if self._profiling.is_running else " ")
            for tile in (self.total, self.edit_rate):
                tile.say(detail=reading)
            return
        is_sample = profile.segments < len(self._job.segments)
        sample = tr("Judged on {} segments, spread evenly.").format(figure(profile.segments))
        self._status.setText(sample if is_sample else "")
        self.total.say(signed(profile.with_scores(scores).total), tr("from −10 to +10"))
        if profile.edit_rate is None:
            self.edit_rate.say(detail=tr("no engine drafts it"))
        else:
            basis = tr("from the drafts") if profile.is_from_drafts else tr("from the source alone")
            self.edit_rate.say(share(profile.edit_rate, 1), basis)

    def _show_time(self) -> None:
        tr, forecast = self.tr, self.forecast
        usual = tr("Not measured yet: {} words an hour").format(figure(DEFAULT_PACE))
        self.pace.setItemText(0, tr("As measured in your work") if self._paces else usual)
        self.time.setToolTip("")
        if not forecast:
            self.time.say()
        elif pace := forecast.measured:
            segments = figure(pace.segments)
            self.time.say(duration(forecast.hours), tr("from your {} segments").format(segments))
            basis = tr(
                "You did {} words an hour in your last {} segments without a match, "
                "questions included."
            )
            self.time.setToolTip(basis.format(figure(pace.words_an_hour), segments))
        else:
            self.time.say(duration(forecast.hours), tr("roughly, at your pace"))

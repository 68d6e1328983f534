"""The status bar's content: passing remarks, and always the name of the engine in use."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from assistant.model.package import PACKAGED
from assistant.workflow.background import State
from assistant_ui.engines.wording import named
from assistant_ui.live_job import LiveJob
from assistant_ui.theme.icons import icon
from assistant_ui.translation import said
from assistant_ui.widgets.parts import Line, label, literal, progress_bar, row
from assistant_ui.wording import figure, pair_name

_REMARK_MS = 6000


class EngineStatus(QWidget):
    def __init__(self, live: LiveJob, settings: QAction, tally: QWidget) -> None:
        super().__init__()
        self._live = live
        self._remark = Line()
        self._remark_timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._remark_timer.timeout.connect(self._remark.clear)
        self.activity = label(tone="muted")
        self._bar = progress_bar(self.tr("Drafting"), 90)
        self.engine = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.engine.setIcon(icon("engine"))
        self.engine.setIconSize(QSize(20, 16))
        self.engine.setToolTip(settings.toolTip())
        self.engine.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.engine.clicked.connect(settings.trigger)
        pair = label(pair_name(live.job.languages), "muted")
        parts = (self._remark, self.activity, self._bar, 12, tally, 12, pair, self.engine)
        self.setLayout(layout := row(*parts, margins=(12, 0, 4, 0)))
        layout.setStretchFactor(self._remark, 1)
        live.told.connect(lambda remark: self._remark.setText(said(remark)))
        live.told.connect(lambda _: self._remark_timer.start())
        live.engine_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, progress = self._live.background.state, self._live.background.progress
        remote = self._live.background.remote
        wording = {
            State.NO_ENGINE: self.tr("No engine"),
            State.NOT_INSTALLED: self.tr("{} (not installed)"),
            State.INSTALLING: self.tr("{} (installing)"),
            State.FAILED: self.tr("{} (stopped)"),
            State.WITHHELD: self.tr("{} (nothing is sent)"),
            State.AWAY: self.tr("{} (away)"),
        }.get(state, "{}" if remote else self.tr("{} on this computer"))
        name = self._live.background.installing if state is State.INSTALLING else ""
        name = named(remote) if remote else name
        if self._live.job.engine == PACKAGED:
            wording = self.tr("The package’s drafts")
        self.engine.setText(literal(wording.format(name or self._live.job.engine)))

        is_reading = state is State.DRAFTING and progress.done < progress.total
        self._bar.setVisible(is_reading)
        if is_reading:
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)
            activity = self.tr("Drafting {} of {}").format(
                *map(figure, (progress.done, progress.total))
            )
        else:
            busy = {
                State.LOADING: self.tr("Loading the engine…"),
                State.DRAFTING: self.tr("Drafting…"),
            }
            activity = busy.get(state, "")
        self.activity.setText(activity)

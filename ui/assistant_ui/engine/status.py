"""The end of the status bar, which always names the engine in use."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from assistant.workflow.background import State
from assistant_ui.live_job import LiveJob
from assistant_ui.theme.icons import icon
from assistant_ui.widgets.parts import label, literal, progress_bar, row
from assistant_ui.wording import figure, pair_name


class EngineStatus(QWidget):
    def __init__(self, live: LiveJob, settings: QAction) -> None:
        super().__init__()
        self._live = live
        self.activity = label(tone="muted")
        self._bar = progress_bar(self.tr("Drafting"), 90)
        self.engine = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.engine.setIcon(icon("engine"))
        self.engine.setIconSize(QSize(20, 16))
        self.engine.setToolTip(settings.toolTip())
        self.engine.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.engine.clicked.connect(settings.trigger)
        pair = label(pair_name(live.job.languages), "muted")
        self.setLayout(row(self.activity, self._bar, 12, pair, self.engine, margins=(0, 0, 4, 0)))
        live.engine_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, progress = self._live.background.state, self._live.background.progress
        wording = {
            State.NO_ENGINE: self.tr("No engine"),
            State.NOT_INSTALLED: self.tr("{} (not installed)"),
            State.INSTALLING: self.tr("{} (installing)"),
            State.FAILED: self.tr("{} (stopped)"),
        }.get(state, self.tr("{} on this computer"))
        self.engine.setText(literal(wording.format(self._live.job.engine)))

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

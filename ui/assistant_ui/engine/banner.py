"""Stands above every step while the engine needs something from the user."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton

from assistant.model.remote import Objection
from assistant.workflow import preferences
from assistant.workflow.background import State
from assistant.workflow.downloads import Choices
from assistant.workflow.support.organization import organization
from assistant_ui.engines.wording import objected
from assistant_ui.live_job import LiveJob
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, progress_bar
from assistant_ui.wording import pair_name

_MEGABYTE = 10**6


class EngineBanner(Note):
    def __init__(self, live: LiveJob, settings: QAction) -> None:
        super().__init__("info")
        self._live = live
        self._is_dismissed = live.job.step is not None  # it was seen on first opening
        self._bar = progress_bar(self.tr("Installing the model"), 220)
        self.download = button("", self._install, "primary")
        self.folder = button(self.tr("Use a folder…"), self._choose_folder)
        self.retry = button(self.tr("Try again"), self._restart, "primary")
        self.cancel = button(self.tr("Cancel"), self._restart)
        self.dismiss = button(self.tr("Got it"), self._dismiss)
        self.agree = button(self.tr("Send this project’s text"), self._agree, "primary")
        self.other = button(self.tr("Choose another engine…"), settings.trigger)
        self.knock = button(self.tr("Try now"), self._restart)
        self._controls = (
            self._bar,
            self.download,
            self.folder,
            self.retry,
            self.cancel,
            self.dismiss,
            self.agree,
            self.knock,
            self.other,
        )
        self.add(*self._controls)
        for control in self.findChildren(QPushButton):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in the text
        live.engine_changed.connect(self._refresh)

    def _refresh(self) -> None:
        job, background = self._live.job, self._live.background
        model = preferences.find_model(job.engine)
        text, kind = "", "info"
        shown: tuple[object, ...] = ()
        if model:
            sized = self.tr("Download ({} MB)").format(model.megabytes)
            self.download.setText(sized if model.megabytes else self.tr("Download"))
        match background.state:
            case State.NOT_INSTALLED if organization().locks_models:
                text = self.tr(
                    "Your organization provides the models, and {} is not among them or is out "
                    "of reach. Ask support for it."
                ).format(job.engine)
                shown = (self.knock, self.other)
            case State.NOT_INSTALLED:
                text = self.tr(
                    "Questions and drafts need the model {}. It is downloaded once, "
                    "and then works offline."
                ).format(job.engine)
                if model and (others := Choices(model, job.languages).others):
                    instead = self.tr("If it cannot be had, the next best is taken: {}.")
                    text += " " + instead.format(", ".join(other.name for other in others))
                shown = (self.download, self.folder)
            case State.INSTALLING:
                text = f"{said(background.problem)} {self._installing()}".lstrip()
                shown = (self._bar, self.cancel)
            case State.WITHHELD if background.remote and background.objection:
                text = objected(background.remote, background.objection)
                shown = (self.other, *[self.agree] * (background.objection is Objection.UNASKED))
            case State.AWAY:
                calm = self.tr("You can go on working: drafts resume when {} is back.")
                text = f"{calm.format(job.engine)} {said(background.problem)}"
                shown = (self.knock, self.other)
            case State.FAILED:
                text, kind = background.problem, "bad"
                is_missing = model and not model.is_installed
                shown = (self.download, self.folder) if is_missing else (self.retry,)
                shown += () if model else (self.other,)
                if job.engine == preferences.NO_ENGINE:  # its folder was refused
                    shown = (self.folder, self.cancel)
            case State.NO_ENGINE if not (
                self._is_dismissed
                or job.sharing.forbids_mt
                or preferences.models_for(job.languages)
            ):
                text = self.tr("There is no model for {}. The editor works without drafts.")
                text, shown = text.format(pair_name(job.languages)), (self.folder, self.dismiss)
        for control in self._controls:
            control.setVisible(control in shown)
        self.say(text, kind)

    def _installing(self) -> str:
        progress, name = self._live.background.progress, self._live.background.installing
        done, total = progress.done // _MEGABYTE, progress.total // _MEGABYTE
        is_fetching = done < total
        self._bar.setRange(0, total if is_fetching else 0)
        self._bar.setValue(done)
        if is_fetching:
            return self.tr("Getting {}: {} of {} MB").format(name, done, total)
        return self.tr("Preparing {} for this computer…").format(name)

    def _install(self, folder: Path | None = None) -> None:
        self._live.background.install(folder)
        self._refresh()

    def _choose_folder(self) -> None:
        choose_path(self, self.tr("The folder that holds the model"), self._install)

    def _restart(self) -> None:
        self._live.background.restart()
        self._live.wake()
        self._refresh()

    def _agree(self) -> None:
        if remote := self._live.background.remote:
            self._live.do(lambda: self._live.background.agree(remote))
            self._refresh()

    def _dismiss(self) -> None:
        self._is_dismissed = True
        self._refresh()

"""What can be done with another version of the open project's document, from any step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from assistant.model.comparison import Comparison
from assistant.model.document import Chosen
from assistant.model.segment import Segment
from assistant.workflow.comparing import comparing, earlier
from assistant.workflow.comparing.earlier import Recycled
from assistant.workflow.reading import Reading, as_paths
from assistant.workflow.updating import updating
from assistant_ui.compare.dialog import ComparisonDialog, document_kinds
from assistant_ui.live_job import LiveJob
from assistant_ui.widgets.dialogs import Message, choose_path
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted


class VersionActions(QObject):
    updated = Signal(Path)
    jumped = Signal(int)

    def __init__(self, owner: QWidget, live: LiveJob) -> None:
        super().__init__(owner)
        self._owner, self._live, self._job = owner, live, live.job
        self._folder = live.job.path.parent if live.job.path else Path.home()

    def choose_earlier(self, *, is_folder: bool = False) -> None:
        self._choose(self.tr("Choose the earlier version"), self.compare_with, is_folder)

    def choose_later(self, *, is_folder: bool = False) -> None:
        self._choose(self.tr("Choose the new version"), self.offer_update, is_folder)

    def compare_with(self, path: Path) -> None:
        new = comparing.of_job(self._job)

        def work(is_cancelled: Callable[[], bool]) -> Comparison:
            lines = updating.is_read_by_lines(self._job)
            return comparing.compare(
                comparing.open_edition(path, new.language, lines, is_cancelled), new
            )

        self._run(self.tr("Comparing the versions"), path.name, work, self.show_earlier)

    def show_earlier(self, comparison: Comparison) -> None:
        work = partial(earlier.recyclable, self._job, comparison)
        show = partial(self._show_earlier, comparison)
        self._run(self.tr("Comparing the versions"), comparison.old.name, lambda _: work(), show)

    def _show_earlier(self, comparison: Comparison, pairs: list[tuple[Segment, Segment]]) -> None:
        heading = self.tr("Changes since {}").format(comparison.old.name)
        dialog = ComparisonDialog(self._owner, heading, comparison, self._folder)
        dialog.view.table.chosen.connect(dialog.reject)
        dialog.view.table.chosen.connect(self.jumped)
        if pairs:
            one, many = self.tr("Take {} translation"), self.tr("Take {} translations")
            dialog.offer(counted(len(pairs), one, many), partial(self._recycle, pairs))
            dialog.advice.say(
                self.tr(
                    "The earlier translations can fill the segments that nobody has translated. "
                    "They stay unconfirmed, with a note where the source has changed."
                )
            )
        dialog.open()

    def offer_update(self, chosen: Chosen) -> None:
        def work(is_cancelled: Callable[[], bool]) -> tuple[Reading, Comparison, bool]:
            reading = updating.read_version(self._job, chosen, is_cancelled)
            comparison = updating.compare_with(self._job, reading)
            return reading, comparison, updating.is_unrelated(comparison)

        name = as_paths(chosen)[0].name
        self._run(self.tr("Comparing the versions"), name, work, lambda got: self._ask(*got))

    def _ask(self, reading: Reading, comparison: Comparison, is_unrelated: bool) -> None:
        heading = self.tr("Update to {}").format(comparison.new.name)
        dialog = ComparisonDialog(self._owner, heading, comparison, self._folder)
        dialog.offer(self.tr("Update the project"), partial(self._update, reading))
        if is_unrelated:
            doubt = self.tr("It has little in common with this project. Is it the right file?")
            dialog.advice.say(doubt, "caution")
        else:
            dialog.advice.say(
                self.tr(
                    "Your work is copied to a new project, and this one stays as it is. Edited "
                    "segments keep their translation, to be corrected and confirmed again."
                )
            )
        dialog.open()

    def _update(self, reading: Reading) -> None:
        if path := self._job.path:
            self._run(
                self.tr("Updating the project"),
                reading.heading.name,
                lambda _: updating.update(path, reading).path,
                self.updated.emit,
            )

    def _recycle(self, pairs: Sequence[tuple[Segment, Segment]]) -> None:
        work = partial(earlier.recycled, self._job, pairs)
        self._run(self.tr("Taking the translations"), self._job.name, lambda _: work(), self._take)

    def _take(self, recycled: Recycled) -> None:
        if self._live.do(lambda: self._job.rewrite(*recycled)):
            one = self.tr("Took {} earlier translation.")
            many = self.tr("Took {} earlier translations.")
            self._live.told.emit(counted(len(recycled[0]), one, many))

    def _choose(self, heading: str, then: Callable[[Path], object], is_folder: bool) -> None:
        kinds = "" if is_folder else document_kinds()
        choose_path(self._owner.window(), heading, then, start=self._folder, kinds=kinds)

    def _run(
        self, heading: str, name: str, work: Callable[[Any], object], done: Callable[[Any], object]
    ) -> None:
        window, failure = self._owner.window(), self.tr("That could not be done")
        Waiting(
            window, heading, name, work, done, lambda e: Message(window, failure, str(e)).open()
        )

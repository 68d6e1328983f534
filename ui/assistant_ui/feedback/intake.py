"""Importing a table of feedback, filtering again, and removing a table's feedback."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from assistant.model.errors import ForewordError
from assistant.model.feedback import Received
from assistant.workflow.errands import Errand
from assistant.workflow.feedback import queue
from assistant_ui.library.activity import Activity
from assistant_ui.library.import_dialogs import ColumnsDialog, ReportDialog
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Message, choose_path
from assistant_ui.widgets.entries import Entry
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.parts import literal
from assistant_ui.wording import figure

_MOST_PROBLEMS = 200


class Intake(QObject):
    def __init__(self, page: QWidget, activity: Activity) -> None:
        super().__init__(page)
        self._page, self._activity, self._work = page, activity, Latest(self)
        self._work.failed.connect(activity.fail)
        self.removals = QMenu(self.tr("Remove a table’s feedback"), page)
        self.removals.aboutToShow.connect(self._list_origins)

    def close(self) -> None:
        self._activity.cancel()
        self._work.close()

    def choose(self) -> None:
        kinds = self.tr("Tables (*.xlsx *.csv *.tsv *.txt *.gz);;All files (*)")
        heading = self.tr("Choose a table of feedback")
        choose_path(self._page.window(), heading, self.take, kinds=kinds)

    def take(self, path: Path) -> None:
        def detect() -> tuple[str | None, str | None]:
            from assistant.workflow.feedback import feedback  # slow to load

            return feedback.likely_languages(path)

        self._work.run(detect, partial(self._confirm, path))

    def filter_again(self) -> None:
        from assistant.workflow.feedback import feedback

        def tell(moved: int) -> None:
            text = self.tr("The filter has learned from your decisions. Items moved: {}.")
            self._activity.tell(text.format(figure(moved)), "good")

        start = partial(Errand.calling, feedback.filter_again)
        self._activity.run(self.tr("Filtering…"), start, tell, self.tr("Filtering was stopped."))

    def _confirm(self, path: Path, languages: tuple[str | None, str | None]) -> None:
        from assistant.workflow.feedback import feedback

        def start() -> None:
            self._activity.run(
                self.tr("Filtering “{}”…").format(path.name),
                partial(Errand, feedback.import_in_worker, path, dialog.languages()),
                partial(self._report, path),
                self.tr("Import the table again to add the rest."),
            )

        text = self.tr("Confirm the languages of the feedback in “{}”.").format(path.name)
        dialog = ColumnsDialog(self._page, path, text)
        for picker, tag in zip((dialog.source, dialog.target), languages, strict=True):
            picker.setCurrentIndex(picker.findData(tag) if tag else -1)
        dialog.accepted.connect(start)
        dialog.open()

    def _report(self, path: Path, received: Received) -> None:
        *counts, problems = received
        text = self.tr("Passed: {}. Filtered out: {}. Remarks: {}. Already there: {}.")
        summary = text.format(*map(figure, counts))
        if not problems:
            self._activity.tell(summary, "good")
            return
        summary += " " + self.tr("Left out: {}.").format(figure(len(problems)))
        entries = [
            Entry(None, f"{path.name}, {said(place)}", said(message), glyph="warning")
            for place, message, *_ in problems[:_MOST_PROBLEMS]
        ]
        self._activity.tell(
            summary, "caution", lambda: ReportDialog(self._page, summary, entries).open()
        )

    def _list_origins(self) -> None:
        self.removals.clear()
        try:
            for origin in queue.origins():
                self.removals.addAction(literal(origin), partial(self._ask_to_remove, origin))
        except ForewordError as error:
            self._activity.fail(str(error))

    def _ask_to_remove(self, origin: str) -> None:
        def remove() -> None:
            start = partial(Errand.calling, queue.remove, origin)
            self._activity.run(self.tr("Removing…"), start, lambda _: self._activity.say(""), "")

        heading = self.tr("Remove the feedback from “{}”?").format(origin)
        text = self.tr("Your decisions on it go too. Termbases keep the entries that you accepted.")
        Message(self._page, heading, text, (self.tr("Remove"), remove), is_risky=True).open()

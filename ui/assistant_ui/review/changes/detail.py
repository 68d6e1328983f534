"""One change in its segment: the source, all that the reviser did there, and the comments."""

from PySide6.QtGui import QFont, QTextCharFormat
from PySide6.QtWidgets import QWidget

from assistant.model.report import Run
from assistant.model.scoring import Decision, Tracked
from assistant.model.text import Span, Text
from assistant.workflow.reviewing.reviewing import Item, tracked_runs
from assistant_ui.live_job import LiveJob
from assistant_ui.text.comparison import marked
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.translate.note_list import NoteList
from assistant_ui.widgets.parts import STRETCH, caption, column, refill

_EXCERPT = 110  # characters around a change


class Detail(QWidget):
    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._job, self._texts, self._notes = live.job, column(gap=6), NoteList(live)
        self.setLayout(column(self._texts, self._notes, STRETCH, margins=(0, 0, 8, 0)))

    def describe(self, item: Item) -> None:
        segment, (source, target) = self._job.segment(item.number), self._job.languages
        parts = {self.tr("Source"): Passage(segment.source, source)}
        if item.tracked:
            parts[self.tr("The reviser’s changes")] = _in_full(item.tracked, item.at, target)
        if not item.tracked or segment.target != item.tracked.after:
            parts[self.tr("As it stands")] = Passage(segment.target or Text(""), target)
        shown = ((caption(name), PassageLabel(passage)) for name, passage in parts.items())
        refill(self._texts, *(widget for pair in shown for widget in pair))
        self._notes.list(segment)


def excerpt(tracked: Tracked, at: int, language: str) -> Passage:
    """The other changes are shown as they were decided."""
    runs = tracked_runs(tracked)
    for other, decision in enumerate(tracked.decisions):
        if other != at:
            _, old, new = runs[3 * other : 3 * other + 3]
            kept = old if decision is Decision.REJECTED else new
            runs[3 * other + 1 : 3 * other + 3] = Run(kept.text), Run("")
    place = _place(runs, at)
    return marked(runs, language).excerpt(place.start, _EXCERPT + 2 * (place.end - place.start))


def _in_full(tracked: Tracked, at: int, language: str) -> Passage:
    runs, strong = tracked_runs(tracked), QTextCharFormat()
    strong.setFontWeight(QFont.Weight.Bold)
    whole = marked(runs, language)
    return Passage(whole.text, language, [*whole.highlights, Highlight(_place(runs, at), strong)])


def _place(runs: list[Run], at: int) -> Span:
    start, end = (sum(len(run.text) for run in runs[: 3 * at + count]) for count in (1, 3))
    return Span(start, end)

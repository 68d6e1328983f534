"""Beneath the candidates: the phrase in the memory's own sentences."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from assistant.model.concordance import Filters, Hit, Query, Results
from assistant.model.text import Text
from assistant.workflow.job import Job
from assistant_ui.commands import Commands
from assistant_ui.concordance.work import Lane
from assistant_ui.questions.soon import Soon
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import small_font
from assistant_ui.translation import said
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import STRETCH, Line, column, frame, refill, row, scrolling
from assistant_ui.wording import counted

_SHOWN = 3
_EXCERPT = 100  # characters: about two lines


class MemoryLines(QWidget):
    def __init__(self, job: Job, commands: Commands) -> None:
        super().__init__()
        self._job, self._lane = job, Lane(self, job.enclosed_folder)
        self._phrase, self._search = "", Soon(self, self._ask)
        self.hits: list[Hit] = []
        self.heading = Line(tone="muted", face=small_font(strong=True))
        self._more = KeyButton(commands.concordance, "link", self.tr("See all"))
        self._lines = column(gap=0)
        body = scrolling(column(self._lines, STRETCH, gap=0))
        body.setMinimumHeight(1)
        top = row(self.heading, self._more)
        top.setStretchFactor(self.heading, 1)
        self.setLayout(column(top, body, gap=2))
        self.setAccessibleName(self.tr("Concordance lines"))
        self._lane.failed.connect(lambda problem: self.heading.setText(said(problem)))

    def look_up(self, phrase: str) -> None:
        self._phrase = phrase
        self._lane.drop()
        self._show([], "")
        self._search.ask()

    def close_down(self) -> None:
        self._lane.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._show(self.hits, self.heading.text())

    def _ask(self) -> None:
        query = Query(self._phrase, self._job.languages, True, filters=Filters(self._job.memories))
        self._lane.ask(lambda concordancer: concordancer.search(query), self._take)

    def _take(self, found: Results) -> None:
        """One line for each of the commonest translations, before a second for any."""
        firsts = [next(h for h in found.hits if h.unit in t.units) for t in found.translations]
        one, many = self.tr("{}{} time in the memory"), self.tr("{}{} times in the memory")
        heading = counted(found.total, one, many, "+" * found.is_capped)
        none = self.tr("No sentence in the memory has it.")
        self._show(
            [*dict.fromkeys([*firsts, *found.hits])][:_SHOWN], heading if found.hits else none
        )

    def _show(self, hits: list[Hit], heading: str) -> None:
        self.hits = hits
        self.heading.setText(heading)
        self._more.setVisible(bool(hits))
        refill(self._lines, *map(self._line, hits))

    def _line(self, hit: Hit) -> QWidget:
        sides = []
        for at, look in enumerate((highlights.asked(), highlights.answered())):
            text, span = hit.lines[at]
            marked = [Highlight(span, look)] if span else []
            whole = Passage(Text(text), self._job.languages[at], marked)
            sides.append(PassageLabel(whole.excerpt(hit.position(at).start, _EXCERPT)))
        return frame("foot", column(*sides, gap=1, margins=(0, 5, 0, 5)))

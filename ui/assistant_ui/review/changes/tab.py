"""The Review step's list of the reviser's changes."""

from bisect import bisect_left
from functools import partial
from itertools import chain

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QMenu

from assistant.model.scoring import Decision
from assistant.model.text import Text
from assistant.workflow.reviewing import reviewing
from assistant.workflow.reviewing.report import write_revision
from assistant.workflow.reviewing.reviewing import Item, Survey
from assistant_ui.commands import Commands
from assistant_ui.library.shelf import menu_button
from assistant_ui.live_job import LiveJob
from assistant_ui.review.changes.detail import Detail, excerpt
from assistant_ui.review.reading import ReadingTab
from assistant_ui.segments.changes import Line
from assistant_ui.segments.prompts import CommentDialog
from assistant_ui.text.passage import Passage
from assistant_ui.theme.fonts import font
from assistant_ui.widgets import parts
from assistant_ui.widgets.parts import STRETCH, button, column, row, scrolling
from assistant_ui.wording import figure


class ChangesTab(ReadingTab):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands, self.tr("The reviser’s changes"))
        tr = self.tr
        self.items: list[Item] = []
        self._left_at: tuple[int, int] | None = None  # a segment and a row, to come back to
        self.handlers = {commands.comment: self._comment}
        self._deciding = [
            self.key(tr("Accept"), partial(self._decide, Decision.ACCEPTED), "A"),
            self.key(tr("Reject"), partial(self._decide, Decision.REJECTED), "R"),
            self.key(tr("Variant"), partial(self._decide, Decision.VARIANT), "V"),
        ]
        self._deciding[2].setToolTip(tr("The change stays, but is not counted as a correction."))
        comment = self.key(tr("Comment"), self._comment, "C")
        edit = self.key(tr("Edit"), self._edit, "Return", "Enter")
        self.list.doubleClicked.connect(self._edit)
        self.list.selectionModel().currentRowChanged.connect(self._describe)

        self._rate, self._counts = parts.label(face=font(strong=True)), parts.Line(tone="muted")
        self.revising = QCheckBox(tr("I am revising"))
        self.revising.setChecked(commands.revise.isChecked())
        self.revising.clicked.connect(commands.revise.trigger)
        commands.revise.toggled.connect(self.revising.setChecked)
        self._accept_rest = button(tr("Accept the rest"), self._accept_the_rest)
        reports = QMenu(self)
        reports.addAction(tr("As a Word document (.docx)"), partial(self._report, "docx"))
        reports.addAction(tr("As a web page (.html)"), partial(self._report, "html"))
        self._reports = menu_button(tr("Report"), reports)
        self.empty.offer(button(tr("Take back a revised file…"), commands.take_back.trigger))
        self.detail = Detail(live)
        deciding = row(*map(self.key_button, self._deciding), STRETCH)
        others = row(*(self.key_button(each, "link") for each in (comment, edit)), STRETCH)
        bar = row(self._rate, self._counts, self.revising, self._accept_rest, self._reports, gap=12)
        bar.setStretchFactor(self._counts, 1)
        self.lay_out(bar, column(deciding, scrolling(column(self.detail)), others, gap=12))

    def read(self) -> None:
        self.work.run(partial(reviewing.survey, self.job), self._show)

    def show_segment(self, number: int) -> None:
        if self.items[self.list.at].number != number:
            self.list.go_to(bisect_left(self.items, number, key=lambda item: item.number))
        self._describe()

    def _show(self, survey: Survey) -> None:
        self.items, counted = survey
        number, at = self._left_at or (0, 0)
        if not (at < len(self.items) and self.items[at].number == number):
            at = bisect_left(self.items, number, key=lambda item: item.number)
        self.list.relist(len(self.items), self._line)
        self.fill(bool(self.items))
        self.list.go_to(min(at, len(self.items) - 1))
        self._describe()
        rate = QLocale().toString(counted.rate, "f", 2)
        self._rate.setText(self.tr("Correction rate: {}%").format(rate) * bool(self.items))
        decisions = counted.decisions
        counts = counted.changes, decisions[Decision.VARIANT], counted.words
        text = self.tr("Changes: {}, less variants: {}. Words: {}. To decide: {}.")
        said = text.format(*map(figure, (*counts, decisions[Decision.OPEN])))
        self._counts.setText(said * bool(self.items))
        self._accept_rest.setEnabled(bool(decisions[Decision.OPEN]))
        self._reports.setEnabled(bool(self.items))
        self.empty.say(
            "review",
            self.tr("No reviser’s changes yet"),
            self.tr(
                "To revise here, tick “I am revising” and edit in the Translate step. "
                "Or take back a file that a reviser has corrected."
            ),
        )

    def _item(self, at: int) -> Item:
        return reviewing.current(self.job, self.items[at])

    def _line(self, at: int) -> Line:
        item, language = self._item(at), self.job.languages.target
        segment = self.job.segment(item.number)
        glyph, tone, state = {
            Decision.OPEN: ("edited", "accent", self.tr("To decide")),
            Decision.ACCEPTED: ("confirmed", "good", self.tr("Accepted")),
            Decision.REJECTED: ("close", "bad", self.tr("Rejected")),
            Decision.VARIANT: ("repeated", "good", self.tr("Variant")),
            None: ("note", "muted", self.tr("Comment")),
        }[item.decision]
        heading = self.tr("Segment {}").format(item.number)
        if not (tracked := item.tracked):
            said = " ".join(note.text for note in segment.notes[-1:])
            return Line(
                glyph, tone, heading, state, Passage(Text(said), "und").excerpt(0, 160), said
            )
        old, new = tracked.differences[item.at]
        words = old.of(tracked.before.target.plain), new.of(tracked.after.plain)
        passage, spoken = excerpt(tracked, item.at, language), self.tr("“{}” becomes “{}”")
        if not any(words):
            passage = Passage(Text(spoken := self.tr("Only the tags were changed.")), "und")
        return Line(glyph, tone, heading, state, passage, spoken.format(*words))

    def _describe(self) -> None:
        if self.list.at >= 0:
            self.detail.describe(item := self._item(self.list.at))
            self._left_at = item.number, self.list.at
            for command in self._deciding:
                command.setEnabled(item.tracked is not None)

    def _decide(self, decision: Decision) -> None:
        at = self.list.at
        self.failure.say("")
        if self.live.do(
            partial(reviewing.decide, self.job, [self.items[at]], decision), self.failure.say
        ):
            onward = chain(range(at + 1, len(self.items)), range(at))
            due = (row for row in onward if self.items[row].decision is Decision.OPEN)
            self.list.go_to(next((r for r in due if self._item(r).decision is Decision.OPEN), at))

    def _accept_the_rest(self) -> None:
        accepting = partial(reviewing.accepting_the_rest, self.job)
        self.wait_for(self.tr("Accepting the changes"), accepting, self.live.do)

    def _comment(self) -> None:
        if self.list.at >= 0:
            CommentDialog(self, self.live, self.items[self.list.at].number).open()

    def _edit(self) -> None:
        self.jumped.emit(self.items[self.list.at].number)

    def _report(self, ending: str) -> None:
        self.export(f"changes.{ending}", partial(write_revision, self.job))

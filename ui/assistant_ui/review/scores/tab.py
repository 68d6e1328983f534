"""The Review step's score sheets."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox

from assistant.model.scoring import Card, Category, Grade, Sheets, Subject
from assistant.model.text import Text
from assistant.workflow.scoring import scoring
from assistant.workflow.scoring.export import write_sheets
from assistant.workflow.scoring.scoring import Scorer
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.review.reading import ReadingTab
from assistant_ui.review.scores.reader import Reader
from assistant_ui.review.scores.scale import ScaleDialog
from assistant_ui.review.scores.sheet import DetailedSheet, SimpleSheet, grade_names
from assistant_ui.segments.changes import Line
from assistant_ui.text.passage import Passage
from assistant_ui.widgets.parts import STRETCH, button, column, key_of, label, row, scrolling
from assistant_ui.wording import counted


class ScoresTab(ReadingTab):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands, self.tr("Segments to score"))
        tr = self.tr
        self.scorer: Scorer | None = None
        self.sheets: Sheets | None = None
        self._numbers: list[int] = []
        self.list.side_width = 180
        self.reader = Reader(self.job.languages)
        self.handlers = {commands.switch_side: self.reader.switch_side}
        self.kind = self._choice(tr("Which sheet"), tr("Simple sheet"), tr("Detailed sheet"))
        self.subject = self._choice(
            tr("What is scored"), tr("Of the drafts"), tr("Of the translations, before revision")
        )
        self.kind.activated.connect(self._turn)
        self.subject.activated.connect(self.read)
        self._simple, self._detailed = SimpleSheet(), DetailedSheet()
        self._simple.chosen.connect(self._mark)
        self._detailed.chosen.connect(self._mark)
        for at in range(len(Category)):
            self.key(str(at + 1), partial(self._mark, at), str(at + 1))
        self.key(tr("Next segment"), self._pass_on, "Return", "Enter")
        self.key(tr("Clear"), self._clear, "Del", "Backspace")
        self.key(tr("Previous word"), partial(self.reader.step, -1), "Left")
        self.key(tr("Next word"), partial(self.reader.step, 1), "Right")
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.doubleClicked.connect(lambda: self.jumped.emit(self.reader.card.number))

        self._keys = label(tone="muted", wrap=True)
        self._scale = button(tr("Weights and pass marks…"), self._edit_scale)
        self._export = button(tr("Export"), partial(self.export, "scores.xlsx", self._write))
        reading = scrolling(column(self.reader))
        self.reader.pointed.connect(lambda height: reading.ensureVisible(0, height, 0, 60))
        side = column(reading, self._keys)
        side.setStretchFactor(reading, 1)
        bar = row(self.kind, self.subject, STRETCH, self._scale, self._export)
        self.lay_out(bar, side, self._simple, self._detailed)
        self._turn()

    @property
    def is_detailed(self) -> bool:
        return bool(self.kind.currentIndex())

    def read(self) -> None:
        job, subject = self.job, list(Subject)[self.subject.currentIndex()] if self.scorer else None
        kept = self.scorer if self.list.at >= 0 else None

        def work() -> tuple[Scorer, list[int], Sheets]:
            scorer = kept if kept and kept.subject is subject else Scorer(job, subject)
            cards = scorer.cards()
            sheets = scoring.add_up(cards, scoring.scale(job))
            return scorer, [card.number for card in cards], sheets

        self.work.run(work, lambda found: self._show(*found))

    def show_segment(self, number: int) -> None:
        self.list.go_to(min(bisect_left(self._numbers, number), len(self._numbers) - 1))
        self._describe()

    def _choice(self, name: str, *texts: str) -> QComboBox:
        made = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        made.setAccessibleName(name)
        made.addItems(texts)
        return made

    def _show(self, scorer: Scorer, numbers: list[int], sheets: Sheets) -> None:
        self.scorer, self._numbers, self.sheets = scorer, numbers, sheets
        number = self.reader.card.number
        self.subject.setCurrentIndex(list(Subject).index(scorer.subject))
        self.list.relist(len(numbers), self._line)
        self.fill(bool(numbers))
        self.show_segment(number)
        self._simple.add_up(sheets)
        self._detailed.add_up(sheets)
        self._export.setEnabled(bool(sheets.graded or sheets.read))
        detail = self.tr("Segments are listed here to be scored once they have some.")
        headings = self.tr("There are no drafts"), self.tr("There are no translations")
        self.empty.say("review", headings[self.subject.currentIndex()], detail)

    def _turn(self) -> None:
        self._simple.setVisible(not self.is_detailed)
        self._detailed.setVisible(self.is_detailed)
        simple = self.tr("A digit grades the sentence. Enter keeps the proposal. Delete clears.")
        detailed = self.tr(
            "← → choose a word, and {} the source. A digit marks it serious; again, minor. "
            "Enter goes on. Delete clears."
        ).format(key_of(self.commands.switch_side))
        self._keys.setText(detailed if self.is_detailed else simple)
        self.list.forget()
        self._describe()

    def _card(self, at: int) -> Card:
        number = self._numbers[at]
        return (self.scorer and self.scorer.card(number)) or Card(number, "", "")

    def _line(self, at: int) -> Line:
        card, look, state = self._card(at), ("new", "muted"), self.tr("Not scored")
        if self.is_detailed and card.faults is not None:
            state = counted(len(card.faults), self.tr("{} error"), self.tr("{} errors"))
            look = ("flag", "bad") if card.faults else ("confirmed", "good")
        elif not self.is_detailed and card.grade:
            name = grade_names()[card.grade]
            state = name if card.given else self.tr("{}?").format(name)
            look = ("confirmed", "good") if card.given else ("question", "muted")
        passage = Passage(Text(card.text), self.job.languages.target).excerpt(0, 80)
        return Line(*look, self.tr("Segment {}").format(card.number), state, passage, card.text)

    def _describe(self) -> None:
        if self.list.at >= 0:
            self.reader.read(self._card(self.list.at), is_by_word=self.is_detailed)

    def _mark(self, line: int) -> None:
        card = self.reader.card
        if word := self.reader.word:
            self._store(scoring.with_fault(card, word, list(Category)[line]))
        elif not self.is_detailed and line < len(Grade):
            self._store(replace(card, given=list(Grade)[line]), moves_on=True)

    def _pass_on(self) -> None:
        card = self.reader.card
        if self.is_detailed:
            self._store(replace(card, faults=card.faults or {}), moves_on=True)
        else:
            self._store(replace(card, given=card.grade), moves_on=True)

    def _clear(self) -> None:
        card, word = self.reader.card, self.reader.word
        if not self.is_detailed:
            self._store(replace(card, given=None))
        elif word and card.faults:
            self._store(scoring.with_fault(card, word, None))
        else:
            self._store(replace(card, faults=None))

    def _store(self, card: Card, *, moves_on: bool = False) -> None:
        scorer, is_same = self.scorer, card == self.reader.card
        if scorer and (is_same or self.live.do(partial(scorer.mark, card))) and moves_on:
            self.list.go_to(self.list.at + 1)

    def _edit_scale(self) -> None:
        if self.sheets:
            ScaleDialog(self, self.job, self.sheets.scale, self.read).open()

    def _write(self, path: Path) -> None:
        cards = Scorer(self.job, self.scorer.subject if self.scorer else None).cards()
        write_sheets(self.job, cards, scoring.add_up(cards, scoring.scale(self.job)), path)

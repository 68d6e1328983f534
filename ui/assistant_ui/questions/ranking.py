"""Beside the card: the open questions, best first, the answers, and what the memory settled."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from assistant.model.question import Answer, Question
from assistant.workflow import asking
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.subject import Subject, usual_in_memory
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import column, label
from assistant_ui.wording import figure, provenance_name, reason_name

QUESTIONS, ANSWERS, SETTLED = range(3)


class Ranking(QWidget):
    moved = Signal(object)  # to a Question or an Answer
    chosen = Signal(object)

    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live, tr = live, self.tr
        self._names = (tr("Questions"), tr("Answers"), tr("Settled"))
        self._hints = (
            tr("Phrases worth asking about are listed here, best first."),
            tr("Your answers are listed here, to change or withdraw."),
            tr("What the memory settles without asking is listed here, to change or take back."),
        )
        self.tabs = QTabBar(drawBase=False, expanding=True, usesScrollButtons=False)
        self.tabs.setAccessibleName(tr("Questions, answers, or what the memory settled"))
        self.tabs.setStyleSheet("QTabBar::tab { padding-left: 3px; padding-right: 3px; }")
        for name in self._names:
            self.tabs.addTab(name)
        self.entries = EntryList(self._names[QUESTIONS])
        self._hint = label(tone="muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self._hint.setMargin(16)
        layout = column(self.tabs, self.entries, self._hint, gap=6)
        layout.setStretchFactor(self._hint, 1)
        self.setLayout(layout)
        self._lists: tuple[Sequence[Question | Answer], ...] = ((), (), ())
        self._subject: Subject | None = None
        self.tabs.currentChanged.connect(self._fill)
        self.entries.moved.connect(self.moved)
        self.entries.chosen.connect(self.chosen)

    def list(self, questions: Sequence[Question], subject: Subject | None) -> None:
        self._lists = (questions, self._live.job.answers[::-1], self._live.job.settled)
        for tab, values in enumerate(self._lists):
            self.tabs.setTabText(tab, f"{self._names[tab]} ({figure(len(values))})")
        has_moved, self._subject = subject is not self._subject, subject
        self._fill()
        if has_moved:
            self.entries.scrollTo(self.entries.currentIndex())

    def _fill(self) -> None:
        tab, job = self.tabs.currentIndex(), self._live.job
        put_off = dict.fromkeys(job.skipped, self.tr("Skipped"))
        put_off |= dict.fromkeys(asking.taken_back(job), self.tr("Taken back from the memory"))
        entries = [
            self._question(value, put_off.get(value.name, ""))
            if isinstance(value, Question)
            else (self._settled if tab == SETTLED else self._answer)(value)
            for value in self._lists[tab]
        ]
        place = self.entries.verticalScrollBar().value()
        self.entries.list(entries)
        self.entries.setAccessibleName(self._names[tab])
        self.entries.setCurrentRow(
            next((n for n, e in enumerate(entries) if self._is_shown(e.value)), -1)
        )
        self.entries.verticalScrollBar().setValue(place)
        self.entries.setVisible(bool(entries))
        self._hint.setVisible(not entries)
        self._hint.setText(self._hints[tab])

    def _is_shown(self, value: Question | Answer) -> bool:
        if self._subject is None:
            return False
        if isinstance(value, Answer):
            return value == self._subject.answer
        return self._subject.answer is None and value.name == self._subject.name

    def _question(self, question: Question, put_off: str) -> Entry:
        remarks = [put_off] if put_off else [*map(reason_name, question.reasons[:1])]
        if asking.comments_on(self._live.job, question.source, question.occurrences):
            remarks.insert(0, self.tr("Has a comment"))
        elif not (question.pays or put_off):
            remarks.insert(0, self.tr("Saves little"))
        tone = "text" if question.pays and not put_off else "muted"
        return Entry(question, question.name, " · ".join(remarks), _times(question), tone=tone)

    def _answer(self, answer: Answer) -> Entry:
        reach = self.tr("limited") if answer.occurrences else ""
        return Entry(answer, answer.source, answer.target, reach)

    def _settled(self, answer: Answer) -> Entry:
        question = self._live.background.question_of(answer)
        usual = usual_in_memory(question)
        detail = f"{answer.target} · {provenance_name(usual)}" if usual else answer.target
        return Entry(answer, answer.source, detail, _times(question) if question else "")


def _times(question: Question) -> str:
    return f"{figure(len(question.occurrences))}×"

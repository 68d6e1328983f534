"""Beside the card: the open questions, best first, and the answers given."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from assistant.model.question import Answer, Question
from assistant_ui.questions.subject import Subject
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.parts import column, label
from assistant_ui.wording import figure, reason_name

_QUESTIONS, _ANSWERS = range(2)


class Ranking(QWidget):
    moved = Signal(object)  # to a Question or an Answer
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.tabs = QTabBar(drawBase=False, expanding=True, usesScrollButtons=False)
        self.tabs.setAccessibleName(self.tr("Questions or answers"))
        self.tabs.addTab("")
        self.tabs.addTab("")
        self.entries = EntryList(self.tr("Questions, best first"))
        self._hint = label(tone="muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self._hint.setMargin(16)
        layout = column(self.tabs, self.entries, self._hint, gap=6)
        layout.setStretchFactor(self._hint, 1)
        self.setLayout(layout)
        self._lists: tuple[list[Entry], list[Entry]] = ([], [])
        self._subject: Subject | None = None
        self.tabs.currentChanged.connect(self._fill)
        self.entries.moved.connect(self.moved)
        self.entries.chosen.connect(self.chosen)

    def list(
        self,
        questions: Sequence[Question],
        skipped: frozenset[str],
        answers: Sequence[Answer],
        subject: Subject | None,
    ) -> None:
        self._lists = (
            [self._question(question, question.source in skipped) for question in questions],
            [self._answer(answer) for answer in reversed(answers)],
        )
        self.tabs.setTabText(_QUESTIONS, self.tr("Questions ({})").format(figure(len(questions))))
        self.tabs.setTabText(_ANSWERS, self.tr("Answers ({})").format(figure(len(answers))))
        has_moved, self._subject = subject is not self._subject, subject
        self._fill()
        if has_moved:
            self.entries.scrollTo(self.entries.currentIndex())

    def _fill(self) -> None:
        is_questions = self.tabs.currentIndex() == _QUESTIONS
        entries = self._lists[self.tabs.currentIndex()]
        place = self.entries.verticalScrollBar().value()
        self.entries.list(entries)
        self.entries.setAccessibleName(
            self.tr("Questions, best first") if is_questions else self.tr("Answers")
        )
        self.entries.setCurrentRow(
            next((n for n, e in enumerate(entries) if self._is_shown(e.value)), -1)
        )
        self.entries.verticalScrollBar().setValue(place)
        self.entries.setVisible(bool(entries))
        self._hint.setVisible(not entries)
        self._hint.setText(
            self.tr("Phrases worth asking about are listed here, best first.")
            if is_questions
            else self.tr("Your answers are listed here, to change or withdraw.")
        )

    def _is_shown(self, value: Question | Answer) -> bool:
        if self._subject is None:
            return False
        if isinstance(value, Answer):
            return value == self._subject.answer
        return self._subject.answer is None and value.source == self._subject.source

    def _question(self, question: Question, is_skipped: bool) -> Entry:
        why = reason_name(question.reasons[0]) if question.reasons else ""
        times = f"{figure(len(question.occurrences))}×"
        if is_skipped:
            return Entry(question, question.source, self.tr("Skipped"), times, tone="muted")
        return Entry(question, question.source, why, times)

    def _answer(self, answer: Answer) -> Entry:
        reach = self.tr("limited") if answer.occurrences else ""
        return Entry(answer, answer.source, answer.target, reach)

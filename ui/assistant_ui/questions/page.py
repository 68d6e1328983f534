"""The Questions step: which card is shown, and what answering it does."""

from PySide6.QtWidgets import QStackedWidget

from assistant.model.question import Answer, Question
from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.card import Card
from assistant_ui.questions.curve import Gains
from assistant_ui.questions.no_question import NoQuestion
from assistant_ui.questions.outcome import Outcome
from assistant_ui.questions.ranking import Ranking
from assistant_ui.questions.subject import Subject
from assistant_ui.step import Step
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import column, frame, row

_LIST_WIDTH = 268


class QuestionsPage(Step):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self.subject: Subject | None = None  # only the user changes it, once there is one
        self.ranking = Ranking()
        self.gains = Gains()
        self._onward = KeyButton(commands.translate, text=self.tr("Go on to Translate"))
        self.card = Card(live, commands)
        self.empty = NoQuestion(live, commands)
        self.outcome = Outcome(live, commands, self.jumped.emit)
        self._faces = QStackedWidget()
        self._faces.addWidget(self.empty)
        self._faces.addWidget(self.card)

        left = column(self.ranking, self.gains, self._onward, gap=10)
        left.setStretchFactor(self.ranking, 1)
        beside = frame("", left)
        beside.setFixedWidth(_LIST_WIDTH)
        right = column(self._faces, self.outcome, gap=0)
        right.setStretchFactor(self._faces, 1)
        self.setLayout(row(beside, frame("card", right), gap=14, margins=14))

        self.handlers = {
            commands.accept: lambda: self._give(self.job.typeset(self.card.field.answer())),
            commands.keep_source: lambda: self._give(self.subject.source if self.subject else ""),
            commands.skip: self._skip,
            commands.limit: self.card.toggle_limit,
            commands.withdraw: self._withdraw,
        }
        self.ranking.moved.connect(self._open)
        self.ranking.chosen.connect(self._open)
        self.ranking.chosen.connect(lambda _: self.card.field.setFocus())
        self.card.contexts.jumped.connect(self.jumped)
        live.changed.connect(self._refresh_if_touched)

    def enter(self) -> None:
        super().enter()
        if not self._is_standing(self.subject):
            self.subject = None  # it was answered or withdrawn in another step
        self._present(self.subject or self._next())
        self._focus()

    def return_to(self, phrase: str) -> None:
        """After an undo or redo, which may have opened or closed the phrase's question."""
        if self.is_active:
            question = next((q for q in self._askable() if q.source == phrase), None)
            answer = next((a for a in self.job.answers if a.source == phrase), None)
            if question or answer:
                self._open(question or answer)
            else:
                self._present(self._next())
            self._focus()

    def _askable(self) -> list[Question]:
        skipped = self.job.skipped
        return [q for q in self.live.background.questions if q.source not in skipped]

    def _next(self, after: str = "") -> Subject | None:
        return next((Subject.of(q) for q in self._askable() if q.source != after), None)

    def _is_standing(self, subject: Subject | None) -> bool:
        if subject and subject.answer:
            return subject.answer in self.job.answers
        return bool(subject and subject.question and self.live.job.is_open(subject.question))

    def _open(self, value: Question | Answer | None) -> None:
        if isinstance(value, Answer):
            asked = next(
                (q for q in self.live.background.answered if q.source == value.source), None
            )
            found = sorted({*self.job.rulebook.occurrences(value.source), *value.occurrences})
            self._present(Subject(value.source, tuple(found), asked, value))
            self.outcome.follow(value, drafts=False)
        elif value:
            self._present(Subject.of(value))

    def _present(self, subject: Subject | None) -> None:
        if subject and subject is not self.subject:
            self.card.present(subject)
            self.live.expect_answer(subject.source)
        self.subject = subject
        self._faces.setCurrentWidget(self.card if subject else self.empty)
        for action in self.handlers:
            action.setEnabled(subject is not None)
        self.commands.skip.setEnabled(bool(subject and not subject.answer))
        self.commands.withdraw.setEnabled(bool(subject and subject.answer))
        self._onward.setVisible(subject is not None)
        self.empty.explain()
        self._list()

    def _focus(self) -> None:
        (self.card.field if self.subject else self.empty).setFocus()

    def _list(self) -> None:
        background, subject = self.live.background, self.subject
        questions = background.questions
        shown = subject.question if subject and not subject.answer else None
        if latest := next((q for q in questions if shown and q.source == shown.source), None):
            self.card.catch_up(latest)
        elif shown and self.job.is_open(shown):
            questions.insert(0, shown)  # it has dropped out of the ranking, but not off the card
        self.ranking.list(questions, self.job.skipped, self.job.answers, subject)
        self.gains.plot([q.worth for q in background.answered], [q.worth for q in self._askable()])

    def _refresh_if_touched(self, change: Change) -> None:
        if not (change.questions and self.is_active):
            return
        if self.subject:
            self._list()
        else:
            was_waiting = self.window().focusWidget() in (self.empty, None)
            self._present(self._next())
            if was_waiting:
                self._focus()

    def _give(self, target: str) -> None:
        subject, answer = self.subject, self.card.answer(target)
        assert subject
        if not target:
            self.live.told.emit(self.tr("Type a translation first."))
        elif answer is None:
            self.live.told.emit(self.tr("Tick the occurrences that the answer is for."))
            self.card.contexts.setFocus()
        elif answer == subject.answer:
            self._move_on()
        elif self.live.do(lambda: self.job.answer(answer, replacing=subject.answer)):
            stored = self.job.standing(answer)
            if subject.answer:
                self._open(stored)
            elif answer.occurrences and self._is_standing(subject):
                self.card.present(subject)  # the other occurrences may want another answer
                self.outcome.follow(stored, drafts=False)
            else:
                self._move_on(subject.source)
                self.outcome.follow(stored, drafts=True)
            self._focus()

    def _skip(self) -> None:
        subject = self.subject
        if subject and self.live.do(lambda: self.job.skip(subject.source)):
            self._move_on()

    def _withdraw(self) -> None:
        answer = self.subject.answer if self.subject else None
        if answer and self.live.do(lambda: self.job.withdraw(answer)):
            self.live.told.emit(self.tr("The answer for “{}” is withdrawn.").format(answer.source))
            self.ranking.tabs.setCurrentIndex(0)
            self.return_to(answer.source)

    def _move_on(self, after: str = "") -> None:
        self.ranking.tabs.setCurrentIndex(0)
        self._present(self._next(after))
        self._focus()

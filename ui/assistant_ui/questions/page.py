"""The Questions step: which card is shown, and what answering it does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from assistant.model.question import Answer, Question
from assistant.workflow import asking, term_adding
from assistant.workflow.job import Change
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.card import Card
from assistant_ui.questions.curve import Gains
from assistant_ui.questions.no_question import NoQuestion
from assistant_ui.questions.outcome import Outcome
from assistant_ui.questions.ranking import QUESTIONS, Ranking
from assistant_ui.questions.sheets import Sheets
from assistant_ui.questions.soon import Soon
from assistant_ui.questions.subject import Subject
from assistant_ui.step import Step
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import column, frame, restyle, row

_LIST_WIDTH = 300


class QuestionsPage(Step):
    looked_up = Signal(str)  # the user wants this phrase in the concordancer

    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__(live, commands)
        self.subject: Subject | None = None  # only the user changes it, once there is one
        self.ranking, self.gains, self.sheets = Ranking(live), Gains(), Sheets(live, commands)
        self._onward = KeyButton(commands.translate, text=self.tr("Go on to Translate"))
        self.card = Card(live, commands)
        self.empty = NoQuestion(live, commands)
        self.outcome = Outcome(live, commands, self.jumped.emit)
        self.enough = Note("good")
        self._relist = Soon(self, self._list)
        self._expect = Soon(self, self._expect_answer)
        self._faces = QStackedWidget()
        self._faces.addWidget(self.empty)
        self._faces.addWidget(self.card)

        left = column(self.ranking, self.sheets, self.gains, self._onward, gap=6)
        left.setStretchFactor(self.ranking, 1)
        beside = frame("", left)
        beside.setFixedWidth(_LIST_WIDTH)
        right = column(self._faces, self.outcome, gap=0)
        right.setStretchFactor(self._faces, 1)
        main = column(self.enough, frame("card", right))
        main.setStretch(1, 1)
        self.setLayout(row(beside, main, gap=14, margins=14))

        self._on_card = {
            commands.accept: lambda: self._give(self._typed()),
            commands.add_term: self._give_as_term,
            commands.keep_source: lambda: self._give(self._phrase()),
            commands.concordance: lambda: self.looked_up.emit(self._phrase()),
            commands.skip: self._skip,
            commands.limit: self.card.toggle_limit,
            commands.withdraw: self._withdraw,
        }
        opening = {commands.open_reference: self.card.earlier.open}
        self.handlers = {**self._on_card, **self.sheets.handlers, **opening}
        self.ranking.moved.connect(self._open)
        self.ranking.chosen.connect(self._open)
        self.ranking.chosen.connect(lambda _: self.card.field.setFocus())
        self.card.contexts.jumped.connect(self.jumped)
        self.sheets.taken.connect(self._resume)
        live.changed.connect(self._refresh_if_touched)

    def enter(self) -> None:
        super().enter()
        self._resume()

    def close_down(self) -> None:
        self.card.memory.close_down()
        for waiting in self.findChildren(Soon):
            waiting.stop()

    def return_to(self, name: str) -> None:
        """After an undo or redo, which may have opened or closed the question of that name."""
        if self.is_active:
            known = filter(None, [self.live.background.question_named(name), *self._questions()])
            questions = (q for q in known if name in (q.name, q.source) and self.job.is_open(q))
            answers = (a for a in (*self.job.answers, *self.job.settled) if a.source == name)
            if found := next(questions, None) or next(answers, None):
                self._open(found)
            else:
                self._present(self._next())
            self._focus()

    def _resume(self) -> None:
        """The card may have been answered or withdrawn meanwhile, in another step or by a sheet."""
        self._present(self.subject if self._is_standing(self.subject) else self._next())
        self._focus()

    def _questions(self) -> list[Question]:
        return asking.commented_first(self.job, self.live.background.questions)

    def _next(self, after: str = "") -> Subject | None:
        closed = self.job.skipped | {after}
        return next((Subject.of(q) for q in self._questions() if q.name not in closed), None)

    def _is_standing(self, subject: Subject | None) -> bool:
        if subject and subject.answer:
            return subject.answer in (self.job.settled if subject.is_settled else self.job.answers)
        return bool(subject and subject.question and self.job.is_open(subject.question))

    def _open(self, value: Question | Answer) -> None:
        if isinstance(value, Answer):
            self._present(Subject.answered(self.live, value))
            self.outcome.follow(value, drafts=False)
        else:
            self._present(Subject.of(value))

    def _present(self, subject: Subject | None) -> None:
        if subject and subject is not self.subject:
            self.card.present(subject)
            self._expect.ask()
        self.subject = subject
        self._faces.setCurrentWidget(self.card if subject else self.empty)
        for action in self._on_card:
            action.setEnabled(subject is not None)
        self.commands.skip.setEnabled(bool(subject and not subject.answer))
        self.commands.withdraw.setEnabled(bool(subject and subject.answer))
        self._onward.setVisible(subject is not None)
        self.empty.explain()
        self._list()
        # Only with a new card, since it moves what is under it.
        stop = self.tr("You can stop here. What is left is quicker to correct in the drafts.")
        is_idle = subject and not (subject.answer or self.card.comments.text())
        self.enough.say(stop if is_idle and self.gains.is_enough else "")

    def _expect_answer(self) -> None:
        if self.subject:
            self.live.expect_answer(self.subject.source)

    def _focus(self) -> None:
        (self.card.field if self.subject else self.empty).setFocus()

    def _list(self) -> None:
        self._relist.stop()
        questions, subject, skipped = self._questions(), self.subject, self.job.skipped
        self.gains.plot(self.live.background, [q for q in questions if q.name not in skipped])
        restyle(self._onward, "primary" if self.gains.is_enough else "")
        shown = subject.question if subject and not subject.answer else None
        if latest := next((q for q in questions if shown and q.name == shown.name), None):
            self.card.catch_up(latest)
        elif shown and self.job.is_open(shown):
            questions.insert(0, shown)  # it has dropped out of the ranking, but not off the card
        if subject:
            self.card.show_comments()
        self.ranking.list(questions, subject)

    def _refresh_if_touched(self, change: Change) -> None:
        if change.reshaped:
            self.card.contexts.list(())
            self._present(None)
        if not (change.questions and self.is_active):
            return
        if self.subject:
            self._relist.ask()
        else:
            was_waiting = self.window().focusWidget() in (self.empty, None)
            self._present(self._next())
            if was_waiting:
                self._focus()

    def _phrase(self) -> str:
        return self.subject.source if self.subject else ""

    def _typed(self) -> str:
        return self.job.typeset(self.card.field.answer())

    def _give(self, target: str) -> bool:
        """Whether that answer now holds."""
        subject, answer = self.subject, self.card.answer(target)
        assert subject
        if not target:
            self.live.told.emit(self.tr("Type a translation first."))
        elif answer is None:
            self.live.told.emit(self.tr("Tick the occurrences that the answer is for."))
            self.card.contexts.setFocus()
        elif answer == subject.answer:
            self._move_on()
            return True
        elif self.live.do(lambda: self.job.answer(answer, replacing=subject.own_answer)):
            stored = self.job.standing(answer)
            if subject.answer:
                self._open(stored)
            elif answer.occurrences and self._is_standing(subject):
                self.card.present(subject)  # the other occurrences may want another answer
                self.outcome.follow(stored, drafts=False)
            else:
                self._move_on(subject.name)
                self.outcome.follow(stored, drafts=True)
            self._focus()
            return True
        return False

    def _give_as_term(self) -> None:
        answer = self.card.answer(self._typed())
        if answer is None or answer.occurrences:
            self.live.told.emit(self.tr("A term holds everywhere, and this answer does not."))
        elif self._give(answer.target) and self.live.do(lambda: asking.save_term(self.job, answer)):
            saved = self.tr("“{}” is saved as a term in the termbase “{}”.")
            termbase = term_adding.writable_termbases(self.job)[0]
            self.live.told.emit(saved.format(answer.source, termbase))

    def _skip(self) -> None:
        subject = self.subject
        if subject and self.live.do(lambda: self.job.skip(subject.name)):
            self._move_on()

    def _withdraw(self) -> None:
        subject, job = self.subject, self.job
        if not (subject and (answer := subject.answer)):
            return
        is_own = not subject.is_settled
        if self.live.do(lambda: job.withdraw(answer) if is_own else job.skip(answer.source)):
            withdrawn = self.tr("The answer for “{}” is withdrawn.")
            taken_back = self.tr("“{}” is taken back from the memory, and is a question again.")
            self.live.told.emit((withdrawn if is_own else taken_back).format(answer.source))
            self.ranking.tabs.setCurrentIndex(QUESTIONS)
            self.return_to(subject.name)

    def _move_on(self, after: str = "") -> None:
        self.ranking.tabs.setCurrentIndex(QUESTIONS)
        self._present(self._next(after))
        self._focus()

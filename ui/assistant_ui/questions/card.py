"""One question: the phrase, why it is asked and its candidates, beside its contexts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from assistant.model.question import Answer, Candidate, Question
from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.answer_field import AnswerField
from assistant_ui.questions.candidates import CandidateList
from assistant_ui.questions.contexts import Contexts
from assistant_ui.questions.subject import Subject, extended
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, column, label, row
from assistant_ui.wording import counted, figure, reason_name

_LONGEST_HEADING = 90


class Card(QWidget):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self.subject: Subject | None = None
        self.phrase = label(face=font(1.7, strong=True), wrap=True)
        self._why = label(tone="muted", wrap=True)
        self._engine_draft = Line()
        self.field = AnswerField(live.job.languages.target)
        self.candidates = CandidateList()
        accept = KeyButton(commands.accept, "primary")
        self._skip = KeyButton(commands.skip)
        self._withdraw = button(self.tr("Withdraw"), commands.withdraw.trigger)
        keep = KeyButton(commands.keep_source, "link", self.tr("Keep source"))
        self._limit = KeyButton(commands.limit, "link")
        self.reach = Line(tone="muted", face=caption().font())
        self.contexts = Contexts(live)

        asking = column(
            self.phrase,
            self._why,
            self._engine_draft,
            8,
            self.field,
            2,
            self.candidates,
            4,
            row(accept, self._skip, self._withdraw, STRETCH, keep, gap=6),
            STRETCH,
            gap=4,
        )
        asking.setStretchFactor(self.candidates, 100)
        self._withdraw.hide()
        heading = row(self.reach, self._limit)
        heading.setStretchFactor(self.reach, 1)
        layout = row(asking, column(heading, self.contexts, gap=4), gap=24, margins=(20, 16, 8, 14))
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)

        self.field.returnPressed.connect(commands.accept.trigger)
        self.field.skipped.connect(self._tab)
        self.field.textChanged.connect(lambda _: self.candidates.mark(self.field.answer()))
        self.candidates.picked.connect(self.field.pick)
        self.candidates.picked.connect(lambda _: self.field.setFocus())
        self.candidates.doubleClicked.connect(lambda _: commands.accept.trigger())
        self.contexts.chosen_changed.connect(self._describe_reach)
        self.contexts.finished.connect(self.field.setFocus)

    def present(self, subject: Subject) -> None:
        self.subject, question, answer = subject, subject.question, subject.answer
        is_long = len(subject.source) > _LONGEST_HEADING
        self.phrase.setText(f"{subject.source[:_LONGEST_HEADING]}…" if is_long else subject.source)
        if answer:
            self._why.setText(self.tr("Answered. Change it, and its drafts are redone."))
        elif question:
            self._why.setText(" · ".join(map(reason_name, question.reasons)))
        draft = question.draft if question else ""
        self._engine_draft.setText(self.tr("The engine would write “{}”").format(draft))
        self._engine_draft.setVisible(bool(draft))
        self.field.pick(answer.target if answer else "")
        self._offer(subject.candidates)
        self._skip.setVisible(answer is None)
        self._withdraw.setVisible(answer is not None)
        self.contexts.list(subject.occurrences)
        self.contexts.choose(set(answer.occurrences) if answer and answer.occurrences else None)

    def catch_up(self, question: Question) -> None:
        """The same question, from more of the document. What has been typed stays."""
        self._offer(extended(self.candidates.candidates, question.candidates))

    def answer(self, target: str) -> Answer | None:
        """None if it is limited to no occurrence at all."""
        assert self.subject
        chosen = self.contexts.chosen
        if chosen is not None and not chosen:
            return None
        return Answer(self.subject.source, target, tuple(sorted(chosen or ())))

    def toggle_limit(self) -> None:
        if self.contexts.chosen is None:
            self.contexts.choose(set())
            self.contexts.selectRow(self.contexts.rows_in_view().start)
            self.contexts.setFocus()
        else:
            self.contexts.choose(None)
            self.field.setFocus()

    def _offer(self, candidates: Sequence[Candidate]) -> None:
        self.candidates.list(candidates)
        self.field.offer([candidate.text for candidate in candidates])
        self.candidates.mark(self.field.answer())

    def _tab(self) -> None:
        if self._commands.skip.isEnabled():
            self._commands.skip.trigger()
        else:
            self.focusNextChild()

    def _describe_reach(self) -> None:
        total, chosen = len(self.contexts.occurrences), self.contexts.chosen
        if chosen is None:
            self.reach.setText(counted(total, self.tr("{} occurrence"), self.tr("{} occurrences")))
            offer = self.tr("Limit to some")
        else:
            text = self.tr("{} of {} chosen. Space ticks, Enter ends.")
            self.reach.setText(text.format(figure(len(chosen)), figure(total)))
            offer = self.tr("Everywhere")
        self._limit.setText(offer)

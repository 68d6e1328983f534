"""One question: the phrase, why it is asked and its candidates, beside its contexts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from assistant.model.question import Answer, Candidate, Question
from assistant.workflow import asking
from assistant_ui.commands import Commands
from assistant_ui.lifting.earlier import Earlier
from assistant_ui.live_job import LiveJob
from assistant_ui.questions.answer_field import AnswerField
from assistant_ui.questions.candidates import CandidateList
from assistant_ui.questions.contexts import Contexts
from assistant_ui.questions.memory_lines import MemoryLines
from assistant_ui.questions.subject import Subject, extended, usual_in_memory
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, column, label, row, tooltip
from assistant_ui.wording import counted, figure, reason_name

_LONGEST_HEADING = 90
_LONGEST_COMMENTS = 400  # the rest is in their tooltip
_MOST_REASONS = 3


class Card(QWidget):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._job, self._commands = live.job, commands
        self.subject: Subject | None = None
        self.phrase = label(face=font(1.7, strong=True), wrap=True)
        self._why = label(tone="muted", wrap=True)
        self._engine_draft = Line()
        self.field = AnswerField(live.job.languages.target, self._completion)
        self.candidates = CandidateList()
        accept = KeyButton(commands.accept, "primary")
        self._skip = KeyButton(commands.skip)
        self._withdraw = button("", commands.withdraw.trigger)
        keep = KeyButton(commands.keep_source, "link", self.tr("Keep source"))
        self._term = KeyButton(commands.add_term, "link", self.tr("Accept as a term"))
        self.memory = MemoryLines(live.job, commands)
        self._limit = KeyButton(commands.limit, "link")
        self.reach = Line(tone="muted", face=caption().font())
        self.contexts = Contexts(live)
        self.comments, self._sense = Note("info", glyph="answer"), Note("caution", glyph="info")
        self.earlier = Earlier(live.job.languages)

        top = row(self.phrase, self._term)
        top.setStretchFactor(self.phrase, 1)
        answering = column(
            top,
            self._why,
            self._engine_draft,
            6,
            self.field,
            self.candidates,
            2,
            row(accept, self._skip, self._withdraw, STRETCH, keep, gap=6),
            self.memory,
            gap=4,
        )
        answering.setStretchFactor(self.candidates, 100)
        answering.setStretchFactor(self.memory, 1)
        self._withdraw.hide()
        heading = row(self.reach, self._limit)
        heading.setStretchFactor(self.reach, 1)
        reading = column(self.comments, self._sense, self.earlier, heading, self.contexts, gap=4)
        reading.setStretchFactor(self.contexts, 1)
        layout = row(answering, reading, gap=24, margins=(20, 14, 8, 8))
        layout.setStretch(0, 10)
        layout.setStretch(1, 11)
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
        is_quotation = bool(question and question.passage)
        self.phrase.setFont(font(1.15 if is_quotation else 1.7, strong=True))
        self.phrase.setText(_shortened(subject.source, _LONGEST_HEADING))
        self._term.setVisible(not is_quotation)
        self._why.setText(self._reasons(subject))
        draft = question.draft if question else ""
        self._engine_draft.setText(self.tr("The engine would write “{}”").format(draft))
        self._engine_draft.setVisible(bool(draft) and not is_quotation)  # it is a candidate
        self.field.pick(answer.target if answer else "")
        self._offer(subject.candidates)
        self._skip.setVisible(answer is None)
        self._withdraw.setVisible(answer is not None)
        self._withdraw.setText(self.tr("Take back") if subject.is_settled else self.tr("Withdraw"))
        one_sense = self.tr(
            "It has another sense elsewhere. Your answer holds for the occurrences below only."
        )
        self._sense.say(one_sense if subject.limited_to and not is_quotation else "")
        self.earlier.present(question)
        self.show_comments()
        self.contexts.list(subject.occurrences)
        self.contexts.choose(set(answer.occurrences) if answer and answer.occurrences else None)
        self.memory.look_up(subject.source)

    def catch_up(self, question: Question) -> None:
        """The same question, from more of the document. What has been typed stays."""
        self._offer(extended(self.candidates.candidates, question.candidates))

    def show_comments(self) -> None:
        assert self.subject
        found = asking.comments_on(self._job, self.subject.source, self.subject.occurrences)
        text = "\n".join(self.tr("Comment: {}").format(comment.text) for comment in found[::-1])
        self.comments.say(_shortened(" ".join(text.split()), _LONGEST_COMMENTS))
        self.comments.setToolTip(tooltip(text))

    def answer(self, target: str) -> Answer | None:
        """None if it is limited to no occurrence at all."""
        assert self.subject
        if (chosen := self.contexts.chosen) is None:
            return Answer(self.subject.source, target, self.subject.limited_to)
        return Answer(self.subject.source, target, tuple(sorted(chosen))) if chosen else None

    def toggle_limit(self) -> None:
        if self.contexts.chosen is None:
            self.contexts.choose(set())
            self.contexts.selectRow(self.contexts.rows_in_view().start)
            self.contexts.setFocus()
        else:
            self.contexts.choose(None)
            self.field.setFocus()

    def _reasons(self, subject: Subject) -> str:
        if subject.is_settled:
            usual = usual_in_memory(subject.question)
            often = self.tr("Settled without asking: the memory translates it so {} times.")
            return often.format(figure(usual.count)) if usual else self.tr("Settled by the memory.")
        if subject.answer or not subject.question:
            return self.tr("Answered. Change it, and its drafts are redone.")
        return " · ".join(map(reason_name, subject.question.reasons[:_MOST_REASONS]))

    def _completion(self, typed: str) -> str:
        assert self.subject
        on_card = Question(self.subject.source, (), (), "", tuple(self.candidates.candidates), 0)
        return asking.completion(on_card, typed, self._job.languages.target)

    def _offer(self, candidates: Sequence[Candidate]) -> None:
        if candidates != self.candidates.candidates:
            self.candidates.list(candidates)
        suggests = any(candidate.may_be_right for candidate in candidates[:1])
        self.field.offer([candidate.text for candidate in candidates], suggests=suggests)
        self.candidates.mark(self.field.answer())

    def _tab(self) -> None:
        if self._commands.skip.isEnabled():
            self._commands.skip.trigger()
        else:
            self.focusNextChild()

    def _describe_reach(self) -> None:
        total, chosen = len(self.contexts.occurrences), self.contexts.chosen
        is_one_sense = bool(self.subject and self.subject.limited_to)
        if chosen is None:
            self.reach.setText(counted(total, self.tr("{} occurrence"), self.tr("{} occurrences")))
            offer = self.tr("Limit to some")
        else:
            text = self.tr("{} of {} chosen. Space ticks, Enter ends.")
            self.reach.setText(text.format(figure(len(chosen)), figure(total)))
            offer = self.tr("All of these") if is_one_sense else self.tr("Everywhere")
        self._limit.setText(offer)
        self._term.setEnabled(chosen is None and not is_one_sense)


def _shortened(text: str, longest: int) -> str:
    return f"{text[:longest]}…" if len(text) > longest else text

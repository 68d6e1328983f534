"""Asks for the translation of words selected in a source."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from assistant.model.question import Answer, Occurrence
from assistant.workflow import marks
from assistant_ui.live_job import LiveJob
from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import reading_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import caption, column, key_of, label
from assistant_ui.wording import counted

_LONGEST_HEADING = 120


class AnswerDialog(Dialog):
    answered = Signal(Answer)

    def __init__(
        self,
        parent: QWidget,
        live: LiveJob,
        occurrence: Occurrence,
        found: list[Occurrence],
        limit: QAction,
    ) -> None:
        job, (number, span) = live.job, occurrence
        phrase = span.of(job.segment(number).source.plain)
        heading = phrase if len(phrase) <= _LONGEST_HEADING else f"{phrase[:_LONGEST_HEADING]}…"
        super().__init__(parent, heading)
        self._live, self._occurrence, self._phrase = live, occurrence, phrase
        self._earlier = job.answer_at(occurrence)
        self.field = QLineEdit(marks.rendering(job, number, span))
        self.field.setFont(reading_font())
        self.field.setAccessibleName(self.tr("Translation"))
        self.field.setLayoutDirection(direction(job.languages.target))
        self.field.selectAll()
        self.only_here = QCheckBox(self.tr("Only here ({})").format(key_of(limit)))
        QShortcut(limit.shortcut(), self).activated.connect(self.only_here.click)
        self._reach = label(tone="muted", wrap=True)
        self._refusal = Note("bad")
        self._accept = self.add_accept(self.tr("Answer"))
        self.add_cancel()

        self._segments = len({other.segment for other in found})
        # Part of a word is found nowhere, so an answer for everywhere would hold nowhere.
        self.only_here.setEnabled(occurrence in found)
        is_limited = bool(self._earlier and self._earlier.occurrences)
        self.only_here.setChecked(is_limited or occurrence not in found)
        self._describe()
        asking = column(caption(self.tr("Your translation of these words")), self.field, gap=4)
        self.lay_out(asking, self.only_here, self._reach, self._refusal)
        self.field.textChanged.connect(self._describe)
        self.only_here.toggled.connect(self._describe)
        self.field.setFocus()

    def accept(self) -> None:
        """It stays open, with what was typed, if the answer cannot be stored."""
        job = self._live.job
        places = (self._occurrence,) if self.only_here.isChecked() else ()
        answer = Answer(self._phrase, job.typeset(self.field.text()), places)
        # An answer for this occurrence alone would outrank the new one.
        is_widened = (
            not places and self._earlier and self._earlier.occurrences == (self._occurrence,)
        )
        replaced = self._earlier if is_widened else None
        if self._live.do(lambda: job.answer(answer, replacing=replaced), self._refusal.say):
            super().accept()
            self.answered.emit(job.standing(answer))

    def _describe(self) -> None:
        self._accept.setEnabled(bool(self.field.text().strip()))
        if self.only_here.isChecked():
            self._reach.setText(self.tr("It holds word for word, in this place alone."))
        else:
            one = self.tr(
                "It holds everywhere, which is {} segment. Unconfirmed drafts are redone."
            )
            many = self.tr("It holds in all {} segments. Unconfirmed drafts are redone.")
            self._reach.setText(counted(self._segments, one, many))

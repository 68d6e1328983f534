"""Adds a term from selected words. Enter takes what is proposed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from assistant.model.term import Entry, TermStatus
from assistant.workflow import term_adding
from assistant_ui.live_job import LiveJob
from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import reading_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import Part, caption, column, row
from assistant_ui.wording import language_name, quoted, term_status_name


class TermDialog(Dialog):
    added = Signal(Entry)

    def __init__(self, parent: QWidget, live: LiveJob, source: str, target: str) -> None:
        super().__init__(parent, parent.tr("Add a term"))
        self._live, job = live, live.job
        self.source, self.target = map(_field, (source, target), job.languages)
        self.status, self.termbase = QComboBox(), QComboBox()
        for status in TermStatus:
            self.status.addItem(term_status_name(status).capitalize(), status)
        self.termbase.addItems(term_adding.writable_termbases(job))
        for known in job.rulebook.terms.senses(source)[:1]:
            self.termbase.setCurrentText(known.stored.termbase)
        self.remark, self._refusal = Note("info"), Note("bad")
        self._accept = self.add_accept(self.tr("Add"))
        self.add_cancel()
        self.lay_out(
            *map(_named, map(language_name, job.languages), (self.source, self.target)),
            row(
                _named(self.tr("The translation is"), self.status),
                _named(self.tr("Termbase"), self.termbase),
                gap=12,
            ),
            self.remark,
            self._refusal,
        )
        self._describe()
        for changed in (
            self.source.textChanged,
            self.target.textChanged,
            self.termbase.currentIndexChanged,
        ):
            changed.connect(self._describe)
        field = self.target if source else self.source
        field.selectAll()
        field.setFocus()

    def accept(self) -> None:
        """It stays open, with what was typed, if the term cannot be stored."""
        job, status = self._live.job, TermStatus(self.status.currentData())
        target = job.typeset(self.target.text())
        entry = term_adding.new_entry(self.source.text(), target, job.languages, status)
        termbase = self.termbase.currentText()
        if self._live.do(lambda: term_adding.add_term(job, entry, termbase), self._refusal.say):
            super().accept()
            self.added.emit(entry)

    def _describe(self) -> None:
        self._accept.setEnabled(all(field.text().strip() for field in (self.source, self.target)))
        senses = self._live.job.rulebook.terms.senses(self.source.text().strip())
        termbase = self.termbase.currentText()
        if rival := senses and term_adding.rival(senses, termbase):
            text = self.tr(
                "“{}” has this term too. Yours holds only if “{}” has a higher priority."
            )
            self.remark.say(text.format(rival.stored.termbase, termbase), "caution")
        elif known := [t.text for s in senses if s.stored.termbase == termbase for t in s.targets]:
            text = self.tr("It joins the entry that has {}.")
            self.remark.say(text.format(quoted(*known)), "info")
        else:
            self.remark.say("")


def _field(text: str, language: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setFont(reading_font())
    field.setLayoutDirection(direction(language))
    return field


def _named(name: str, control: QWidget) -> Part:
    control.setAccessibleName(name)
    return column(caption(name), control, gap=4)

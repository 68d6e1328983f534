"""The known terms of the current segment, with their translations."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from assistant.model.draft import ConstraintKind
from assistant.model.term import Sense, StoredEntry, Term, TermHit, TermStatus
from assistant.workflow.marks import Marks
from assistant_ui.commands import Commands
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import Line, Part, button, column, frame, key_of, label, refill, row
from assistant_ui.wording import term_status_name

_LONGEST_REMARK = 160


class TermList(QWidget):
    opened = Signal(StoredEntry)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self.translations: list[str] = []  # in the order of their keys
        self.setAccessibleName(self.tr("Terms"))
        self._cards = column(gap=6)
        self.setLayout(self._cards)

    def list(self, source: str, marks: Marks, problem: str) -> None:
        self.translations = []
        hits = {hit.senses: hit for hit in marks.terms}.values()
        cards = [self._card(source, hit, marks) for hit in hits]
        if problem:
            cards.insert(0, Note("bad", problem))
        invitation = self.tr("None. Select words and press {} to add a term.")
        none = invitation.format(key_of(self._commands.add_term))
        refill(self._cards, *cards or [label(none, "muted", wrap=True)])

    def _card(self, source: str, hit: TermHit, marks: Marks) -> QWidget:
        first = hit.senses[0]
        name = Line(first.term.text, "muted")
        edit = button(self.tr("Edit"), lambda: self.opened.emit(first.stored), "link")
        if first.stored.id < 0:  # it came with the project, and is not the user's to change
            edit.hide()
        edit.setAccessibleDescription(first.term.text)
        heading = row(name, edit)
        heading.setStretchFactor(name, 1)
        parts: list[Part] = [heading]
        for sense in hit.senses:
            if sense.stored.entry.do_not_translate:
                parts.append(self._offer(hit.span.of(source), self.tr("do not translate")))
            parts += map(self._translation, sense.targets)
            parts.append(column(*self._remarks(sense), gap=2, margins=(0, 5, 6, 0)))
        kinds = [c.kind for c in marks.constraints if c.span.overlaps(hit.span)]
        if ConstraintKind.ANSWER in kinds:
            parts.append(_remark(self.tr("Your answer outranks it here.")))
        return frame("card", column(*parts, gap=0, margins=(10, 2, 4, 8)))

    def _translation(self, term: Term) -> Part:
        status = "" if term.status is TermStatus.PREFERRED else term_status_name(term.status)
        if term.status is not TermStatus.FORBIDDEN:
            return self._offer(term.text, status)
        struck = font()
        struck.setStrikeOut(True)
        return _line(label(term.text, "bad", struck, wrap=True), status, None)

    def _offer(self, text: str, status: str) -> Part:
        if text not in self.translations:
            self.translations.append(text)
        index, keys = self.translations.index(text), self._commands.insert_terms
        words = label(text, face=font(strong=not status), wrap=True)
        return _line(words, status, keys[index] if index < len(keys) else None)

    def _remarks(self, sense: Sense) -> Sequence[QWidget]:
        entry, terms = sense.stored.entry, (sense.term, *sense.targets)
        definition = entry.definition or next((t.definition for t in terms if t.definition), "")
        notes = dict.fromkeys((entry.note, *(term.note for term in terms)))
        origin = " · ".join(filter(None, (sense.stored.termbase, entry.domain)))
        return [_remark(text) for text in (definition, *notes, origin) if text]


def _line(words: QWidget, status: str, insert: QAction | None) -> Part:
    line = row(words, label(status, "muted", small_font()), gap=4)
    line.setStretchFactor(words, 1)
    if insert:
        key = KeyButton(insert, "link", " ")
        key.setAccessibleName(insert.iconText())
        key.setToolTip(insert.toolTip())
        line.addWidget(key)
    else:
        line.addSpacing(7)
    return line


def _remark(text: str) -> QWidget:
    shown = text if len(text) <= _LONGEST_REMARK else f"{text[:_LONGEST_REMARK]}…"
    return label(shown, "muted", small_font(), wrap=True)

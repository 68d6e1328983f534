"""Editing a rule, and making it a term."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.model.learning import Rule
from assistant.workflow.learning import learned
from assistant.workflow.learning.learned import Source
from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import reading_font
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import Part, label, titled
from assistant_ui.wording import language_name


class _Storing(Dialog):
    """It stays open, with what was typed, if that cannot be stored."""

    def _offer(self, verb: str, store: Callable[[], object], *parts: Part) -> None:
        self._store, self._refusal = store, Note("bad")
        self.add_accept(verb)
        self.add_cancel()
        self.lay_out(*parts, self._refusal)

    def accept(self) -> None:
        try:
            self._store()
        except ForewordError as error:
            self._refusal.say(str(error))
        else:
            super().accept()


class RuleDialog(_Storing):
    def __init__(self, parent: QWidget, source: Source, rule: Rule) -> None:
        super().__init__(parent, self.tr("Edit the rule for “{}”").format(rule.source))
        self.target = _field(rule.target, source.languages.target)
        remark = self.tr("Drafts will use it wherever no answer or term says otherwise.")
        self._offer(
            self.tr("Save"),
            lambda: learned.edit(source, rule, self.target.text()),
            titled(self.tr("Translation"), self.target),
            label(remark, "muted", wrap=True),
        )


class PromotionDialog(_Storing):
    def __init__(
        self, parent: QWidget, source: Source, rule: Rule, termbases: Sequence[str]
    ) -> None:
        super().__init__(parent, self.tr("Make it a term"))
        fields = list(map(_field, learned.as_term(source, rule), source.languages))
        self.words, self.target = fields
        self.termbase, caution = QComboBox(), Note("caution")
        self.termbase.addItems(termbases)
        self._offer(
            self.tr("Add"),
            lambda: learned.promote(
                source, self.words.text(), self.target.text(), self.termbase.currentText()
            ),
            *map(titled, map(language_name, source.languages), fields),
            titled(self.tr("Termbase"), self.termbase),
            caution,
        )
        if not source.scope.memory:
            caution.say(self.tr("A term leaves this project: others can read the termbase."))


def _field(text: str, language: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setFont(reading_font())
    field.setLayoutDirection(direction(language))
    field.selectAll()
    return field

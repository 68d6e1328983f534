"""Editing a unit's text, tags and all, in the languages that are in view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from assistant.model.errors import ForewordError
from assistant.model.memory import StoredUnit
from assistant.workflow import library
from assistant_ui.translate.editor import Editor
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import caption, column, frame, scrolling
from assistant_ui.wording import language_name

_EDITOR_HEIGHT = 92
_MOST_IN_VIEW = 3


class UnitDialog(Dialog):
    def __init__(self, parent: QWidget, stored: StoredUnit, languages: Sequence[str]) -> None:
        super().__init__(parent, self.tr("Edit the unit"), 680)
        self._stored = stored
        variants = stored.unit.variants
        shown = [at for tag in languages for at, v in enumerate(variants) if v.language == tag]
        self.editors = {at: self._editor(at) for at in shown or range(len(variants))}
        fields = [
            column(caption(e.accessibleName()), frame("card", column(e, margins=8)), gap=4)
            for e in self.editors.values()
        ]
        form = column(*fields, gap=12)
        area = scrolling(form)
        each = (form.sizeHint().height() + 12) // len(fields)
        area.setFixedHeight(each * min(len(fields), _MOST_IN_VIEW) - 10)
        self._problem = Note("bad")
        self.add_accept(self.tr("Apply"))
        self.add_cancel()
        self.lay_out(area, self._problem)
        [*self.editors.values()][:2][-1].setFocus()  # the translation is what is usually mended

    def accept(self) -> None:
        texts = {at: editor.text() for at, editor in self.editors.items()}
        variants = self._stored.unit.variants
        if any(text.is_empty and not variants[at].text.is_empty for at, text in texts.items()):
            self._problem.say(self.tr("A text cannot be left empty. Delete the unit instead."))
            return
        try:
            library.edit_unit(self._stored, texts)
        except ForewordError as error:
            self._problem.say(str(error))
        else:
            super().accept()

    def _editor(self, at: int) -> Editor:
        language, text, _, _ = self._stored.unit.variants[at]
        editor = Editor(self, language)
        editor.setAccessibleName(language_name(language))
        editor.setFixedHeight(_EDITOR_HEIGHT)
        editor.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        editor.source = text  # so that a tag that is cut can be pasted
        editor.show_text(text)
        editor.moveCursor(QTextCursor.MoveOperation.End)
        editor.setUndoRedoEnabled(True)
        editor.entered.connect(self.accept)
        return editor

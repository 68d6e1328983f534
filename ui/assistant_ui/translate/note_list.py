"""What a segment's file and its reviser say of it. It takes no room when they say nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from assistant.model import segment as model
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import caption, column, frame, label, refill


class NoteList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[bool, tuple[model.Note, ...]] = False, ()
        self._cards = column(gap=6, margins=(0, 8, 0, 6))
        self.setLayout(self._cards)
        self.setAccessibleName(self.tr("Notes"))
        self.hide()

    def list(self, segment: model.Segment) -> None:
        if (segment.locked, segment.notes) == self._shown:
            return
        self._shown = segment.locked, segment.notes
        parts: list[QWidget] = []
        if segment.locked:
            explanation = self.tr("Locked in its file. It is delivered as it came.")
            parts.append(Note("info", explanation, glyph="lock"))
        if segment.notes:
            parts += caption(self.tr("Notes")), *map(_card, segment.notes)
        refill(self._cards, *parts)
        self.setVisible(bool(parts))


def _card(note: model.Note) -> QWidget:
    text = label(note.text, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    author = [label(note.author, "muted", wrap=True)] if note.author else []
    return frame("card", column(*author, text, gap=0, margins=(10, 6, 10, 7)))

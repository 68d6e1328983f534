"""A segment's lock and comments. It takes no room when there are none."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from assistant.model import segment as model
from assistant_ui.live_job import LiveJob
from assistant_ui.translation import noted
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import Line, button, caption, column, frame, label, refill, row


class NoteList(QWidget):
    def __init__(self, live: LiveJob) -> None:
        super().__init__()
        self._live = live
        self._shown: object = None
        self._cards = column(gap=6, margins=(0, 8, 0, 6))
        self.setLayout(self._cards)
        self.setAccessibleName(self.tr("Notes"))
        self.hide()

    def list(self, segment: model.Segment) -> None:
        shown = (segment.locked or segment.notes) and (
            segment.number,
            segment.locked,
            segment.notes,
        )
        if shown == self._shown:
            return
        self._shown = shown
        parts: list[QWidget] = []
        if segment.locked:
            explanation = self.tr("Locked in its file. It is delivered as it came.")
            if not self._live.job.is_locked_by_file(segment.number):
                explanation = self.tr("Locked. It is delivered as it stands.")
            parts.append(Note("info", explanation, glyph="lock"))
        if segment.notes:
            cards = (self._card(segment.number, note) for note in segment.notes)
            parts += caption(self.tr("Notes")), *cards
        refill(self._cards, *parts)
        self.setVisible(bool(parts))

    def _card(self, number: int, note: model.Note) -> QWidget:
        shown = noted(note)
        text = label(shown.text, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        head: list[QWidget] = [Line(shown.author, "muted")]
        live = self._live
        if note in live.job.added_notes(number):
            delete = partial(live.do, partial(live.job.uncomment, number, note))
            head.append(button(self.tr("Delete"), delete, "link"))
        top = row(*head)
        top.setStretch(0, 1)
        return frame(
            "card",
            column(*[top] * bool(note.author or head[1:]), text, gap=0, margins=(10, 6, 10, 7)),
        )

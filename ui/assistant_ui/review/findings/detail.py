"""One finding in its segment, with what can be done about it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assistant.model.finding import Finding
from assistant.model.text import Text
from assistant.workflow.job import Job
from assistant_ui.commands import Commands
from assistant_ui.review.findings.wording import look_of, said, severity_name, underlined
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import font
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import (
    STRETCH,
    Glyph,
    button,
    caption,
    column,
    frame,
    label,
    refill,
    row,
)
from assistant_ui.wording import language_name


class Detail(QWidget):
    edited = Signal()
    restored = Signal()

    def __init__(self, job: Job, commands: Commands) -> None:
        super().__init__()
        self._job = job
        self._glyph, self._place = Glyph("flag"), caption()
        self._message = label(face=font(1.2, strong=True), wrap=True)
        self._texts = column(gap=6)
        self._fix = KeyButton(commands.fix, "primary", commands.fix.iconText())
        self._ignoring = [
            KeyButton(a, "", a.iconText()) for a in (commands.ignore, commands.ignore_always)
        ]
        self._restore = button(self.tr("Stop ignoring"), self.restored.emit)
        edit = button(self.tr("Edit the segment"), self.edited.emit)
        card = column(
            row(self._glyph, self._place, STRETCH, gap=6),
            self._message,
            self._texts,
            6,
            row(self._fix, edit, STRETCH),
            row(*self._ignoring, self._restore, STRETCH),
            gap=10,
            margins=18,
        )
        self.setLayout(column(frame("card", card), STRETCH))

    def describe(self, finding: Finding, *, is_ignored: bool) -> None:
        segment, (source, target) = self._job.segment(finding.segment), self._job.languages
        self._glyph.change(*look_of(finding))
        place = self.tr("Segment {} · {}")
        self._place.setText(place.format(finding.segment, severity_name(finding.severity)))
        self._message.setText(said(finding))
        parts: list[tuple[str, Text | None, str, list[Highlight]]] = [
            (language_name(source), segment.source, source, underlined([finding], "source")),
            (language_name(target), segment.target, target, underlined([finding], "target")),
            (self.tr("After the fix"), finding.fix, target, []),
        ]
        refill(
            self._texts,
            *(
                widget
                for heading, text, language, marks in parts
                if text and not text.is_empty
                # The segment may have changed since it was checked.
                for fitting in [[mark for mark in marks if mark.span.end <= len(text.plain)]]
                for widget in (caption(heading), PassageLabel(Passage(text, language, fitting)))
            ),
        )
        self._fix.setVisible(finding.fix is not None and not is_ignored)
        self._restore.setVisible(is_ignored)
        for ignoring in self._ignoring:
            ignoring.setVisible(not is_ignored)

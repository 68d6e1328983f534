"""The lifted passages of the current segment, and the documents that it cites."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from assistant.model.draft import ConstraintKind
from assistant.model.lifting import Citation, Holder, Lifted, Official
from assistant.model.question import Answer, Occurrence
from assistant.model.text import Text
from assistant_ui.commands import Commands, Handlers
from assistant_ui.lifting.opening import open_source
from assistant_ui.lifting.wording import difference, standing
from assistant_ui.live_job import LiveJob
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import (
    Glyph,
    Line,
    Part,
    button,
    column,
    frame,
    label,
    refill,
    row,
    tooltip,
)
from assistant_ui.wording import counted


class ReferencePane(QWidget):
    def __init__(self, live: LiveJob, commands: Commands) -> None:
        super().__init__()
        self._live, self._job = live, live.job
        self._number, self._opened = 0, 0
        self._shown: object = None
        self.handlers: Handlers = {commands.open_reference: self._open_next}
        self.setAccessibleName(self.tr("References"))
        self._cards = column(gap=6)
        self.setLayout(self._cards)

    def follow(self, number: int) -> None:
        rulebook, source = self._job.rulebook, self._job.segment(number).source.plain
        found, problem = rulebook.quotations.within(number), rulebook.quotations.problem
        rules = rulebook.rules(number).constraints if found.passages else ()
        is_ready = rulebook.quotations.is_ready
        shown = (found, rules, problem, is_ready, any(found) and (number, source))
        self._opened *= number == self._number
        self._number = number
        if shown == self._shown:
            return
        self._shown = shown
        cards = [self._passage(source, passage) for passage in found.passages]
        cards += [self._citation(source, citation) for citation in found.citations]
        cards += [Note("bad", problem)] if problem else []
        none = self.tr("None. Passages and symbols of earlier documents show here.")
        hint = none if is_ready else self.tr("Reading the reference documents…")
        refill(self._cards, *cards or [label(hint, "muted", wrap=True)])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and 0 < self._number <= len(self._job.segments):
            self._shown = None
            self.follow(self._number)

    def _passage(self, source: str, passage: Lifted) -> QWidget:
        words, languages = passage.span.of(source), self._job.languages
        parts: list[Part] = [self._heading(passage.holders[0], passage), self._standing(passage)]
        if passage.is_changed:
            parts.append(difference(passage, words, languages.source))
        elif words != source.strip():
            parts.append(Line(words, "muted", small_font()))
        for official in passage.officials:
            parts.append(PassageLabel(Passage(Text(official.text), languages.target)))
            if not passage.is_forced and not passage.is_changed:
                parts.append(self._offer(words, passage, official))
        if others := passage.holders[1:]:
            one, many = self.tr("Also in {} other document"), self.tr("Also in {} other documents")
            parts.append(also := Line(counted(len(others), one, many), "muted", small_font()))
            also.setToolTip(tooltip("\n".join(holder.document for holder in others)))
        return frame("card", column(*parts, gap=4, margins=(10, 4, 6, 8)))

    def _standing(self, passage: Lifted) -> Part:
        constraints = self._job.rulebook.rules(self._number).constraints
        own = [c for c in constraints if c.kind is ConstraintKind.ANSWER]
        text, look = standing(passage), ("warning", "caution")
        if any(c.span.contains(passage.span) for c in own):
            text, look = self.tr("Your answer holds here"), ("answer", "good")
        elif passage.is_forced and any(c.span.overlaps(passage.span) for c in own):
            text = self.tr("Your answer holds for a part of it")
        elif passage.is_forced:
            look = ("confirmed", "good")
        elif not (passage.is_question or passage.is_changed):
            look = ("info", "muted")
        line = row(Glyph(*look, size=14), words := label(text, "", small_font(), wrap=True), gap=5)
        line.setStretchFactor(words, 1)
        return line

    def _offer(self, words: str, passage: Lifted, official: Official) -> Part:
        answer = Answer(words, official.text, (Occurrence(self._number, passage.span),))
        use = partial(self._live.do, partial(self._job.answer, answer))
        origin = official.holder.document if passage.officials[1:] else ""
        return self._line(Line(origin, "muted", small_font()), self.tr("Use in the draft"), use)

    def _citation(self, source: str, citation: Citation) -> QWidget:
        cited = label(self.tr("Cited as {}").format(citation.span.of(source)), "muted", wrap=True)
        return frame(
            "card", column(self._heading(citation.holder), cited, gap=0, margins=(10, 4, 6, 8))
        )

    def _heading(self, holder: Holder, passage: Lifted | None = None) -> Part:
        name = Line(holder.document, face=font(strong=True))
        name.setToolTip(tooltip(holder.document))
        return self._line(
            name, self.tr("Open"), partial(open_source, self, self._job.languages, holder, passage)
        )

    def _line(self, name: Line, verb: str, action: Callable[[], object]) -> Part:
        link = button(verb, action, "link")
        link.setAccessibleDescription(name.text())
        line = row(name, link)
        line.setStretchFactor(name, 1)
        return line

    def _open_next(self) -> None:
        """Each press opens another of the segment's passages and citations."""
        found = self._job.rulebook.quotations.within(self._number) if self._number else None
        sources: list[tuple[Holder, Lifted | None]] = []
        if found:
            sources += [(passage.holders[0], passage) for passage in found.passages]
            sources += [(citation.holder, None) for citation in found.citations]
        if sources:
            open_source(self, self._job.languages, *sources[self._opened % len(sources)])
            self._opened += 1
        else:
            self._live.told.emit(self.tr("This segment takes nothing from a reference document."))

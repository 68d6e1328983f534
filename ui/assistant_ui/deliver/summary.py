"""How ready the translation is: counts, flags and notices."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame, QWidget

from assistant.model.document import Notice
from assistant.workflow.delivery import Readiness
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.notes import Cautions, Note, SegmentLinks
from assistant_ui.widgets.parts import STRETCH, Glyph, button, column, label, row
from assistant_ui.wording import counted, figure

Jump = Callable[[int], object]


class Summary(QWidget):
    def __init__(self, notices: Sequence[Notice], jump: Jump) -> None:
        super().__init__()
        tr = self.tr
        self.confirmed = Tile("confirmed", "good", tr("Confirmed"), tr("Ready"))
        self.unconfirmed = Tile(
            "edited", "accent", tr("Unconfirmed"), tr("Will go as they stand"), jump
        )
        self.untranslated = Tile(
            "new", "muted", tr("Untranslated"), tr("Will stay in the source language"), jump
        )
        self.breaking = Flag(
            tr("{} segment does not follow an answer"),
            tr("{} segments do not follow an answer"),
            jump,
        )
        self.terms = Flag(
            tr("{} segment lacks a term or has a forbidden one"),
            tr("{} segments lack terms or have forbidden ones"),
            jump,
        )
        self.incomplete = Flag(
            tr("{} draft may leave out source words"),
            tr("{} drafts may leave out source words"),
            jump,
        )
        self.lacking = Flag(tr("{} segment lacks a tag"), tr("{} segments lack tags"), jump)
        self.serious = Flag(
            tr("{} segment has a serious finding"), tr("{} segments have serious findings"), jump
        )
        self.outdated = Note("info", glyph="engine")
        self.locked = Note("info", glyph="lock")
        self._all_clear = Note("good")
        self.setLayout(
            column(
                row(self.confirmed, self.unconfirmed, self.untranslated, gap=12),
                6,
                self.outdated,
                self.locked,
                self.serious,
                self.breaking,
                self.terms,
                self.incomplete,
                self.lacking,
                self._all_clear,
                Cautions([notice.message for notice in notices]),
                gap=6,
            )
        )

    def describe(self, ready: Readiness, engine_work: str, serious: Sequence[int] | None) -> None:
        """`serious` is None while the checks are still running."""
        self.serious.count(serious or ())
        self.confirmed.count(ready.confirmed)
        self.unconfirmed.count(ready.unconfirmed)
        self.untranslated.count(ready.untranslated)
        self.breaking.count(ready.breaking_answers)
        self.terms.count(ready.breaking_terms)
        self.incomplete.count(ready.incomplete)
        self.lacking.count(ready.lacking_tags)
        self.outdated.say(engine_work)
        one = self.tr("{} more segment is locked, and goes back as it came.")
        many = self.tr("{} more segments are locked, and go back as they came.")
        self.locked.say(counted(len(ready.locked), one, many) if ready.locked else "")
        is_breaking = ready.breaking_answers or ready.breaking_terms
        is_flagged = serious != [] or is_breaking or ready.incomplete or ready.lacking_tags
        clear = self.tr("No flags: no serious findings, broken answers or terms, or missing tags.")
        self._all_clear.say("" if is_flagged else clear)


class Tile(QFrame):
    def __init__(
        self, glyph: str, tone: str, name: str, fate: str, jump: Jump | None = None
    ) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._numbers: Sequence[int] = ()
        self.figure = label(face=font(2, strong=True))
        self.first = button(self.tr("Go to first"), lambda: jump and jump(self._numbers[0]), "link")
        self.first.setAccessibleDescription(name)
        self._can_jump = jump is not None
        self.setMinimumWidth(1)
        self.setLayout(
            column(
                row(Glyph(glyph, tone), label(name), STRETCH, gap=6),
                row(self.figure, STRETCH, self.first),
                label(fate, "muted", small_font()),
                gap=0,
                margins=(14, 12, 10, 12),
            )
        )

    def count(self, numbers: Sequence[int]) -> None:
        self._numbers = numbers
        self.figure.setText(figure(len(numbers)))
        self.first.setVisible(self._can_jump and bool(numbers))


class Flag(Note):
    def __init__(self, one: str, many: str, jump: Jump) -> None:
        super().__init__("bad", glyph="flag")
        self._wording = one, many
        self.links = SegmentLinks(jump)
        self.add(self.links)

    def count(self, numbers: Sequence[int]) -> None:
        self.links.list(numbers)
        self.say(counted(len(numbers), *self._wording) if numbers else "")

"""The memories' matches for the current segment, with what differs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from assistant.model.document import LanguagePair
from assistant.model.memory import Match, PenaltyName
from assistant.workflow.recall import Offer
from assistant_ui.text.comparison import comparison
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import (
    STRETCH,
    Line,
    Part,
    column,
    frame,
    label,
    refill,
    row,
    tooltip,
)
from assistant_ui.wording import percent


class MatchList(QWidget):
    def __init__(self, languages: LanguagePair, inserts: Sequence[QAction]) -> None:
        super().__init__()
        self._languages, self._inserts = languages, inserts
        self.offers: Sequence[Offer] = ()
        self._source = ""
        self.setAccessibleName(self.tr("Matches"))
        self._cards = column(gap=6)
        self.setLayout(self._cards)

    def offer(self, offers: Sequence[Offer] | None, source: str = "") -> None:
        """None while they are being looked for."""
        if offers and (offers, source) == (self.offers, self._source):
            return  # they are looked for again after each confirmation
        self.offers, self._source = offers or (), source
        cards = map(partial(self._card, source), self.offers, self._inserts)
        none = self.tr("None. Earlier translations of similar sentences show here.")
        refill(
            self._cards,
            *cards if offers else [label("" if offers is None else none, "muted", wrap=True)],
        )

    def _card(self, source: str, offer: Offer, insert: QAction) -> QWidget:
        match = offer.match
        score = label(
            percent(match.score / 100), "good" if match.score >= 100 else "", font(strong=True)
        )
        heading = row(score, STRETCH, KeyButton(insert, "link", self.tr("Insert")))
        origin = Line(_provenance(match) or self.tr("This project"), "muted", small_font())
        origin.setToolTip(tooltip(origin.text()))
        parts: list[Part] = [heading]
        if reasons := self._reasons(offer):
            parts.append(label(reasons, "muted", small_font(), wrap=True))
        if match.source.plain != source:
            both = comparison(match.source.plain, source, offer.differences, self._languages.source)
            parts.append(PassageLabel(both))
        parts += [PassageLabel(Passage(offer.target, self._languages.target)), origin]
        if match.conflicts:
            parts.append(Note("caution", self.tr("Also translated otherwise."), glyph="flag"))
        return frame("card", column(*parts, gap=4, margins=(10, 4, 10, 8)))

    def _reasons(self, offer: Offer) -> str:
        names = {
            PenaltyName.WORDS: self.tr("words"),
            PenaltyName.TAGS: self.tr("tags"),
            PenaltyName.CASE: self.tr("case"),
            PenaltyName.PUNCTUATION: self.tr("punctuation"),
            PenaltyName.NUMBERS: self.tr("numbers"),
            PenaltyName.LOCALE: self.tr("locale"),
            PenaltyName.MEMORY: self.tr("memory"),
        }
        reasons = [f"{names[name]}\u00a0−{points}" for name, points in offer.match.penalties]
        reasons += [self.tr("same context")] * (offer.match.score > 100)
        reasons += [self.tr("repaired")] * offer.is_repaired
        return " · ".join(reasons)


def _provenance(match: Match) -> str:
    return " · ".join(
        filter(None, (match.server, match.memory, match.document, match.author, match.date[:10]))
    )

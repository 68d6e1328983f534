"""One candidate: its source to correct, its translation to pick or type, and its contexts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.model.concordance import Hit, Query
from assistant.model.document import LanguagePair
from assistant.model.extraction import Example, Rendering, TermCandidate
from assistant.workflow.extraction.review import Decision
from assistant_ui.concordance.hits import HitTable
from assistant_ui.questions.answer_field import AnswerField
from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, column, frame, refill, row
from assistant_ui.wording import counted, language_name


class Card(QWidget):
    """The two fields. A kind of card lays them out, above its contexts."""

    contexts: QWidget

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages = languages
        self.source = QLineEdit()
        self.source.setFont(font(1.15, strong=True))
        self.source.setLayoutDirection(direction(languages.source))
        self.source.setAccessibleName(self.tr("Source term"))
        self.target = AnswerField(languages.target, completion=lambda typed: "")
        self.target.setAccessibleName(self.tr("Translation"))

    def present(self, candidate: TermCandidate, decision: Decision | None) -> None:
        self.source.setText((decision and decision.source) or candidate.source)
        self.source.setCursorPosition(0)
        self.target.offer([rendering.text for rendering in candidate.renderings])
        self.target.pick((decision and decision.target) or candidate.target or "")


class CandidateCard(Card):
    contexts: HitTable

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__(languages)
        self.contexts = HitTable(self.tr("Contexts"), shortens=True)
        self._facts, self._renderings = column(gap=4), column(gap=0)

        names = (caption(language_name(language)) for language in languages)
        sides = zip(names, (self.source, self.target), (self._facts, self._renderings), strict=True)
        top = row(
            *(column(*side, STRETCH, gap=6) for side in sides), gap=16, margins=(16, 14, 16, 6)
        )
        for side in range(2):
            top.setStretch(side, 1)
        head = frame("", top)
        head.setFixedHeight(12 * self.fontMetrics().height())  # the contexts keep their place
        self.setLayout(
            column(head, frame("foot", column(self.contexts, margins=(6, 1, 2, 0))), gap=0)
        )

    def present(self, candidate: TermCandidate, decision: Decision | None) -> None:
        super().present(candidate, decision)
        refill(self._facts, *(Line(fact, "muted") for fact in self._facts_of(candidate)))
        offers = [self._offer(*each) for each in enumerate(candidate.renderings, 1)]
        none = self.tr("No translation was found. Type one.")
        refill(self._renderings, *(offers or [Line(none, "muted")]))
        hits = list(map(self._hit, candidate.examples))
        self.contexts.list(hits, Query(candidate.source, self._languages), in_target=False)

    def _facts_of(self, candidate: TermCandidate) -> list[str]:
        times = counted(
            candidate.occurrences, self.tr("Occurs {} time"), self.tr("Occurs {} times")
        )
        short = " → ".join(filter(None, (candidate.abbreviation, candidate.target_abbreviation)))
        facts = [
            times,
            short and self.tr("Abbreviated: {}").format(short),
            candidate.variants
            and self.tr("Also written: {}").format(", ".join(candidate.variants)),
        ]
        return [fact for fact in facts if fact]

    def _offer(self, number: int, rendering: Rendering) -> QWidget:
        def pick() -> None:
            self.target.pick(rendering.text)
            self.target.setFocus()

        # The mark keeps the digit on the left of a translation that runs from the right.
        offer = button(f"\u200e{number}    {rendering.text}", pick, "link")
        offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the field has its key
        offer.setStyleSheet("text-align: left")
        offer.setMinimumWidth(1)
        looked_at = round(rendering.count / rendering.share)
        votes = Line(self.tr("{} of {}").format(rendering.count, looked_at), "muted", small_font())
        votes.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        votes.setFixedWidth(votes.sizeHint().width() + 4)
        line = row(offer, votes)
        line.setStretchFactor(offer, 1)
        return frame("", line)

    def _hit(self, example: Example) -> Hit:
        place = (
            self.tr("Segment {}").format(example.segment) if example.segment else self.tr("Memory")
        )
        return Hit(0, (example.source, example.target), "", place, "", "")

"""The ten factors of difficulty, each with its score and its evidence."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from assistant.model.difficulty_profile import (
    SCORES,
    Basis,
    Case,
    DifficultyProfile,
    Factor,
    Rating,
)
from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.parts import STRETCH, Line, button, caption, label, refill, row, tooltip
from assistant_ui.wording import counted

_EXAMPLES_WIDTH = 400


def signed(score: int) -> str:
    return f"{score:+}".replace("-", "−") if score else "0"


class _Score(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not set a score


class Factors(QWidget):
    scored = Signal(Factor, object)  # a score, or None to leave it to the measure

    def __init__(self, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._jump, tr = jump, self.tr
        self.scores = {factor: _Score() for factor in Factor}
        self.evidence = {factor: Line(tone="muted", face=small_font()) for factor in Factor}
        self._examples = {factor: row(gap=0) for factor in Factor}
        self.total = label(face=font(strong=True))
        self._remark = Line(tone="muted", face=small_font())

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(3, _EXAMPLES_WIDTH)
        for place, heading in enumerate(
            (tr("Factor"), tr("Score"), tr("Evidence"), tr("Examples"))
        ):
            grid.addWidget(caption(heading), 0, place)
        for line, (factor, (name, signs)) in enumerate(zip(Factor, self._names(), strict=True), 1):
            grid.addWidget(named := label(name), line, 0)
            named.setToolTip(tooltip(signs))
            grid.addWidget(self._choice(factor, name, signs), line, 1)
            grid.addWidget(self.evidence[factor], line, 2)
            grid.addLayout(row(self._examples[factor], STRETCH, gap=0), line, 3)
        grid.addWidget(label(tr("Total"), face=font(strong=True)), len(Factor) + 1, 0)
        grid.addWidget(self.total, len(Factor) + 1, 1)
        grid.addWidget(self._remark, len(Factor) + 1, 2, 1, 2)
        self.total.setIndent(9)

    def describe(self, measured: DifficultyProfile | None, own: Mapping[Factor, int]) -> None:
        for factor, box in self.scores.items():
            box.setCurrentIndex(SCORES.index(own[factor]) + 1 if factor in own else 0)
        if not measured:
            return
        for rating in measured.ratings:
            automatic = self.tr("Not set") if rating.score is None else self._named(rating.score)
            self.scores[rating.factor].setItemText(0, automatic)
            self.evidence[rating.factor].setText(evidence := self._evidence(rating))
            self.evidence[rating.factor].setToolTip(tooltip(evidence))
            links = (self._link(case, len(rating.examples)) for case in rating.examples)
            refill(self._examples[rating.factor], *links)
        profile = measured.with_scores(own)
        self.total.setText(signed(profile.total))
        scale = self.tr(
            "From {} of the 10 factors. In the published study, newswire had −8 and web text +4."
        )
        self._remark.setText(scale.format(profile.judged))

    def _names(self) -> list[tuple[str, str]]:
        tr = self.tr
        return [
            (tr("Unstructured text"), tr("Exclamations, questions, contractions, emoticons")),
            (tr("Variable vocabulary"), tr("Words that the dictionary lacks")),
            (tr("Speech recognition"), tr("Whether a machine wrote the text down from speech")),
            (tr("Non-standard punctuation"), tr("Marks that are doubled, missing or badly spaced")),
            (tr("Non-standard grammar"), tr("Doubled words, and common slips")),
            (tr("Complex syntax, fragments"), tr("Sentences of over 40 words, or with no verb")),
            (tr("Misspellings"), tr("Unknown words that are one letter from a common one")),
            (tr("Speech overlap"), tr("Whether speakers talk at the same time")),
            (tr("Partial words"), tr("Words that are broken off, and hesitations")),
            (tr("Semantic ambiguity"), tr("Stacks of nouns, and pronouns that open a sentence")),
        ]

    def _named(self, score: int) -> str:
        level = (self.tr("low"), self.tr("usual"), self.tr("high"))[SCORES.index(score)]
        return f"{signed(score)}  {level}"

    def _choice(self, factor: Factor, name: str, signs: str) -> QComboBox:
        box = self.scores[factor]
        box.setAccessibleName(self.tr("Score: {}").format(name))
        box.setAccessibleDescription(signs)
        box.setStyleSheet("QComboBox { padding-top: 0; padding-bottom: 0; }")
        box.setFixedHeight(box.fontMetrics().height() + 8)
        box.addItem("…", None)
        for score in SCORES:
            box.addItem(self.tr("{}, set by you").format(signed(score)), score)
        box.activated.connect(lambda _: self.scored.emit(factor, box.currentData()))
        return box

    def _evidence(self, rating: Rating) -> str:
        tr = self.tr
        if rating.basis is Basis.TOO_SHORT:
            return tr("Too little text to judge")
        if rating.basis is Basis.UNSEEN:
            return tr("Text cannot show it: set it yourself")
        if rating.rate is None or not rating.usual:
            return tr("Not judged in this language: set it yourself")
        if not rating.count:
            return tr("None found")
        rates = (QLocale().toString(rate, "f", 1) for rate in (rating.rate, *rating.usual))
        one = tr("{} case: {} in 1,000 words (usual: {}–{})")
        return counted(rating.count, one, tr("{} cases: {} in 1,000 words (usual: {}–{})"), *rates)

    def _link(self, case: Case, among: int) -> QWidget:
        room = _EXAMPLES_WIDTH // among - 16
        text = self.fontMetrics().elidedText(
            " ".join(case.text.split()), Qt.TextElideMode.ElideRight, room
        )
        link = button(text, partial(self._jump, case.segment), "link")
        link.setAccessibleName(self.tr("Go to segment {}: {}").format(*case))
        link.setToolTip(tooltip(link.accessibleName()))
        return link

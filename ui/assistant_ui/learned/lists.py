"""The list of rules, and the segments that one of them comes from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from assistant.model.document import LanguagePair
from assistant.model.learning import Rule
from assistant.model.text import Text
from assistant.workflow.learning.learned import Evidence, Marked
from assistant_ui.text import highlights
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.parts import STRETCH, caption, column, frame, label, refill, tooltip
from assistant_ui.wording import figure

_WORDS = 3  # columns


class RuleList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        tr = self.tr
        self.rules: Sequence[Rule] = ()
        self.setProperty("kind", "ticked")
        self.setProperty("roomy", True)
        self.setAccessibleName(tr("Learned rules"))
        self.setHeaderLabels([tr("Source"), tr("The draft had"), tr("Learned"), tr("Times"), ""])
        self.headerItem().setText(_WORDS + 1, tr("Standing"))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for words in range(_WORDS):
            self.header().setSectionResizeMode(words, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> Rule | None:
        at = self.currentIndex().row()
        return self.rules[at] if 0 <= at < len(self.rules) else None

    def relist(self, rules: Sequence[Rule]) -> None:
        """The same rule stays chosen, or else the one in its place."""
        was, at = self.chosen, max(self.currentIndex().row(), 0)
        self.rules = ()
        self.clear()
        self.rules = rules
        self.addTopLevelItems([self._item(rule) for rule in rules])
        same = (n for n, rule in enumerate(rules) if was and rule.id == was.id)
        if item := self.topLevelItem(next(same, min(at, len(rules) - 1))):
            self.setCurrentItem(item)

    def _item(self, rule: Rule) -> QTreeWidgetItem:
        words = [rule.source, rule.drafted, rule.target]
        item = QTreeWidgetItem(
            [*words, figure(rule.count) * bool(rule.count), self._standing(rule)]
        )
        item.setTextAlignment(_WORDS, Qt.AlignmentFlag.AlignCenter)
        for at, text in enumerate(words):
            item.setToolTip(at, tooltip(text))
        return item

    def _standing(self, rule: Rule) -> str:
        if not rule.count:
            return self.tr("Dropped")
        if rule.is_edited:
            return self.tr("Edited")
        return self.tr("Confident") if rule.is_confident else self.tr("Tentative")


class EvidenceList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._cards = column()
        self.setAccessibleName(self.tr("Evidence"))
        self.setLayout(column(self._cards, STRETCH, margins=(0, 0, 6, 0)))

    def relist(self, found: Sequence[Evidence], languages: LanguagePair) -> None:
        refill(self._cards, *(self._card(each, languages) for each in found))

    def _card(self, each: Evidence, languages: LanguagePair) -> QWidget:
        lines = {
            self.tr("Source"): _passage(each.source, languages.source, highlights.asked),
            self.tr("Draft"): _passage(each.draft, languages.target, highlights.removed),
            self.tr("Confirmed"): _passage(each.final, languages.target, highlights.added),
        }
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for at, (name, passage) in enumerate(lines.items()):
            if passage.text.plain:
                grid.addWidget(caption(name), at, 0, Qt.AlignmentFlag.AlignTop)
                grid.addWidget(PassageLabel(passage), at, 1)
        if each.is_drawn:
            drawn = label(
                self.tr("Its links were drawn by hand."), "muted", small_font(), wrap=True
            )
            grid.addWidget(drawn, len(lines), 1)
        return frame("card", column(grid, margins=10))


def _passage(marked: Marked, language: str, look: Callable[[], QTextCharFormat]) -> Passage:
    return Passage(Text(marked.text), language, [Highlight(span, look()) for span in marked.spans])

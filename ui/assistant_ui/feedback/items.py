"""Items of feedback, as a terminologist reads them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from assistant.model.feedback import RATINGS, Excerpt, StoredFeedback
from assistant.model.text import Text
from assistant.workflow.feedback.queue import redline
from assistant_ui.text import highlights
from assistant_ui.text.comparison import marked
from assistant_ui.text.highlights import Highlight
from assistant_ui.text.passage import Passage, PassageLabel
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.parts import STRETCH, Line, caption, column, frame, refill
from assistant_ui.wording import percent


class Items(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._shown = column(gap=22)
        self._items: Sequence[tuple[StoredFeedback, Excerpt | None]] = ()
        self.setAccessibleName(self.tr("Feedback"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(frame("plain", column(self._shown, STRETCH, margins=16)))

    def present(self, items: Sequence[tuple[StoredFeedback, Excerpt | None]]) -> None:
        self._items = items
        refill(self._shown, *(self._item(*each) for each in items))
        self.verticalScrollBar().setValue(0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:
            self.present(self._items)

    def _item(self, stored: StoredFeedback, excerpt: Excerpt | None) -> QWidget:
        item, (ours, theirs) = stored.feedback, stored.feedback.languages
        marks = [Highlight(excerpt.source, highlights.asked())] if excerpt else []
        texts = {self.tr("Source"): Passage(Text(item.source), ours, marks)}
        if item.corrects:
            changes = redline(item.translation, item.correction)
            texts[self.tr("Translation, with the correction")] = marked(changes, theirs)
        else:
            texts[self.tr("Translation")] = Passage(Text(item.translation), theirs)
        if item.comment:
            texts[self.tr("Comment")] = Passage(Text(item.comment), theirs)
        parts = (column(caption(name), PassageLabel(text), gap=2) for name, text in texts.items())
        return frame("", column(*parts, Line(self._facts(stored), "muted", small_font())))

    def _facts(self, stored: StoredFeedback) -> str:
        rating, usefulness = stored.feedback.rating, stored.usefulness
        facts = [self.tr("Rated {} of {}").format(rating, RATINGS[-1])] if rating else []
        if stored.is_ruled:
            facts.append(self.tr("Judged by hand"))
        elif usefulness is not None:
            facts.append(self.tr("Filter’s score: {}").format(percent(usefulness)))
        return " · ".join(filter(None, (*facts, stored.feedback.author, stored.origin)))

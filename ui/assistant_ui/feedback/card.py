"""An entry of the queue, above the feedback that it comes from."""

from assistant.model.extraction import TermCandidate
from assistant.workflow.extraction.review import Decision
from assistant.workflow.feedback.queue import Queue
from assistant_ui.extraction.card import Card
from assistant_ui.feedback.items import Items
from assistant_ui.library.actions import action
from assistant_ui.widgets.key_button import KeyButton
from assistant_ui.widgets.parts import Line, caption, column, frame, row
from assistant_ui.wording import language_name


class EntryCard(Card):
    contexts: Items

    def __init__(self, queue: Queue) -> None:
        super().__init__(queue.languages)
        self._queue, self._index = queue, 0
        self.contexts, self._other = Items(), Line(tone="muted")
        self.narrow = action(self, self.tr("Shorter or longer"), self._swap, "Ctrl+L")
        self._button = KeyButton(self.narrow, "link")
        sides = zip(queue.languages, (self.source, self.target), strict=True)
        fields = row(*(column(caption(language_name(tag)), f, gap=6) for tag, f in sides), gap=16)
        other = row(self._other, self._button)
        other.setStretch(0, 1)
        head = column(fields, other, margins=(16, 14, 16, 8))
        self.setLayout(column(head, frame("foot", column(self.contexts, margins=1)), gap=0))

    def present(self, candidate: TermCandidate, decision: Decision | None) -> None:
        super().present(candidate, decision)
        self._index = self._queue.candidates.index(candidate)
        _, offer, _, evidence, _ = self._queue.proposals[self._index]
        self.contexts.present(evidence)
        self._other.setText(self.tr("What was corrected: {} → {}").format(*offer.core))
        self._button.setEnabled(offer.core != (offer.source, offer.target))

    def _swap(self) -> None:
        offer = self._queue.proposals[self._index].offer
        is_short = (self.source.text(), self.target.text()) == offer.core
        source, target = (offer.source, offer.target) if is_short else offer.core
        self.source.setText(source)
        self.target.pick(target)
        self.target.setFocus()

"""What a sheet will change, before it does. What is ticked is taken, as one step to undo."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from assistant.model.question import Answer, Comment
from assistant.workflow.sheets import Offer, Reply
from assistant_ui.live_job import LiveJob
from assistant_ui.theme.colours import colour
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import label, tooltip
from assistant_ui.wording import counted, quoted

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, live: LiveJob, reply: Reply) -> None:
        super().__init__(parent, parent.tr("What “{}” will change").format(reply.name), 860)
        self._live, job, tr = live, live.job, self.tr
        self._values: list[Answer | Comment] = []
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setProperty("kind", "ticked")
        self.table.setAccessibleName(tr("Changes. Space ticks."))
        self.table.setHeaderLabels([tr("Phrase"), tr("The sheet says"), tr("Effect")])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setFixedHeight(280)
        new = [offer for offer in reply.offers if offer.answer not in job.answers]
        for offer in sorted(new, key=lambda offer: (not offer.displaces, not offer.places)):
            item = self._list(offer.answer, offer.answer.target, self._effect(offer))
            if offer.displaces or not offer.places:
                item.setCheckState(0, _UNTICKED)
                item.setForeground(2, colour("bad" if offer.displaces else "muted"))
        for comment in (comment for comment in reply.comments if comment not in job.comments):
            self._list(comment, comment.text, tr("A comment, for its card"))

        self._refusal, differing = Note("bad"), sum(bool(offer.displaces) for offer in new)
        if self._values:
            one = tr("{} answer differs from yours. Yours stays unless you tick it.")
            many = tr("{} answers differ from yours. Yours stay unless you tick them.")
            caution = Note("caution", counted(differing, one, many) if differing else "")
            self.add_accept(tr("Take what is ticked"))
            self.add_cancel()
            self.lay_out(caution, self.table, self._refusal)
            self.table.setCurrentIndex(self.table.model().index(0, 0))
            self.table.setFocus()
        else:
            known = tr("Nothing: the project has all of its answers and comments already.")
            empty = tr("Nothing: no answer and no comment has been filled in.")
            self.add_cancel(tr("Close"), default=True)
            self.lay_out(label(known if reply.offers or reply.comments else empty, wrap=True))

    def accept(self) -> None:
        items = map(self.table.topLevelItem, range(len(self._values)))
        pairs = zip(self._values, items, strict=True)
        ticked = [value for value, item in pairs if item and item.checkState(0) == _TICKED]
        answers = [value for value in ticked if isinstance(value, Answer)]
        comments = [value for value in ticked if isinstance(value, Comment)]
        live = self._live
        if live.do(lambda: live.job.answer(*answers, comments=comments), self._refusal.say):
            super().accept()
            taken = self.tr("Answers taken: {}. Comments: {}.")
            live.told.emit(taken.format(len(answers), len(comments)))

    def _list(self, value: Answer | Comment, said: str, effect: str) -> QTreeWidgetItem:
        texts = [value.source, said, effect]
        item = QTreeWidgetItem(self.table, [" ".join(text.splitlines()) for text in texts])
        item.setCheckState(0, _TICKED)
        item.setSizeHint(0, QSize(1, self.fontMetrics().height() + 12))
        for place, text in enumerate(texts):
            item.setToolTip(place, tooltip(text))
        self._values.append(value)
        return item

    def _effect(self, offer: Offer) -> str:
        tr = self.tr
        if offer.displaces:
            return tr("Replaces your {}").format(quoted(*(a.target for a in offer.displaces)))
        if not offer.places:
            return tr("Not in this document")
        if offer.answer.occurrences:
            return counted(
                offer.places, tr("For {} occurrence only"), tr("For {} occurrences only")
            )
        return counted(offer.places, tr("Answers {} occurrence"), tr("Answers {} occurrences"))

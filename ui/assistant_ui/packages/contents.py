"""Everything in a package or a return, by kind. Each kind opens on its items."""

from collections.abc import Iterable

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from assistant.workflow.packages.listing import Item, Kind
from assistant_ui.widgets.parts import tooltip
from assistant_ui.wording import counted


class ContentsTree(QTreeWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setProperty("kind", "ticked")
        self.setAccessibleName(self.tr("What leaves"))
        self.setHeaderLabels([self.tr("What leaves"), self.tr("Translation"), self.tr("From")])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setUniformRowHeights(True)
        self.setFixedHeight(height)

    def show_items(self, items: Iterable[Item]) -> None:
        kinds: dict[Kind, list[Item]] = {kind: [] for kind in Kind}
        for item in items:
            kinds[item.kind].append(item)
        self.clear()
        for own in filter(None, kinds.values()):
            origins = dict.fromkeys(item.origin.partition(" · ")[0] for item in own)
            name = counted(len(own), *self._names(own[0].kind))
            top = QTreeWidgetItem(self, [name, "", ", ".join(filter(None, origins))])
            top.setToolTip(2, tooltip(top.text(2)))
            top.addChildren(list(map(_row, own)))
        self.setCurrentIndex(self.model().index(0, 0))

    def _names(self, kind: Kind) -> tuple[str, str]:
        tr = self.tr
        return {
            Kind.DOCUMENT: (tr("{} document, whole"), tr("{} documents, whole")),
            Kind.NOTICE: (tr("{} notice"), tr("{} notices")),
            Kind.TRANSLATION: (tr("{} translation"), tr("{} translations")),
            Kind.COMMENT: (tr("{} comment"), tr("{} comments")),
            Kind.ANSWER: (tr("{} answer"), tr("{} answers")),
            Kind.UNIT: (tr("{} memory unit"), tr("{} memory units")),
            Kind.TERM: (tr("{} term"), tr("{} terms")),
            Kind.PASSAGE: (tr("{} reference passage"), tr("{} reference passages")),
            Kind.DRAFT: (tr("{} draft"), tr("{} drafts")),
            Kind.QUESTION: (tr("{} question"), tr("{} questions")),
            Kind.DIFFICULTY: (tr("{} difficulty model"), tr("{} difficulty models")),
            Kind.MODEL: (tr("{} file of the engine’s model"), tr("{} files of the engine’s model")),
        }[kind]


def _row(item: Item) -> QTreeWidgetItem:
    row = QTreeWidgetItem([" ".join(text.split()) for text in item[1:]])
    for at, text in enumerate(item[1:]):
        row.setToolTip(at, tooltip(text))
    return row

"""The engines, columns and files that can be measured, each with a tick."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from assistant.model.evaluation import Kind, System
from assistant_ui.widgets.parts import tooltip


class SystemList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setProperty("kind", "ticked")
        self.setAccessibleName(self.tr("What to measure"))
        self.systems: list[System] = []
        self._downloads: Mapping[str, int | None] = {}

    @property
    def ticked(self) -> tuple[System, ...]:
        rows = enumerate(self.systems)
        return tuple(s for at, s in rows if self._item(at).checkState(0) is Qt.CheckState.Checked)

    def offer(self, systems: Iterable[System], downloads: Mapping[str, int | None]) -> None:
        """The first is ticked."""
        self.clear()
        self.systems, self._downloads = [], downloads
        for system in systems:
            self.add(system, is_ticked=not self.systems)
        self.setCurrentItem(self._item(0))

    def add(self, system: System, *, is_ticked: bool = True) -> None:
        if system not in self.systems:
            self.systems.append(system)
            QTreeWidgetItem(self)
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        self._put(at := self.systems.index(system), system)
        self._item(at).setCheckState(0, state)
        self.setCurrentItem(self._item(at))

    def give_postedit(self, name: str) -> None:
        at = self.currentIndex().row()
        self._put(at, self.systems[at]._replace(postedit=name))

    def make_first(self) -> None:
        if (at := self.currentIndex().row()) > 0:
            self.systems.insert(0, self.systems.pop(at))
            self.insertTopLevelItem(0, self.takeTopLevelItem(at) or QTreeWidgetItem())
            self.setCurrentItem(self._item(0))

    def _item(self, at: int) -> QTreeWidgetItem:
        return self.topLevelItem(at) or self.invisibleRootItem()

    def _put(self, at: int, system: System) -> None:
        self.systems[at] = system
        text = {
            Kind.ENGINE: system.name,
            Kind.WITH_TERMS: self.tr("{}, given the terms").format(system.name),
            Kind.COLUMN: self.tr("The column “{}”").format(system.name),
            Kind.FILE: system.label,
            Kind.DRAFTS: self.tr("The project’s drafts"),
        }[system.kind]
        if system.name in self._downloads and system.kind is not Kind.COLUMN:
            size = self._downloads[system.name]
            wording = self.tr("{} ({} MB to download)") if size else self.tr("{} (to download)")
            text = wording.format(text, size)
        if system.postedit:
            text = self.tr("{}, with post-edits").format(text)
        self._item(at).setText(0, text)
        self._item(at).setToolTip(0, tooltip(text))

"""Narrowing a search, and reading a hit in its document."""

from collections.abc import Sequence

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator, QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from assistant.model.concordance import DATE, Filters, Hit, Query
from assistant_ui.concordance.hits import HitTable
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.parts import Line, column, frame


class FilterDialog(Dialog):
    chosen = Signal(Filters)

    def __init__(self, parent: QWidget, filters: Filters, memories: Sequence[str]) -> None:
        super().__init__(parent, self.tr("Search only in"), 440)
        self._memory = QComboBox()
        self._memory.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._memory.addItems([self.tr("All memories"), *memories])
        if filters.memories and filters.memories[0] in memories:
            self._memory.setCurrentIndex(memories.index(filters.memories[0]) + 1)
        self._fields = [
            QLineEdit(filters.document, placeholderText=self.tr("Part of its name")),
            QLineEdit(filters.author, placeholderText=self.tr("Part of the name")),
            QLineEdit(filters.since, placeholderText=self.tr("2024, 2024-05 or 2024-05-31")),
            QLineEdit(filters.until, placeholderText=self.tr("2024, 2024-05 or 2024-05-31")),
        ]
        tr, form = self.tr, QFormLayout()
        names = tr("&Memory"), tr("&Document"), tr("&Author"), tr("&Since"), tr("&Until")
        for name, control in zip(names, (self._memory, *self._fields), strict=True):
            control.setAccessibleName(name.replace("&", ""))
            form.addRow(name, control)
        self._apply = self.add_accept(self.tr("Search"))
        for date in self._fields[2:]:
            date.setValidator(QRegularExpressionValidator(QRegularExpression(DATE), date))
            date.textChanged.connect(self._check)
        self.add_cancel()
        self.lay_out(form)
        self.accepted.connect(self._choose)

    def _check(self) -> None:
        self._apply.setEnabled(all(field.hasAcceptableInput() for field in self._fields))

    def _choose(self) -> None:
        memories = (self._memory.currentText(),) if self._memory.currentIndex() else None
        self.chosen.emit(Filters(memories, *(field.text().strip() for field in self._fields)))


class DocumentDialog(Dialog):
    def __init__(
        self, parent: QWidget, hit: Hit, units: Sequence[Hit], query: Query, in_target: bool
    ) -> None:
        screen = parent.screen().availableSize()
        heading = hit.document or self.tr("Units around it")
        super().__init__(parent, heading, min(1000, screen.width() - 40))
        self.table = HitTable(self.tr("The document"), shortens=False)
        self.table.setFixedHeight(min(460, screen.height() - 240))
        self.table.list(units, query, in_target)
        self.table.hideColumn(len(query.columns))
        self.table.opened.connect(self.accept)
        self._row = next((at for at, unit in enumerate(units) if unit.unit == hit.unit), 0)
        self.add_cancel(self.tr("Close"))
        place = Line(
            " · ".join(filter(None, (hit.server, hit.memory, hit.date[:10], hit.author))), "muted"
        )
        self.lay_out(place, frame("card", column(self.table, margins=4)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.table.setFocus(Qt.FocusReason.OtherFocusReason)
        self.table.go_to(self._row)
        self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtCenter)

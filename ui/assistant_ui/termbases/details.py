"""The fields of a concept or a term. One that is not touched keeps its value exactly."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from assistant.model.term import Entry, Term
from assistant_ui.library.fields import picker, titled
from assistant_ui.termbases.wording import genders, parts_of_speech
from assistant_ui.widgets.parts import column, row


class Form(QWidget):
    edited = Signal(str, object)  # a field's name, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, QWidget] = {}
        self._setters: dict[str, Callable[[Any], object]] = {}

    def show_values(self, of: Entry | Term) -> None:
        with QSignalBlocker(self):
            for name, put in self._setters.items():
                put(getattr(of, name))

    def _line(self, name: str, title: str) -> QWidget:
        field = QLineEdit()
        field.setMaxLength(2**30)
        field.textChanged.connect(lambda text: self.edited.emit(name, text.strip()))
        return titled(self._add(name, title, field, field.setText))

    def _paragraph(self, name: str, title: str) -> QWidget:
        def tell() -> None:  # toPlainText would drop no-break spaces
            self.edited.emit(name, field.document().toRawText().replace("\u2029", "\n").strip())

        field = QPlainTextEdit(tabChangesFocus=True)
        field.setProperty("kind", "field")
        field.setMinimumHeight(52)
        field.textChanged.connect(tell)
        return titled(self._add(name, title, field, field.setPlainText))

    def _tick(self, name: str, title: str) -> QWidget:
        box = QCheckBox(title)
        box.toggled.connect(lambda is_on: self.edited.emit(name, is_on))
        return self._add(name, title, box, box.setChecked)

    def _choice(self, name: str, title: str, choices: Mapping[str, str]) -> QWidget:
        def put(value: str) -> None:
            if box.findData(value) < 0:  # as some file had it
                box.addItem(value, value)
            box.setCurrentIndex(box.findData(value))

        named = {"": self.tr("Not stated"), **choices}
        box: QComboBox = picker(title, ((text, value) for value, text in named.items()))
        box.currentIndexChanged.connect(lambda _: self.edited.emit(name, box.currentData()))
        return titled(self._add(name, title, box, put))

    def _add(
        self, name: str, title: str, control: QWidget, put: Callable[[Any], object]
    ) -> QWidget:
        control.setAccessibleName(title)
        self.controls[name], self._setters[name] = control, put
        return control


class ConceptForm(Form):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        facts = self._line("domain", tr("Domain")), self._line("source", tr("Source"))
        texts = self._paragraph("definition", tr("Definition")), self._paragraph("note", tr("Note"))
        untranslated = self._tick("do_not_translate", tr("Do not translate"))
        self.setLayout(column(row(*facts, gap=12), row(*texts, gap=12), untranslated, gap=10))


class TermForm(Form):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        facts = (
            self._choice("part_of_speech", tr("Part of speech"), parts_of_speech()),
            self._choice("gender", tr("Gender"), genders()),
            self._line("source", tr("Source")),
        )
        texts = (
            self._paragraph("definition", tr("Definition")),
            self._paragraph("context", tr("Context")),
            self._paragraph("note", tr("Note")),
        )
        ticks = (
            self._tick("is_abbreviation", tr("Abbreviation")),
            self._tick("case_sensitive", tr("Case-sensitive")),
        )
        first = row(*facts, gap=12)
        for fact in facts:
            first.setStretchFactor(fact, 1)
        self.setLayout(column(first, row(*texts, gap=12), row(*ticks, None, gap=24), gap=10))


class CustomFields(Form):
    """Names and values, with an empty row to type a new one in. An emptied value goes."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.table = table = QTableWidget(0, 2)
        table.setProperty("kind", "grid")
        table.setHorizontalHeaderLabels([self.tr("Name"), self.tr("Value")])
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(0, 150)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(32)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.setStyleSheet("QTableView::item { padding: 0 7px; }")  # in line with the header
        table.itemChanged.connect(self._tell)
        self.setLayout(column(titled(self._add("fields", title, table, self._fill))))

    def _fill(self, fields: tuple[tuple[str, str], ...]) -> None:
        with QSignalBlocker(self.table):
            self.table.setRowCount(0)
            self.table.setRowCount(len(fields) + 1)
            for at, pair in enumerate(fields):
                for side, text in enumerate(pair):
                    self.table.setItem(at, side, QTableWidgetItem(text))

    def _tell(self) -> None:
        def text(at: int, side: int) -> str:
            return item.text().strip() if (item := self.table.item(at, side)) else ""

        pairs = [(text(at, 0), text(at, 1)) for at in range(self.table.rowCount())]
        if any(pairs[-1]):
            self.table.insertRow(len(pairs))
        self.edited.emit("fields", tuple(pair for pair in pairs if pair[1]))

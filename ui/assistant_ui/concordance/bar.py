"""What to search for, and where."""

from dataclasses import astuple, replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from assistant.model.concordance import Filters, Query
from assistant.model.document import LanguagePair
from assistant.workflow.concordance import Stock
from assistant_ui.concordance.dialogs import FilterDialog
from assistant_ui.widgets.parts import button, row
from assistant_ui.wording import language_word

_PAUSE_MS = 250


class SearchBar(QWidget):
    changed = Signal()
    left = Signal()  # downwards, for the hits

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self.memories: tuple[str, ...] | None = None
        self._stock, self._filters = Stock(0, (), ()), Filters()
        self.field = QLineEdit(clearButtonEnabled=True, maxLength=1000)
        self.field.setPlaceholderText(self.tr("Search the memories"))
        self.field.setAccessibleName(self.tr("Phrase to search for"))
        self.field.setToolTip(self.tr("End with * to find words by their beginning"))
        self.field.setAcceptDrops(False)
        self.field.setMinimumWidth(120)
        self.side = self._picker(self.tr("Language of the phrase"))
        self.third = self._picker(self.tr("Third language"))
        self.inflected = QCheckBox(self.tr("All forms"))
        self.inflected.setToolTip(self.tr("Find plurals, cases and tenses too"))
        self._filter = button("", self._ask_filters, "link")
        self._filter.setCheckable(True)
        layout = row(self.field, self.side, self.third, self.inflected, self._filter)
        layout.setStretchFactor(self.field, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.field)
        self.set_languages(languages)
        self.offer(self._stock)
        self._name_filters()

        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.changed)
        self.changed.connect(self._timer.stop)
        self.field.textChanged.connect(lambda _: self._timer.start())
        self.field.returnPressed.connect(self.changed)
        self.inflected.toggled.connect(self.changed)

    @property
    def in_target(self) -> bool:
        return self.side.currentIndex() == 1

    @property
    def is_filtered(self) -> bool:
        return self._filters != Filters()

    @property
    def is_waiting(self) -> bool:
        """For a pause in the typing."""
        return self._timer.isActive()

    @property
    def query(self) -> Query:
        return Query(
            self.field.text().strip(),
            LanguagePair(*self.languages[:: -1 if self.in_target else 1]),
            self.inflected.isChecked(),
            self.third.currentData(),
            replace(self._filters, memories=self._filters.memories or self.memories),
        )

    def fill(self, phrase: str, in_target: bool) -> None:
        with QSignalBlocker(self.side):
            self.side.setCurrentIndex(in_target)
        self.field.setText(" ".join(phrase.split()))
        self.changed.emit()

    def set_languages(self, languages: LanguagePair) -> None:
        self.languages = languages
        with QSignalBlocker(self.side):
            self.side.clear()
            self.side.addItems([self.tr("in {}").format(language_word(tag)) for tag in languages])

    def set_memories(self, memories: tuple[str, ...] | None) -> None:
        self.memories = memories
        self._filters = replace(self._filters, memories=None)
        self._name_filters()

    def offer(self, stock: Stock) -> None:
        if stock.other_languages != self._stock.other_languages:
            chosen = self.third.currentData()
            with QSignalBlocker(self.third):
                self.third.clear()
                self.third.addItem(self.tr("Two languages"))
                for tag in stock.other_languages:
                    self.third.addItem(self.tr("with {}").format(language_word(tag)), tag)
                self.third.setCurrentIndex(max(self.third.findData(chosen), 0))
        self._stock = stock
        self.third.setVisible(bool(stock.other_languages))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.left.emit()
        elif event.key() == Qt.Key.Key_Escape and self.field.text():
            self.fill("", self.in_target)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _picker(self, name: str) -> QComboBox:
        picker = QComboBox(maxVisibleItems=14)
        picker.setAccessibleName(name)
        picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        picker.setMaximumWidth(190)
        picker.currentIndexChanged.connect(self.changed)
        return picker

    def _ask_filters(self) -> None:
        self._name_filters()
        dialog = FilterDialog(self, self._filters, self._stock.memories)
        dialog.chosen.connect(self._filter_by)
        dialog.open()

    def _filter_by(self, filters: Filters) -> None:
        self._filters = filters
        self._name_filters()
        self.changed.emit()

    def _name_filters(self) -> None:
        count = sum(map(bool, astuple(self._filters)))
        self._filter.setText(self.tr("Filters ({})").format(count) if count else self.tr("Filters"))
        self._filter.setChecked(bool(count))

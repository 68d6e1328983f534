"""Which units are shown, and in which languages."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from assistant.workflow.library import Filter
from assistant_ui.widgets.parts import row
from assistant_ui.wording import language_name

_PAUSE_MS = 200
_COLUMNS = 3


class Filters(QWidget):
    changed = Signal()
    languages_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[str] = ()
        self._prompts = (
            self.tr("Filter by words, in any language"),
            self.tr("A document’s whole name"),
            self.tr("An author’s whole name"),
        )
        self.kind = QComboBox()
        self.kind.setAccessibleName(self.tr("Filter by"))
        self.kind.addItems([self.tr("Words"), self.tr("Document"), self.tr("Author")])
        self.field = QLineEdit(placeholderText=self._prompts[0], clearButtonEnabled=True)
        self.field.setAccessibleName(self.tr("Filter"))
        self.field.setAcceptDrops(False)
        self.pickers = [QComboBox(maxVisibleItems=14) for _ in range(_COLUMNS)]
        for number, picker in enumerate(self.pickers, 1):
            picker.setAccessibleName(self.tr("Language of column {}").format(number))
            picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            picker.setMaximumWidth(190)
            picker.currentIndexChanged.connect(self.languages_changed)
        layout = row(self.kind, self.field, *self.pickers)
        layout.setStretchFactor(self.field, 1)
        self.setLayout(layout)

        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.changed)
        self.field.textChanged.connect(lambda _: self._timer.start())
        self.kind.currentIndexChanged.connect(self._change_kind)

    @property
    def wanted(self) -> Filter:
        return Filter(
            **{Filter._fields[self.kind.currentIndex()]: self.field.text().strip() or None}
        )

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (p.currentData() for p in self.pickers))))

    def keep_only(self, kind: str, value: str) -> None:
        self.kind.setCurrentIndex(Filter._fields.index(kind))
        self.field.setText(value)

    def clear(self) -> None:
        """Without a signal."""
        self.keep_only(Filter._fields[0], "")
        self._timer.stop()

    def offer(self, languages: Sequence[str]) -> None:
        """There is nothing to pick from two. What was picked stays while the choice does."""
        if set(languages) == set(self._offered):
            return
        self._offered = languages
        for at, picker in enumerate(self.pickers):
            with QSignalBlocker(picker):
                picker.clear()
                for tag in languages:
                    picker.addItem(language_name(tag), tag)
                if at == _COLUMNS - 1:
                    picker.addItem(self.tr("No third language"))
                picker.setCurrentIndex(min(at, picker.count() - 1))
            picker.setVisible(len(languages) > 2)

    def _change_kind(self, index: int) -> None:
        self.field.setPlaceholderText(self._prompts[index])
        self._timer.start()

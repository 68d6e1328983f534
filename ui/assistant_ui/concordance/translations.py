"""A phrase's translations with their counts. Pressing one shows only its hits."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from assistant.model.concordance import Translation
from assistant_ui.widgets.parts import STRETCH, button, literal, row, tooltip
from assistant_ui.wording import figure

_BUTTONS = 10
_MOST_LISTED = 30
_GAP = 3
_WIDEST = 240


class Translations(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Translations"))
        self.chosen: Translation | None = None
        self._listed: Sequence[Translation] = ()
        self._buttons = [self._button(at) for at in range(_BUTTONS)]
        self._more = button(self.tr("More…"), self._show_all, "link")
        self._more.setAccessibleName(self.tr("More translations"))
        self._menu = QMenu(self)
        self.setLayout(row(*self._buttons, self._more, STRETCH, gap=_GAP))
        self.list(())

    def list(self, translations: Sequence[Translation]) -> None:
        """What was chosen stays so while its hits are among them."""
        units = self.chosen.units if self.chosen else frozenset()
        self.chosen = next((t for t in translations if t.units & units), None)
        self._listed = translations[:_MOST_LISTED]
        for chip, translation in zip(self._buttons, self._listed, strict=False):
            chip.setText(self._name(translation))
            chip.setChecked(translation is self.chosen)
            chip.setToolTip(tooltip(self.tr("Show only “{}”").format(translation.text)))
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self._more.sizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room, shown = self.width() - self._more.sizeHint().width(), 0
        for at, chip in enumerate(self._buttons):
            room -= chip.sizeHint().width() + _GAP
            fits = at < len(self._listed) and room >= 0
            chip.setVisible(fits)
            shown += fits
        self._more.setVisible(shown < len(self._listed))
        self._more.setCheckable(self.chosen in self._listed[shown:])
        self._more.setChecked(True)

    def _button(self, at: int) -> QPushButton:
        made = button("", lambda: self._choose(self._listed[at]), "link")
        made.setCheckable(True)
        return made

    def _name(self, translation: Translation) -> str:
        text = " ".join(translation.text.split())
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST)
        # Isolated, or a right-to-left translation would draw the count to its other side.
        return literal(f"\u2068{short}\u2069 {figure(len(translation.units))}×")

    def _choose(self, translation: Translation) -> None:
        is_chosen = self.chosen and self.chosen.units & translation.units
        self.chosen = None if is_chosen else translation
        self.list(self._listed)
        self.changed.emit()

    def _show_all(self) -> None:
        self._fit()
        self._menu.clear()
        for translation in self._listed:
            action = self._menu.addAction(self._name(translation))
            action.setCheckable(True)
            action.setChecked(translation is self.chosen)
            action.triggered.connect(lambda _=False, t=translation: self._choose(t))
        self._menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

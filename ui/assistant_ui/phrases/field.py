"""The box that is being typed in."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant_ui.text.documents import direction
from assistant_ui.theme.fonts import reading_font

_ROOM = 70  # pixels beyond its words


class Field(QLineEdit):
    ended = Signal(bool)  # whether what was typed is to stay

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent)
        self.setLayoutDirection(direction(language))
        self.setAccessibleName(self.tr("Phrase"))
        self._over = QRectF()
        self.textEdited.connect(self._fit)
        self.hide()

    def open(self, text: str, over: QRectF) -> None:
        self._over = over
        self.setFont(reading_font())
        self.setText(text)
        self.selectAll()
        self._fit()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.ended.emit(event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
            event.accept()  # or an arrow that does nothing here would choose another box

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self.ended.emit(True)

    def _fit(self) -> None:
        canvas, over = self.parentWidget(), self._over.toRect()
        assert canvas
        width = max(self.fontMetrics().horizontalAdvance(self.text()) + _ROOM, over.width())
        left = over.right() - width if self.isRightToLeft() else over.left()
        self.resize(width, max(over.height(), self.sizeHint().height()))
        top = over.center().y() - self.height() // 2
        self.move(max(min(left, canvas.width() - width), 0), top)

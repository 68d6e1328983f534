"""A button that teaches its key."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from assistant_ui.theme.colours import colour
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.parts import key_of, literal

_GAP = 9


class KeyButton(QPushButton):
    def __init__(self, action: QAction, kind: str = "", text: str = "") -> None:
        super().__init__(literal(text or action.iconText()))
        self._action = action
        self.setProperty("kind", kind)
        self.setAutoDefault(True)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._learn_key)
        self._learn_key()

    def _learn_key(self) -> None:
        self._key = key_of(self._action)
        if self._key != self.accessibleDescription():
            self.setAccessibleDescription(self._key)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(
            QFontMetrics(small_font()).horizontalAdvance(self._key) + _GAP, 0
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        kind = self.property("kind")
        with QPainter(self) as painter:
            painter.setFont(small_font())
            painter.setPen(colour("on_primary", 0.85) if kind == "primary" else colour("muted"))
            room = self.rect().adjusted(0, 1, -7 if kind == "link" else -14, 0)
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(room, side, self._key)

"""The steps of a job, down the left of the window."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.parts import STRETCH, column, tool_button


def rail(steps: Sequence[QAction], others: Sequence[QAction]) -> QFrame:
    made = QFrame()
    made.setProperty("kind", "rail")
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    entries = (*map(_entry, steps), STRETCH, *map(_entry, others))
    made.setLayout(column(*entries, gap=4, margins=(6, 10, 7, 8)))
    return made


def _entry(action: QAction) -> QToolButton:
    entry = tool_button(action, Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    entry.setProperty("kind", "step")
    entry.setIconSize(QSize(24, 24))
    entry.setFont(small_font())
    entry.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
    return entry

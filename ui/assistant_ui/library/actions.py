"""The Library's own commands, whose keys work only while it has the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from assistant_ui.widgets.parts import button, key_of


def action(owner: QWidget, text: str, perform: Callable[[], object], keys: str = "") -> QAction:
    made = QAction(text, owner)
    made.triggered.connect(lambda: perform())
    if keys:
        made.setShortcut(QKeySequence(keys))
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        made.setToolTip(f"{text.rstrip('…')} ({key_of(made)})")
        owner.addAction(made)
    return made


def action_button(command: QAction, kind: str = "") -> QPushButton:
    made = button(command.text(), command.trigger, kind)
    if not command.shortcut().isEmpty():
        made.setToolTip(command.toolTip())
    command.enabledChanged.connect(made.setEnabled)
    return made

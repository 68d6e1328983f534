"""A preset of keys, and a key of one's own for any command."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from assistant_ui.commands import Commands
from assistant_ui.keys.keymap import Keymap, objection
from assistant_ui.keys.palette import is_named
from assistant_ui.keys.presets import PRESETS
from assistant_ui.widgets.parts import Line, button, column, key_name, name_of, row, titled

_NAME, _KEYS, _MENU = range(3)


class KeySettings(QWidget):
    def __init__(self, commands: Commands, listed: Iterable[tuple[str, QAction]]) -> None:
        super().__init__()
        tr = self.tr
        self._commands, self._keymap = commands, Keymap.stored()
        self.preset = QComboBox()
        self.preset.addItems(list(PRESETS))
        self.preset.setCurrentText(self._keymap.preset)
        self.search = QLineEdit(placeholderText=tr("A command or a key"))
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setProperty("kind", "ticked")
        self.table.setAccessibleName(tr("Commands and their keys"))
        self.table.setHeaderLabels([tr("Command"), tr("Keys"), tr("Menu")])
        self.table.setColumnWidth(_NAME, 300)
        self.table.setColumnWidth(_KEYS, 190)
        self._rows = {
            action.objectName(): QTreeWidgetItem(self.table, [name_of(action), "", menu])
            for menu, action in listed
            if action.objectName() in commands.default_keys
        }
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.remark = Line(tr("Choose a command, press Enter, then press its new key."), "muted")
        clear = button(tr("No key"), lambda: self._bind(QKeySequence()))
        reset = button(tr("Drop my changes"), self._reset)
        top = row(titled(tr("Keys as in"), self.preset), titled(tr("Find"), self.search), gap=12)
        top.setStretch(1, 1)
        self.key.setAccessibleName(tr("New key"))
        foot = row(self.key, clear, reset)
        foot.setStretchFactor(self.key, 1)
        self.setLayout(column(top, self.table, foot, self.remark))
        self.setFocusProxy(self.preset)
        self.preset.currentTextChanged.connect(self._choose_preset)
        self.search.textChanged.connect(self._narrow)
        self.table.itemDoubleClicked.connect(lambda: self.key.setFocus())
        self.key.editingFinished.connect(self._take_key)
        self._show()
        self._narrow("")

    def apply(self) -> None:
        self._keymap.store()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() and self.focusWidget() in (self.table, self.search):
            self.key.setFocus()
        else:
            super().keyPressEvent(event)

    def _choose_preset(self, preset: str) -> None:
        self._keymap = replace(self._keymap, preset=preset)
        self._show()

    def _reset(self) -> None:
        self._keymap = Keymap(self._keymap.preset)
        self._show()

    def _narrow(self, wanted: str) -> None:
        for item in self._rows.values():
            item.setHidden(not is_named(wanted, *map(item.text, (_NAME, _KEYS, _MENU))))
        if first := next((item for item in self._rows.values() if not item.isHidden()), None):
            self.table.setCurrentItem(first)

    def _take_key(self) -> None:
        key = self.key.keySequence()
        if key.isEmpty():
            return
        self.key.clear()
        self.table.setFocus()
        if reason := objection(key):
            self.remark.setText("" if key == QKeySequence("Esc") else reason)
        else:
            self._bind(key)

    def _bind(self, key: QKeySequence) -> None:
        name = next(name for name, item in self._rows.items() if item is self.table.currentItem())
        before = self._keymap.keys(self._commands.default_keys)
        robbed = (self._rows[n].text(_NAME) for n in self._rows if n != name and key in before[n])
        taken = self.tr("{} was the key of “{}”.")
        self.remark.setText("".join(taken.format(key_name(key), other) for other in robbed))
        self._keymap = self._keymap.bound(name, key)
        self._show()

    def _show(self) -> None:
        keys = self._keymap.keys(self._commands.default_keys)
        for name, item in self._rows.items():
            item.setText(_KEYS, ", ".join(dict.fromkeys(map(key_name, keys[name]))))

"""A memory's name and settings."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from assistant.model.memory import Memory
from assistant_ui.library.settings_dialog import Number, SettingsDialog, choice, field
from assistant_ui.widgets.parts import row


class MemoryDialog(SettingsDialog):
    def __init__(self, parent: QWidget, memory: Memory, store: Callable[[Memory], object]) -> None:
        heading = self.tr("Memory settings") if memory.name else self.tr("New memory")
        super().__init__(parent, heading, memory)
        self._store = store
        self.penalty = Number(self.tr("Penalty"), memory.penalty, r"[0-9]{0,2}|100")
        self.confidential = QCheckBox(self.tr("&Confidential"))
        self.confidential.setChecked(memory.confidential)
        self._lay_out_with(
            row(
                field(self.priority, self.tr("The higher wins a tie between matches.")),
                field(self.penalty, self.tr("Points off each of its matches.")),
                gap=12,
            ),
            choice(self.confidential, self.tr("Its text never goes to an outside engine.")),
        )

    def _store_settings(self) -> None:
        numbers = self.priority.value, self.penalty.value
        flags = self.read_only.isChecked(), self.confidential.isChecked()
        self._store(Memory(self.name.text().strip(), *numbers, *flags))

"""How the user likes the window. Each choice is stored as it is made."""

from dataclasses import dataclass, fields
from functools import cache

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from assistant.workflow.preferences import library_folder

FONT_SIZES = range(80, 251, 10)


@dataclass(eq=False)
class _Choices:
    language: str = ""  # of the interface; empty for the system's
    appearance: str = "system"
    font_size: int = 100  # of sources and translations, in per cent
    shows_spaces: bool = False
    smart_quotes: bool = True
    checks_spelling: bool = True
    predicts: bool = True
    propagates: bool = True
    keys: str = "Foreword"  # the preset
    own_keys: str = ""  # the user's changes to it, in JSON
    has_toured: bool = False


class Options(_Choices, QObject):
    changed = Signal()

    def __init__(self) -> None:
        QObject.__init__(self)
        self.load()

    def load(self) -> None:
        self._file = QSettings(str(library_folder() / "window.ini"), QSettings.Format.IniFormat)
        for field in fields(_Choices):
            stored = self._file.value(field.name, field.default, type(field.default))
            setattr(self, field.name, stored)
        if self.font_size not in FONT_SIZES:
            self.font_size = _Choices.font_size

    def choose(self, **choices: str | int | bool) -> None:
        new = {name: value for name, value in choices.items() if getattr(self, name) != value}
        for name, value in new.items():
            setattr(self, name, value)
            self._file.setValue(name, value)
        if new:
            self._file.sync()
            self.changed.emit()

    def layout(self, name: str) -> QByteArray:
        """Where a window or its panes were left."""
        stored = self._file.value(name)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep_layout(self, name: str, state: QByteArray) -> None:
        self._file.setValue(name, state)
        self._file.sync()


@cache
def options() -> Options:
    return Options()

"""Our keys, a preset over them, and the user's own over that."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QKeySequence

from assistant_ui.keys.presets import PRESETS
from assistant_ui.options import options

_Held = Qt.KeyboardModifier
_FUNCTION_KEYS = range(Qt.Key.Key_F1, Qt.Key.Key_F35 + 1)
_FIRST_SPECIAL = Qt.Key.Key_Escape  # the keys below it type something
# Taken by a command, these would no longer move the cursor or edit the text.
_EDITING = ("Ctrl+A", "Ctrl+Backspace", "Ctrl+Del", "Ctrl+Left", "Ctrl+Right")


@dataclass(frozen=True)
class Keymap:
    preset: str = "Foreword"
    own: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def stored(cls) -> "Keymap":
        preset = options().keys if options().keys in PRESETS else cls.preset
        with suppress(ValueError, AttributeError):  # none yet, or the file was edited by hand
            own = json.loads(options().own_keys).items()
            return cls(preset, {name: str(keys) for name, keys in own})
        return cls(preset)

    def store(self) -> None:
        options().choose(keys=self.preset, own_keys=json.dumps(self.own))

    def bound(self, name: str, key: QKeySequence) -> "Keymap":
        """With this one key for the command. An empty key leaves it none."""
        others = {other: keys for other, keys in self.own.items() if other != name}
        return replace(self, own=others | {name: key.toString()})

    def keys(self, defaults: Mapping[str, str]) -> dict[str, list[QKeySequence]]:
        """A key belongs to the last command that was given it."""
        found: dict[str, list[QKeySequence]] = {}
        for layer in (defaults, PRESETS[self.preset], self.own):
            for name in filter(defaults.__contains__, layer):
                wanted = [k for k in QKeySequence.listFromString(layer[name]) if not k.isEmpty()]
                if layer is not defaults:
                    found = {n: [k for k in keys if k not in wanted] for n, keys in found.items()}
                found[name] = wanted
        return found


def objection(key: QKeySequence) -> str:
    """Why a command cannot have this key, or nothing if it can."""
    pressed, held = key[0].key(), key[0].keyboardModifiers()  # type: ignore[index]
    if held & _Held.ControlModifier and held & _Held.AltModifier and pressed < _FIRST_SPECIAL:
        return QCoreApplication.translate(
            "Keys", "Ctrl+Alt is AltGr, which types letters on many keyboards."
        )
    is_bare = not held & ~(_Held.ShiftModifier | _Held.KeypadModifier)
    if (is_bare and pressed not in _FUNCTION_KEYS) or key.toString() in _EDITING:
        return QCoreApplication.translate(
            "Keys", "That key is needed for typing. Hold Ctrl or Alt, or use a function key."
        )
    return ""

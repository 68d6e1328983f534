"""The two sets of colours, named by what they are for."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    surface: str
    rail: str
    hover: str
    line: str
    outline: str  # of controls
    text: str
    muted: str
    accent: str  # as text or a line
    accent_soft: str
    primary: str  # as a fill
    on_primary: str
    primary_ring: str
    primary_hover: str
    current: str  # the row under the cursor
    selection: str
    good: str
    good_soft: str
    caution: str
    caution_soft: str
    risk: str
    bad: str
    bad_soft: str
    chip: str
    chip_soft: str
    term: str
    term_soft: str


LIGHT = Colours(
    window="#f6f7f9",
    surface="#ffffff",
    rail="#edeff3",
    hover="#e4e7ed",
    line="#e1e4ea",
    outline="#c5cad4",
    text="#1c2230",
    muted="#5d6675",
    accent="#2a57c4",
    accent_soft="#dfe8fb",
    primary="#2f5fd0",
    on_primary="#ffffff",
    primary_ring="#1a3a88",
    primary_hover="#264fb1",
    current="#f2f6fe",
    selection="#bfd3fa",
    good="#17734a",
    good_soft="#d9f2e4",
    caution="#8f5600",
    caution_soft="#fff3d9",
    risk="#ffbe3d",
    bad="#b93128",
    bad_soft="#fde9e7",
    chip="#4d3f9e",
    chip_soft="#e6e1fa",
    term="#0b6f8a",
    term_soft="#d8f1f8",
)

DARK = Colours(
    window="#191c22",
    surface="#20242c",
    rail="#14161b",
    hover="#2e333e",
    line="#30353f",
    outline="#49505e",
    text="#e5e8ee",
    muted="#9ca5b4",
    accent="#8fb1ff",
    accent_soft="#27365a",
    primary="#3d6ce0",
    on_primary="#ffffff",
    primary_ring="#b4cbff",
    primary_hover="#3560ca",
    current="#242c3d",
    selection="#36508c",
    good="#6fd3a0",
    good_soft="#1e4133",
    caution="#f0bd62",
    caution_soft="#3b311c",
    risk="#9c6d14",
    bad="#ff958c",
    bad_soft="#452624",
    chip="#cdc3ff",
    chip_soft="#3d3669",
    term="#74d0ea",
    term_soft="#1a3f4c",
)

_in_use = LIGHT


def use(chosen: Colours) -> None:
    global _in_use
    _in_use = chosen


def colour(name: str, opacity: float = 1.0) -> QColor:
    """Ask when painting, so that a change of theme needs only a repaint."""
    found = QColor(getattr(_in_use, name))
    found.setAlphaF(opacity)
    return found

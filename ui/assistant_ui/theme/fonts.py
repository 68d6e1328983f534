"""Sizes relative to the system's font, so that the user's own setting is followed."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from assistant_ui.options import options


def font(scale: float = 1.0, *, strong: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    if strong:
        scaled.setWeight(QFont.Weight.DemiBold)
    return scaled


def reading_font() -> QFont:
    """For sources and translations, which are read all day."""
    return font(1.1 * options().font_size / 100)


def small_font(*, strong: bool = False) -> QFont:
    return font(0.88, strong=strong)

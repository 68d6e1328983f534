"""Sizes relative to the system's font, so that the user's own setting is followed."""

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from assistant_ui.options import options

_Script = QLocale.Script
# These share characters but draw them differently, and Qt would fall back on any font that has
# them. Each is for Windows, macOS and Linux.
_HAN_FAMILIES = {
    _Script.SimplifiedHanScript: ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"),
    _Script.TraditionalHanScript: ("Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC"),
    _Script.JapaneseScript: ("Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP"),
    _Script.KoreanScript: ("Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR"),
}


def font(scale: float = 1.0, *, strong: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    if strong:
        scaled.setWeight(QFont.Weight.DemiBold)
    return scaled


def reading_font(language: str = "") -> QFont:
    """For sources and translations, which are read all day."""
    made = font(1.1 * options().font_size / 100)
    if language and (families := _HAN_FAMILIES.get(QLocale(language).script())):
        made.setFamilies([made.family(), *families])
    return made


def small_font(*, strong: bool = False) -> QFont:
    return font(0.88, strong=strong)

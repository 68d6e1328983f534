"""Puts the chosen theme on the application, and follows the system when asked to."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from assistant_ui.options import options
from assistant_ui.theme import colours, icons

_SMALLEST_POINTS = 10
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "surface": (_Role.Base, _Role.AlternateBase, _Role.Button, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.HighlightedText),
    "muted": (_Role.PlaceholderText,),
    "selection": (_Role.Highlight,),
    "accent": (_Role.Accent, _Role.Link),
}


class Appearance(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_SCHEMES = {
    Appearance.SYSTEM: Qt.ColorScheme.Unknown,
    Appearance.LIGHT: Qt.ColorScheme.Light,
    Appearance.DARK: Qt.ColorScheme.Dark,
}


class Theme(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._application = application
        if not application.styleSheet():
            application.setStyle("Fusion")  # the one style that takes a palette on every platform
            font = application.font()
            font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINTS))
            application.setFont(font)
        self._follow_options()
        options().changed.connect(self._follow_options)
        application.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def appearance(self) -> Appearance:
        return next((a for a in Appearance if a == options().appearance), Appearance.SYSTEM)

    def choose(self, appearance: Appearance) -> None:
        options().choose(appearance=appearance.value)

    def _follow_options(self) -> None:
        # Only a hint: title bars and native dialogs follow it where the platform can.
        self._application.styleHints().setColorScheme(_SCHEMES[self.appearance])
        self._apply()

    def _apply(self) -> None:
        scheme = _SCHEMES[self.appearance]
        if self.appearance is Appearance.SYSTEM:
            scheme = self._application.styleHints().colorScheme()
        chosen = colours.DARK if scheme is Qt.ColorScheme.Dark else colours.LIGHT
        colours.use(chosen)
        template = Template(Path(__file__).with_name("style.qss").read_text(encoding="utf-8"))
        sheet = template.substitute(asdict(chosen), icons=icons.FOLDER.as_posix())
        if sheet != self._application.styleSheet():
            self._application.setPalette(_palette(chosen))
            self._application.setStyleSheet(sheet)


def _palette(chosen: colours.Colours) -> QPalette:
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colours.colour(name))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colours.colour("muted", 0.7))
    return palette

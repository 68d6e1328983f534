"""One large figure, with what it means."""

from PySide6.QtWidgets import QFrame

from assistant_ui.theme.fonts import font, small_font
from assistant_ui.widgets.parts import Line, column, label


class Headline(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.figure = label(face=font(2, strong=True))
        self.detail = Line(tone="muted", face=small_font())
        self.setLayout(
            column(label(name), self.figure, self.detail, gap=0, margins=(16, 10, 12, 10))
        )
        self.say()

    def say(self, number: str = "–", detail: str = " ") -> None:
        self.figure.setText(number)
        self.detail.setText(detail)

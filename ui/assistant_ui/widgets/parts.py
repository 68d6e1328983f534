"""Labels, buttons and layouts. Qt guesses at markup; whatever is made here stays text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from assistant_ui.theme.fonts import font, small_font
from assistant_ui.theme.icons import paint_icon

STRETCH = None
Part = QWidget | QLayout | int | None  # a number is a gap
Margins = int | tuple[int, int, int, int]


def label(
    text: str = "", tone: str = "", face: QFont | None = None, *, wrap: bool = False
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("tone", tone)
    if wrap:
        made.setWordWrap(True)
        made.setMinimumWidth(1)  # or one long address would widen the window
    if face:
        made.setFont(face)
    return made


def title(text: str = "") -> QLabel:
    return label(text, face=font(1.5, strong=True), wrap=True)


def caption(text: str = "") -> QLabel:
    return label(text, "muted", small_font(strong=True))


def titled(name: str, control: QWidget) -> QBoxLayout:
    control.setAccessibleName(name)
    return column(caption(name), control, gap=4)


def button(text: str, on_click: Callable[[], object], kind: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("kind", kind)
    made.setAutoDefault(True)  # Enter presses the button in focus, outside dialogs too
    made.clicked.connect(lambda: on_click())
    return made


def tool_button(action: QAction, style: Qt.ToolButtonStyle) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setToolButtonStyle(style)
    is_beside_text = style is Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    made.setIconSize(QSize(22 if is_beside_text else 18, 18))  # the extra width is a gap
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in the text
    return made


def cycle_by_keys(tabs: QTabBar, page: QWidget) -> None:
    def turn(way: int) -> None:
        tabs.setCurrentIndex((tabs.currentIndex() + way) % tabs.count())

    QShortcut("Ctrl+Tab", page, lambda: turn(1))
    QShortcut("Ctrl+Shift+Tab", page, lambda: turn(-1))


def progress_bar(name: str, width: int = 0) -> QProgressBar:
    made = QProgressBar(textVisible=False)
    made.setAccessibleName(name)
    if width:
        made.setFixedWidth(width)
    return made


def key_of(action: QAction) -> str:
    return key_name(action.shortcut()) or action.text().partition("\t")[2]


def key_name(key: QKeySequence) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    main, keypad = (QKeySequence(k).toString(native) for k in (Qt.Key.Key_Return, Qt.Key.Key_Enter))
    return key.toString(native).replace(main, keypad) if main.isalpha() else key.toString(native)


def name_of(action: QAction) -> str:
    return action.text().partition("\t")[0].replace("&", "").removesuffix("…")


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a mnemonic."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def row(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def frame(kind: str, layout: QLayout) -> QFrame:
    made = QFrame()
    made.setProperty("kind", kind)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame("plain", layout))
    return area


def centred(layout: QLayout, width: int) -> QScrollArea:
    """A page of one column, no wider than is easy to read."""
    page = frame("", layout)
    page.setMaximumWidth(width)
    outer = row(STRETCH, page, STRETCH, gap=0, margins=24)
    outer.setStretchFactor(page, 100)
    return scrolling(outer)


def refill(layout: QLayout, *widgets: QWidget) -> None:
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    whole = (owner := layout.parentWidget()) and owner.layout()
    for widget in widgets:
        layout.addWidget(widget)
        if whole:  # or each one that is shown has the pane laid out anew
            whole.setEnabled(widget is widgets[-1])
        if widget.parent():
            widget.show()  # now, or one frame would be painted without it


def restyle(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


class Glyph(QWidget):
    """An icon that stands beside words."""

    def __init__(self, name: str, tone: str = "muted", size: int = 18) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.change(name, tone)

    def change(self, name: str, tone: str) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, self._tone)


class Line(QLabel):
    """One line of the user's text, shortened to fit."""

    def __init__(self, text: str = "", tone: str = "", face: QFont | None = None) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)
        self.setMinimumWidth(1)
        if face:
            self.setFont(face)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(self.alignment()), shown)

"""The controls of the Library's dialogs."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from assistant.workflow import preferences
from assistant_ui.widgets.parts import caption, column, frame
from assistant_ui.wording import language_name


class _Picker(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # or scrolling a form would change what passes under the pointer


def picker(name: str, choices: Iterable[tuple[str, object]] = ()) -> QComboBox:
    made = _Picker(maxVisibleItems=14)
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in choices:
        made.addItem(text, value)
    return made


def language_picker(name: str, first: Iterable[str] = (), chosen: str = "") -> QComboBox:
    """The common languages follow those that come first."""
    named = {tag: language_name(tag) for tag in (*first, chosen) if tag} | _common()
    made = picker(name, ((text, tag) for tag, text in named.items()))
    made.setPlaceholderText(QCoreApplication.translate("Fields", "Choose…"))
    made.setCurrentIndex(made.findData(chosen))
    return made


def titled(control: QWidget) -> QWidget:
    return frame("", column(caption(control.accessibleName()), control, gap=4))


@cache
def _common() -> dict[str, str]:
    return {tag: language_name(tag) for tag in preferences.common_languages()}

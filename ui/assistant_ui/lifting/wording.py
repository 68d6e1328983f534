"""What is said of a lifted passage, and how its changes look."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from assistant.model.lifting import Doubt, Lifted
from assistant.workflow.lifting.lifting import changes
from assistant_ui.text.comparison import comparison
from assistant_ui.text.passage import PassageLabel


def standing(passage: Lifted) -> str:
    if passage.is_forced:
        return QCoreApplication.translate("Lifting", "Quoted word for word")
    return {
        None: QCoreApplication.translate("Lifting", "Offered, but too short to be forced"),
        Doubt.NEGATED: QCoreApplication.translate("Lifting", "Changed by a negation"),
        Doubt.CHANGED: QCoreApplication.translate("Lifting", "Changed"),
        Doubt.SEVERAL: QCoreApplication.translate("Lifting", "Several official translations"),
        Doubt.UNSURE: QCoreApplication.translate("Lifting", "Its official words are unsure"),
        Doubt.UNTRANSLATED: QCoreApplication.translate("Lifting", "No aligned translation"),
    }[passage.doubt]


def difference(passage: Lifted, words: str, language: str) -> QWidget:
    """The earlier words, with what the new ones strike out and put in."""
    both = comparison(passage.original, words, changes(passage, words), language)
    return PassageLabel(both)

"""A rough length of time."""

from PySide6.QtCore import QCoreApplication

from assistant_ui.wording import figure

_MINUTES_ROUNDED = 5


def duration(exact_hours: float) -> str:
    fives = max(round(60 * exact_hours / _MINUTES_ROUNDED), 1)
    hours, minutes = divmod(_MINUTES_ROUNDED * fives, 60)
    if hours >= 10 or not minutes:
        return QCoreApplication.translate("Wording", "{} h").format(figure(round(exact_hours)))
    if hours:
        return QCoreApplication.translate("Wording", "{} h {:02}").format(hours, minutes)
    return QCoreApplication.translate("Wording", "{} min").format(minutes)

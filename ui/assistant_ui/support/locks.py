"""How the window shows what the organization has set."""

from PySide6.QtCore import QCoreApplication

from assistant_ui.widgets.notes import Note


def lock_note(what: str = "") -> Note:
    """With nothing locked, it hides."""
    return Note("info", _worded(what), glyph="lock")


def tell_lock(note: Note, what: str) -> None:
    note.say(_worded(what))


def _worded(what: str) -> str:
    return what and QCoreApplication.translate("Support", "Set by your organization: {}").format(
        what
    )

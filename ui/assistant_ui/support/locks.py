"""How the window shows what the organization has set."""

from PySide6.QtCore import QCoreApplication

from assistant_ui.widgets.notes import Note


def lock_note(what: str = "") -> Note:
    note = Note("info", glyph="lock")
    tell_lock(note, what)
    return note


def tell_lock(note: Note, what: str) -> None:
    """With nothing locked, it hides."""
    heading = QCoreApplication.translate("Support", "Set by your organization: {}")
    note.say(what and heading.format(what))

"""Says, in every step, what the sender of a package asks."""

from PySide6.QtCore import QDate, QDateTime, QLocale, Qt, QTimer

from assistant.model.package import Assignment
from assistant.workflow.job import Job
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, column, label, scrolling
from assistant_ui.wording import counted

_IN_BANNER = 90  # characters of the instructions


class AssignmentBanner(Note):
    def __init__(self, given: Assignment, job: Job) -> None:
        from assistant.workflow.packages.continuing import carried  # slow to load

        super().__init__("info", glyph="deliver")
        self._given, tr = given, self.tr
        start = " ".join(given.instructions.split())
        facts = (
            given.sender and tr("From {}").format(given.sender[:_IN_BANNER]),
            tr("Part {} of {}").format(given.part, given.parts) * (given.parts > 1),
            given.deadline and tr("Due {}").format(_when(given.deadline)),
            start[:_IN_BANNER] + "…" * (len(start) > _IN_BANNER),
        )
        self.add(button(tr("Instructions…"), self._tell_all, "link"))
        self.make_flush()
        text = "  ·  ".join(filter(None, facts)) or tr("This job came in a package.")
        for name, translations, notes in carried(job):
            one = tr("{} translation of yours was brought over from “{}”.")
            many = tr("{} translations of yours were brought over from “{}”.")
            text += "\n" + counted(translations, one, many, name)
            one = tr("{} no longer fits, and is a comment on its segment.")
            many = tr("{} no longer fit, and are comments on their segments.")
            text += f" {counted(notes, one, many)}" * bool(notes)
        QTimer.singleShot(0, self, lambda: self.say(text))  # once it has its place

    def _tell_all(self) -> None:
        given, tr = self._given, self.tr
        dialog = Dialog(self, tr("The sender’s instructions"), 560)
        said = scrolling(
            column(label(given.instructions or tr("There are none."), wrap=True), None)
        )
        said.setFixedHeight(200)
        rule = tr("The sender has asked that this text stay out of your library, and it does.")
        if given.may_keep:
            rule = tr("The sender lets you keep this text in your own library.")
        back = tr("When you have finished, write the return package in the Deliver step.")
        dialog.add_accept(tr("Close"))
        dialog.lay_out(said, label(f"{rule} {back}", "muted", wrap=True))
        dialog.open()


def _when(deadline: str) -> str:
    """In the reader's own time zone."""
    locale = QLocale()
    if not (day := QDate.fromString(deadline, "yyyy-MM-dd")).isValid():
        moment = QDateTime.fromString(deadline, Qt.DateFormat.ISODate).toLocalTime()
        time = locale.toString(moment.time(), QLocale.FormatType.ShortFormat)
        return f"{locale.toString(moment.date())}, {time}" if moment.isValid() else deadline[:30]
    return locale.toString(day)

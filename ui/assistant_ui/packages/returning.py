"""What goes back to the sender, to look through before it is written."""

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.model.package import Return
from assistant.workflow.packages import listing
from assistant_ui.packages.contents import ContentsTree
from assistant_ui.packages.statement import Statement
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import label, titled
from assistant_ui.wording import counted


class ReturnDialog(Dialog):
    def __init__(self, parent: QWidget, returned: Return, unfinished: int, is_sealed: bool) -> None:
        room, tr = parent.window().size(), self.tr
        super().__init__(parent, tr("This is all that goes back"), min(820, room.width() - 40))
        self.contents = ContentsTree(max(120, min(220, room.height() - 480)))
        self.contents.show_items(listing.of_return(returned))
        self.message = QLineEdit(placeholderText=tr("Optional"))
        one = tr("{} segment is not confirmed. What you typed goes back as such; a draft does not.")
        many = tr("{} segments are not confirmed. What you typed goes back as such; drafts do not.")
        about = tr("Nothing of your own memories and termbases goes with it.")
        about += " " + tr("It is encrypted with the package’s passphrase.") if is_sealed else ""
        self.add_accept(tr("Write the return package"))
        self.add_cancel()
        self.lay_out(
            Note("caution", counted(unfinished, one, many) * bool(unfinished)),
            self.contents,
            Statement(returned.statement),
            titled(tr("Message to the sender"), self.message),
            label(about, "muted", wrap=True),
        )
        self.message.setFocus()

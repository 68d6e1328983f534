"""Connecting to the organization's server, or changing its address or token."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from assistant.model.remote import RemoteEngine
from assistant.workflow.sharing import subscribing
from assistant.workflow.support.organization import organization
from assistant_ui.library.settings_dialog import choice
from assistant_ui.sharing.afar import Afar
from assistant_ui.support.locks import lock_note
from assistant_ui.widgets.dialogs import Dialog, choose_path
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import button, caption, column, label, row, titled


class ConnectDialog(Dialog):
    connected = Signal(object)

    def __init__(self, parent: QWidget, server: RemoteEngine | None) -> None:
        super().__init__(parent, self.tr("Connect to the organization’s server"), 520)
        tr = self.tr
        self.name = QLineEdit(server.name if server else tr("Office"))
        self.address = QLineEdit(placeholderText="https://foreword.example.org")
        self.token = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.authority = QLineEdit(placeholderText=tr("Only if support gave you one"))
        self.authority.setAccessibleName(tr("Certificate file"))
        self.proxy = QLineEdit(placeholderText=tr("Only if support gave you one"))
        self.inside = QCheckBox(tr("Support says that it is &inside the organization"))
        if server:
            self.inside.setChecked(server.inside)
            self.address.textChanged.connect(lambda: self.inside.setChecked(False))
            self.address.setText(server.url)
            self.authority.setText(server.ca_file)
            self.proxy.setText(server.proxy)
            self.token.setPlaceholderText(tr("As before"))
        self.note, self._work = Note("bad"), Afar(self)
        self._connect = self.add_accept(tr("Connect"))
        self.add_cancel()
        self._connect.setEnabled(self.inside.isChecked())
        self.inside.toggled.connect(self._connect.setEnabled)
        about = tr(
            "Support gives you its address and your token, which is kept in the system keyring."
        )
        meaning = tr("Confidential text may then go to it, and you are not asked first.")
        browse = button(tr("Browse…"), self._browse)
        browse.setAutoDefault(False)  # Enter connects
        is_locked = bool(server and organization().locks(server))
        for part in (self.address, self.name, self.authority, browse, self.proxy, self.inside):
            part.setEnabled(not is_locked)
        self.lay_out(
            label(about, "muted", wrap=True),
            lock_note(tr("only the token can be changed.") * is_locked),
            titled(tr("Address"), self.address),
            titled(tr("Token"), self.token),
            titled(tr("What to call it"), self.name),
            column(caption(tr("Certificate file")), row(self.authority, browse), gap=4),
            titled(tr("Proxy"), self.proxy),
            choice(self.inside, meaning),
            self.note,
        )
        self._work.failed.connect(self._fail)
        self.rejected.connect(self._work.drop)
        (self.token if is_locked else self.address).setFocus()

    def accept(self) -> None:
        """It stays open until the server has answered."""
        fields = self.name, self.address, self.token, self.authority, self.proxy
        given = (field.text() for field in fields)
        self._connect.setEnabled(False)
        self.note.say(self.tr("Connecting…"), "info")
        connect = partial(subscribing.connect, *given, inside=self.inside.isChecked())
        self._work.run(connect, self._finish)

    def _finish(self, server: RemoteEngine) -> None:
        super().accept()
        self.connected.emit(server)

    def _fail(self, message: str) -> None:
        self._connect.setEnabled(self.inside.isChecked())
        self.note.say(message, "bad")

    def _browse(self) -> None:
        kinds = self.tr("Certificates (*.pem *.crt *.cer)")
        heading = self.tr("Certificate file")
        choose_path(self, heading, lambda path: self.authority.setText(str(path)), kinds=kinds)

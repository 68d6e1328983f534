"""The settings of a remote engine, for a new one or one that is there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QLineEdit, QStackedWidget, QWidget

from assistant.model.errors import ForewordError
from assistant.model.remote import RemoteEngine
from assistant.workflow.engines import registry
from assistant.workflow.support.organization import organization
from assistant_ui.engines.trial import Trial
from assistant_ui.library.settings_dialog import choice
from assistant_ui.support.locks import lock_note
from assistant_ui.translation import said
from assistant_ui.widgets.dialogs import Dialog, choose_path
from assistant_ui.widgets.parts import STRETCH, Part, button, caption, column, frame, row, titled


class EngineDialog(Dialog):
    """It stays open, and says why, if the settings are refused."""

    def __init__(
        self, parent: QWidget, old: RemoteEngine | None, stored: Callable[[str], object]
    ) -> None:
        tr = parent.tr
        super().__init__(parent, tr("Engine settings") if old else tr("New remote engine"), 680)
        self._kinds, self._stored, self._is_new = registry.all_kinds(), stored, old is None
        self._old = old = old or RemoteEngine("", "foreword", "")
        self.name, self.url = QLineEdit(old.name), QLineEdit(old.url)
        self.kind, self._pages = QComboBox(), QStackedWidget()
        kept = tr("Leave empty to keep it") if old.name else tr("If it needs one")
        self.key = _secret(kept)
        self.pairs = QLineEdit(", ".join(old.pairs), placeholderText=tr("Any, or as en:fr, en:es"))
        self.options = {name: self._options_of(name) for name in self._kinds}
        self.ca_file = QLineEdit(old.ca_file, placeholderText=tr("Those of the system"))
        browse = button(tr("Choose…"), self._choose_ca_file)
        browse.setAutoDefault(False)
        self.ca_file.setAccessibleName(certificates := tr("Your organization’s certificates"))
        self.proxy = QLineEdit(old.proxy, placeholderText=tr("That of the system, or none"))
        self.login = _secret(tr("user:password, if it needs one"))
        self.inside = QCheckBox(tr("&Inside the organization"))
        self.inside.setChecked(old.inside)
        self.trial = Trial()
        for name, kind in self._kinds.items():
            self.kind.addItem(said(kind.title), name)
        self.kind.setCurrentIndex(max(self.kind.findData(old.kind), 0))
        for fixed in (self.name, self.kind):  # projects know it by its name
            fixed.setEnabled(self._is_new)
        self._is_locked = not self._is_new and organization().locks(old)
        for part in (
            self.url,
            self.pairs,
            self._pages,
            self.ca_file,
            browse,
            self.proxy,
            self.inside,
        ):
            part.setEnabled(not self._is_locked)

        self.add_aside(tr("Test the connection"), self.test)
        self.add_accept(tr("Add") if self._is_new else tr("Apply"))
        self.add_cancel()
        meaning = tr("Confidential text may then go to it, and you are not asked first.")
        self.lay_out(
            lock_note(tr("only its key can be changed.") * self._is_locked),
            _halves(titled(tr("Name"), self.name), titled(tr("Kind"), self.kind)),
            titled(tr("Address"), self.url),
            _halves(
                titled(tr("Key (kept in the system keyring)"), self.key),
                titled(tr("Language pairs"), self.pairs),
            ),
            self._pages,
            column(caption(certificates), row(self.ca_file, browse), gap=4),
            _halves(titled(tr("Proxy"), self.proxy), titled(tr("Proxy login"), self.login)),
            choice(self.inside, meaning),
            self.trial,
        )
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.url.textEdited.connect(self._follow_address)
        self._follow_kind()
        (self.name if self._is_new else self.key if self._is_locked else self.url).setFocus()

    def test(self) -> None:
        engine = self._engine()
        engine = replace(engine, name=engine.name or engine.kind)
        self.trial.start(engine, self.key.text(), self.login.text())

    def accept(self) -> None:
        key, login = self.key.text().strip(), self.login.text()
        try:
            saved = registry.save(self._engine(), is_new=self._is_new, key=key, proxy_login=login)
        except ForewordError as error:
            self.trial.tell(str(error))
        else:
            self._stored(saved.name)
            super().accept()

    def _engine(self) -> RemoteEngine:
        if self._is_locked:
            return self._old
        kind = self.kind.currentData()
        return replace(
            self._old,
            name=self.name.text(),
            kind=kind,
            url=self.url.text(),
            inside=self.inside.isChecked(),
            ca_file=self.ca_file.text(),
            proxy=self.proxy.text(),
            options={
                name: field.currentData() if isinstance(field, QComboBox) else field.text()
                for name, field in self.options[kind].items()
            },
            pairs=tuple(self.pairs.text().replace(",", " ").split()),
        )

    def _options_of(self, kind: str) -> dict[str, QComboBox | QLineEdit]:
        fields: dict[str, QComboBox | QLineEdit] = {}
        for name, _, hint, choices in self._kinds[kind].options:
            value = self._old.options.get(name, "")
            if choices:
                fields[name] = listed = QComboBox()
                for each in choices:
                    listed.addItem(said(each.capitalize()), each if listed.count() else "")
                listed.setCurrentIndex(max(listed.findData(value), 0))
            else:
                fields[name] = QLineEdit(value, placeholderText=said(hint))
        parts = [titled(said(each.label), fields[each.name]) for each in self._kinds[kind].options]
        self._pages.addWidget(frame("", _halves(*parts, *[STRETCH] * (len(parts) % 2))))
        return fields

    def _follow_kind(self) -> None:
        kind = self._kinds[self.kind.currentData()]
        self.url.setPlaceholderText(kind.example)
        self._pages.setCurrentIndex(self.kind.currentIndex())
        self._pages.setVisible(bool(kind.options))

    def _follow_address(self) -> None:
        """That one host is inside says nothing of another."""
        with suppress(ValueError):
            if not self._is_new and replace(self._old, url=self.url.text()).host != self._old.host:
                self.inside.setChecked(False)

    def _choose_ca_file(self) -> None:
        kinds = self.tr("Certificates (*.pem *.crt *.cer);;All files (*)")
        heading = self.tr("Choose the file of certificates")
        choose_path(self, heading, lambda path: self.ca_file.setText(str(path)), kinds=kinds)


def _secret(placeholder: str) -> QLineEdit:
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=placeholder)


def _halves(*parts: Part) -> QBoxLayout:
    made = row(*parts, gap=12)
    for index in range(made.count()):
        made.setStretch(index, 1)
    return made

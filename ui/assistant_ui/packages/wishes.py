"""What the sender chooses before a package is made."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QPlainTextEdit, QWidget

from assistant.model.errors import ForewordError
from assistant.workflow.packages import wishes
from assistant_ui.widgets.dialogs import Dialog
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, column, label, literal, row, scrolling, titled
from assistant_ui.wording import counted

_MOST_PEOPLE = 20
_IN_VIEW = 3


class WishesDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, confidential: Sequence[str]) -> None:
        super().__init__(parent, self.tr("Make a package"), 560)
        tr = self.tr
        self.people = QComboBox()
        one, many = tr("{} person"), tr("{} people, by word count")
        self.people.addItems([counted(n, one, many) for n in range(1, _MOST_PEOPLE + 1)])
        self.deadline = QLineEdit(placeholderText=tr("As 2027-05-31 17:00 (optional)"))
        self.instructions = QPlainTextEdit(tabChangesFocus=True)
        self.instructions.setProperty("kind", "field")
        self.instructions.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.with_model = QCheckBox(tr("Put the engine’s &model in (100 MB or more)"))
        self.may_keep = QCheckBox(tr("The translator may &keep the text in their own library"))
        named = tr("Let matches from the confidential memory “{}” leave")
        self.confidential = {n: QCheckBox(literal(named.format(n))) for n in confidential}
        listed = scrolling(column(*self.confidential.values(), STRETCH, gap=4))
        listed.setFixedHeight(
            min(len(confidential), _IN_VIEW) * (self.may_keep.sizeHint().height() + 4)
        )
        secret = QLineEdit.EchoMode.Password
        self.passphrase = QLineEdit(echoMode=secret, placeholderText=tr("None: not encrypted"))
        self._again = QLineEdit(echoMode=secret)
        self._refusal = Note("bad")
        self.add_accept(tr("See what leaves"))
        self.add_cancel()
        self.lay_out(
            label(name, "muted", wrap=True),
            _halves(titled(tr("For"), self.people), titled(tr("Deadline"), self.deadline)),
            titled(tr("Instructions"), self.instructions),
            column(self.with_model, self.may_keep, listed, gap=4),
            _halves(titled(tr("Passphrase"), self.passphrase), titled(tr("Again"), self._again)),
            self._refusal,
        )
        self.people.setFocus()

    def chosen(self) -> wishes.Wishes:
        return wishes.Wishes(
            self.people.currentIndex() + 1,
            self.instructions.toPlainText(),
            self.deadline.text(),
            tuple(name for name, box in self.confidential.items() if box.isChecked()),
            self.may_keep.isChecked(),
            self.with_model.isChecked(),
        )

    def refill(self, chosen: wishes.Wishes, passphrase: str, problem: str) -> None:
        """Nothing that was typed is lost when the package cannot be made."""
        self.people.setCurrentIndex(chosen.parts - 1)
        self.instructions.setPlainText(chosen.instructions)
        self.deadline.setText(chosen.deadline)
        self.may_keep.setChecked(chosen.may_keep)
        self.with_model.setChecked(chosen.with_model)
        for name, box in self.confidential.items():
            box.setChecked(name in chosen.confidential)
        for field in (self.passphrase, self._again):
            field.setText(passphrase)
        self._refusal.say(problem)

    def accept(self) -> None:
        try:
            wishes.deadline(self.deadline.text())
            if self.passphrase.text() != self._again.text():
                raise ForewordError(self.tr("The two passphrases differ."))
            if self.passphrase.text():
                wishes.check_passphrase(self.passphrase.text())
        except ForewordError as error:
            self._refusal.say(str(error))
        else:
            super().accept()


def _halves(left: QLayout, right: QLayout) -> QLayout:
    both = row(left, right, gap=12)
    both.setStretch(0, 1)
    both.setStretch(1, 1)
    return both

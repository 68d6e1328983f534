"""The changes that are not simply in step: conflicts to settle, and those not sent."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from assistant.model.sharing import Conflict, Hindrance, Unsent
from assistant_ui.sharing.offers import hindrance_name
from assistant_ui.translation import said
from assistant_ui.widgets.entries import Entry, EntryList
from assistant_ui.widgets.notes import Empty
from assistant_ui.widgets.parts import STRETCH, button, caption, column, frame, row, titled


class ChangeList(QWidget):
    resolved = Signal(object, bool, bool)  # a conflict; whether to keep mine, and theirs

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.entries = EntryList(tr("Conflicts and unsent changes"))
        self.mine, self.theirs = _version(), _version()
        self.choices = [
            button(text, partial(self._resolve, *kept))
            for text, *kept in (
                (tr("Keep yours"), True, False),
                (tr("Keep theirs"), False, True),
                (tr("Keep both"), True, True),
            )
        ]
        versions = row(titled(tr("Yours"), self.mine), titled(tr("Theirs"), self.theirs))
        shared = caption(tr("What is not kept is deleted for everybody."))
        self._detail = frame("", column(versions, row(shared, STRETCH, *self.choices), margins=6))
        empty, self._faces = Empty(), QStackedWidget()
        when = tr("Changes that wait, that were refused or that crossed a colleague’s show here.")
        empty.say("confirmed", tr("No conflicts, and nothing to send"), when)
        self._faces.addWidget(empty)
        self._faces.addWidget(frame("", listed := column(self.entries, self._detail)))
        listed.setStretchFactor(self.entries, 1)
        heading = caption(tr("Conflicts and unsent changes"))
        heading.setMinimumHeight(self.choices[0].sizeHint().height())  # level with its neighbour
        self.setLayout(column(heading, frame("card", column(self._faces, margins=6))))
        self.entries.currentRowChanged.connect(self._follow)

    def list(self, conflicts: Sequence[Conflict], unsent: Sequence[Unsent]) -> None:
        entries = [*map(self._conflict, conflicts), *map(self._unsent, unsent)]
        self.entries.list(entries)
        self.entries.setCurrentRow(max(self.entries.currentRow(), 0))
        self._faces.setCurrentIndex(bool(entries))
        self._follow()

    @property
    def _current(self) -> Conflict | None:
        at, entries = self.entries.currentRow(), self.entries.entries
        value = entries[at].value if 0 <= at < len(entries) else None
        return value if isinstance(value, Conflict) else None

    def _follow(self) -> None:
        self._detail.setVisible(bool(conflict := self._current))
        if conflict:
            for pane, text in ((self.mine, conflict.mine), (self.theirs, conflict.theirs)):
                if pane.toPlainText() != (text or ""):
                    pane.setPlainText(text or "")
                pane.setPlaceholderText(self.tr("Deleted"))
            self.choices[2].setVisible(bool(conflict.mine and conflict.theirs))

    def _resolve(self, keep_mine: bool, keep_theirs: bool) -> None:
        if conflict := self._current:
            self.resolved.emit(conflict, keep_mine, keep_theirs)
            self.entries.setFocus()

    def _conflict(self, conflict: Conflict) -> Entry:
        if conflict.mine is None:
            what = self.tr("You deleted it, and a colleague changed it. Their version is kept.")
        elif conflict.theirs is None:
            what = self.tr("You changed it, and a colleague deleted it. Your version is kept.")
        else:
            what = self.tr("It was changed here and on the server. Both versions are kept.")
        return Entry(conflict, _line(conflict.mine or conflict.theirs), what, conflict.name, "flag")

    def _unsent(self, change: Unsent) -> Entry:
        text, why = _line(change.text) or self.tr("A deletion"), change.refusal
        if not why:
            return Entry(change, text, self.tr("Waiting to be sent"), change.name, "up")
        why = hindrance_name(why) if isinstance(why, Hindrance) else said(why)
        detail = self.tr("Kept here, and not sent: {}").format(why)
        return Entry(change, text, detail, change.name, "warning", tip=detail)


def _version() -> QPlainTextEdit:
    pane = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    by_keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
    pane.setTextInteractionFlags(pane.textInteractionFlags() | by_keys)
    pane.setProperty("kind", "field")
    pane.setFixedHeight(8 * pane.fontMetrics().lineSpacing())
    return pane


def _line(text: str | None) -> str:
    return " · ".join((text or "")[:400].split("\n"))

"""The two-column editor in which a person reviews an alignment."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from assistant.model.bead import Bead
from assistant.model.errors import ForewordError
from assistant.model.reference import CERTAIN, Reference
from assistant.model.text import Text
from assistant.workflow.archive.review import Review
from assistant_ui.library.actions import action
from assistant_ui.library.table import Cell
from assistant_ui.references.reader import WideDialog, file_names
from assistant_ui.references.table import ParallelTable
from assistant_ui.theme.fonts import small_font
from assistant_ui.widgets.dialogs import Message
from assistant_ui.widgets.latest import Latest
from assistant_ui.widgets.notes import Note
from assistant_ui.widgets.parts import STRETCH, button, column, key_of, label, row
from assistant_ui.widgets.waiting import Waiting
from assistant_ui.wording import counted


def open_review(
    parent: QWidget, reference: Reference, language: str | None, closed: Callable[[], object]
) -> None:
    heading = QCoreApplication.translate("AlignmentEditor", "Opening the alignment")

    def show(review: Review) -> None:
        editor = AlignmentEditor(parent, review)
        editor.finished.connect(lambda _: closed())
        editor.open()

    Waiting(
        parent,
        heading,
        reference.name,
        lambda _: Review(reference, language),
        show,
        lambda error: Message(parent, heading, str(error)).open(),
    )


class AlignmentEditor(WideDialog):
    """Each change is stored as it is made."""

    def __init__(self, parent: QWidget, review: Review) -> None:
        heading = self.tr("Review the alignment of {} and {}")
        super().__init__(parent, heading.format(*file_names(review.versions)))
        self.review, self._storing, self._is_stored = review, Latest(self), True
        self._languages = [version.language for version in review.versions]
        self.table = ParallelTable(self.tr("Beads"), self._cell, _state)
        self.table.marks_side = True
        self.table.list([*review.beads], self._languages, 0)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.note = Note("info")
        self._storing.failed.connect(lambda why: self.note.say(why, "bad"))
        self.add_cancel(self.tr("Close")).setAutoDefault(False)
        self.lay_out(self.note, self.card(self.table, 340), self._keys())
        self._describe()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.table.setFocus()
        self.table.go_to(self.review.next_doubt(-1) or 0, 1)

    def done(self, result: int) -> None:
        self._storing.close()
        if not self._is_stored:
            self._is_stored = True  # so that closing again gives up
            try:
                self.review.store(self.review.beads)
            except ForewordError as error:
                self.note.say(self.tr("The last changes were not stored. {}").format(error), "bad")
                self._storing = Latest(self)
                return
        super().done(result)

    def _keys(self) -> QLayout:
        review, tr = self.review, self.tr

        def at(operation: Callable[[int], int | None]) -> Callable[[], None]:
            return lambda: self._show(operation(self._row))

        def moving(move: Callable[..., int | None], shifts: bool) -> Callable[[], None]:
            return lambda: self._show(move(self._row, self._side, shifts=shifts))

        groups = (
            (
                (tr("Approve"), "Return", self._approve),
                (tr("Doubt"), "D", at(review.doubt)),
            ),
            (
                (tr("Next doubt"), "N", lambda: self._go(1)),
                (tr("Previous doubt"), "P", lambda: self._go(-1)),
            ),
            ((tr("Merge with next"), "M", at(review.merge)), (tr("Split"), "S", at(review.split))),
            (
                (tr("Move up"), "Ctrl+Up", moving(review.move_up, False)),
                (tr("Move down"), "Ctrl+Down", moving(review.move_down, False)),
            ),
            (
                (tr("Shift up"), "Ctrl+Shift+Up", moving(review.move_up, True)),
                (tr("Shift down"), "Ctrl+Shift+Down", moving(review.move_down, True)),
            ),
            (
                (tr("Undo"), "Ctrl+Z", lambda: self._show(review.undo())),
                (tr("Redo"), "Ctrl+Y", lambda: self._show(review.redo())),
            ),
        )
        tips = {
            "Ctrl+Up": tr("The outlined cell gives its first sentence to the row above."),
            "Ctrl+Down": tr("The outlined cell gives its last sentence to the row below."),
            "Ctrl+Shift+Up": tr(
                "As Move up, and the rest of the column follows, as far as an uneven row."
            ),
            "Ctrl+Shift+Down": tr(
                "As Move down, and the rest of the column follows, as far as an uneven row."
            ),
        }
        columns: list[QLayout | None] = []
        for group in groups:
            made = [
                (action(self.table, text, do, keys), tips.get(keys, "")) for text, keys, do in group
            ]
            columns += [column(*(_key_row(*each) for each in made), gap=0), STRETCH]
        approve, *_, redo = self.table.actions()
        approve.setShortcuts(QKeySequence.listFromString("Return; Enter"))
        approve.setAutoRepeat(False)  # a key held down has read nothing
        redo.setShortcuts(QKeySequence.listFromString("Ctrl+Y; Ctrl+Shift+Z"))
        return row(*columns[:-1], gap=0)

    @property
    def _row(self) -> int:
        return max(self.table.currentIndex().row(), 0)

    @property
    def _side(self) -> int:
        return max(self.table.currentIndex().column(), 0)

    def _approve(self) -> None:
        self._show(self.review.approve(self._row))
        self._go(1)

    def _go(self, step: int) -> None:
        if (doubt := self.review.next_doubt(self._row, step)) is not None:
            self.table.go_to(doubt, self._side)

    def _show(self, row: int | None) -> None:
        if row is None:
            return
        side, beads = self._side, [*self.review.beads]
        stays = row in self.table.rows_in_view()
        place = self.table.rowViewportPosition(row)
        self.table.rows.fill(beads, self._languages)
        self.table.go_to(row, side, place if stays else None)
        self._is_stored = False
        self._storing.run(lambda: self.review.store(beads), self._note_stored)
        self._describe()

    def _note_stored(self, _: None) -> None:
        self._is_stored = True

    def _describe(self) -> None:
        if self.review.doubts:
            one = self.tr("{} row is doubtful. It stays out of the memory until you approve it.")
            many = self.tr(
                "{} rows are doubtful. They stay out of the memory until you approve them."
            )
            self.note.say(counted(self.review.doubts, one, many), "caution")
        else:
            self.note.say(self.tr("No row is doubtful."), "good")

    def _cell(self, bead: Bead, language: str) -> Cell:
        """A line for each sentence, with a bullet where there are several."""
        sentences = self.review.sentences(bead, self._languages.index(language))
        bullet = "• " * (len(sentences) > 1)
        return Cell(Text("\n".join(bullet + sentence for sentence in sentences)))


def _state(bead: Bead) -> str:
    return "doubtful" if bead.is_doubtful else "approved" if bead.confidence == CERTAIN else ""


def _key_row(command: QAction, tip: str) -> QLayout:
    pressed = button(command.text(), command.trigger, "link")
    pressed.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the cursor stays in the table
    pressed.setAutoDefault(False)
    pressed.setToolTip(tip)
    return row(pressed, label(key_of(command), "muted", small_font()), STRETCH, gap=2)
